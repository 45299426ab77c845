"""Reading an article for a quiz: its terms, and the gaps that are worth asking about."""

from collections.abc import Sequence
from dataclasses import dataclass

from autofaq.models.embedder import Embedder
from autofaq.models.encoder import Floats
from autofaq.models.ranker import Choice
from autofaq.passages import paragraphs, readable
from autofaq.quiz.facts import stands_alone, statements
from autofaq.quiz.gaps import Gap, gaps
from autofaq.quiz.models import QuizModels
from autofaq.quiz.terms import Term, mentions
from autofaq.spelling import usual_case
from autofaq_crawler.article import Article
from autofaq_crawler.markup import masked

# Gaps tried for each item wanted.
TRIES = 4
MIN_SCORE = 0.42
# In a shorter article, less is said in passing.
LONG_SENTENCES = 50
MIN_READS_ALONE = 0.5

# The parser has one label for all of these.
_PLACES = {
    "city": ("Paris", "Tokyo", "Chicago", "Cairo", "Lima", "Hamburg", "Manchester", "Naples"),
    "country": ("France", "Japan", "Canada", "Egypt", "Peru", "Poland", "India", "Scotland"),
    "region": ("Texas", "Ohio", "Bavaria", "Normandy", "Tuscany", "Ontario", "Siberia", "Kent"),
}


@dataclass(frozen=True, eq=False)
class Study:
    """`gaps` are best first. `vectors` has a row for each term, and `topic` embeds the lead."""

    url: str
    title: str
    sentences: tuple[str, ...]
    usual_case: set[str]
    gaps: tuple[Gap, ...]
    terms: tuple[Term, ...]
    vectors: Floats
    topic: Floats


def study(article: Article, wanted: int, models: QuizModels) -> Study:
    text = paragraphs(article)
    facts = list(statements(text, models))
    texts = [fact.text for fact in facts]
    parses = list(models.nlp.pipe(map(masked, texts)))
    headings = " ".join(f" {section.heading.lower()} " for section in article.sections)
    found = mentions(texts, parses, headings, models.embedder.is_common)
    candidates = [
        gap
        for fact, parse, each in zip(facts, parses, found, strict=True)
        if fact.score and stands_alone(fact, parse)
        for gap in gaps(fact, parse, each)
        if gap.score >= MIN_SCORE * min(1, len(facts) / LONG_SENTENCES)
    ]
    best = sorted(candidates, key=lambda gap: -gap.score)[: wanted * TRIES]
    ratings = models.ranker.rate(
        [Choice(article.title, readable(g.fact.text), ["What?"]) for g in best]
    )
    kept = (g for g, [r] in zip(best, ratings, strict=True) if r.answer >= MIN_READS_ALONE)

    terms = tuple(dict.fromkeys(m.term for each in found for m in each if m.term.form))
    vectors = models.embedder.embed([readable(term.text) for term in terms])
    _sort_places(terms, vectors, models.embedder)
    topic = models.embedder.embed([f"{article.title}. {readable(' '.join(texts[:3]))}"])[0]
    return Study(
        article.url,
        article.title,
        tuple(texts),
        usual_case(text),
        tuple(kept),
        terms,
        vectors,
        topic,
    )


def _sort_places(terms: Sequence[Term], vectors: Floats, embedder: Embedder) -> None:
    means = {form: embedder.embed(examples).mean(axis=0) for form, examples in _PLACES.items()}
    for term, vector in zip(terms, vectors, strict=True):
        if term.form == "GPE":
            term.form = max(
                (float(mean @ vector / (mean @ mean) ** 0.5), form) for form, mean in means.items()
            )[1]
