"""Reading an article for a quiz."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from autofaq.passages import paragraphs
from autofaq.quiz.card import Card
from autofaq.quiz.code import code_card
from autofaq.quiz.events import event_card
from autofaq.quiz.facts import facts, is_plain
from autofaq.quiz.headings import heading_cards
from autofaq.quiz.models import QuizModels
from autofaq.quiz.people import people, person_cards
from autofaq.quiz.terms import term_card
from autofaq.quiz.usage import Usage
from autofaq.summarise import MIN_OPENS
from autofaq_crawler.article import Article
from autofaq_crawler.markup import masked
from autofaq_heuristics import standalone

# Cards tried for each item wanted.
TRIES = 4


@dataclass(frozen=True, eq=False)
class Study:
    """`cards` are all that were found, and `best` those that are worth asking about, in order."""

    url: str
    usage: Usage
    people: dict[str, str]
    cards: Sequence[Card]
    best: Sequence[Card]


def study(article: Article, wanted: int, models: QuizModels) -> Study:
    text = paragraphs(article)
    usage = Usage(text, models.embedder.is_common)
    found, known = list(facts(text)), people(usage)
    each = (
        code_card(fact, usage) or term_card(fact, usage, models.nlp) or event_card(fact, usage)
        for fact in found
    )
    cards = [*filter(None, each), *person_cards(found, usage, known)]
    cards += heading_cards(article, found, usage, models.nlp)
    plain = [c for c in cards if c.sure and is_plain(c.statement[:-1], c.fact.passage)]
    best = sorted(plain, key=lambda card: -card.worth)[: wanted * TRIES]
    return Study(article.url, usage, known, cards, _standing_alone(best, models))


def _standing_alone(cards: Sequence[Card], models: QuizModels) -> list[Card]:
    """Those that need nothing before them, by their grammar and by the summariser."""
    verdicts = standalone.check(list(models.nlp.pipe(masked(card.statement) for card in cards)))
    cards = [card for card, verdict in zip(cards, verdicts, strict=True) if verdict.passed]
    shown = []
    for card in cards:
        paragraph, n = card.fact.passage.paragraph, card.fact.passage.start
        sentences = list(paragraph.sentences)
        sentences[n] = sentences[n].reworded(card.statement)
        shown.append(replace(paragraph, sentences=tuple(sentences)))
    scores = zip(cards, models.summariser.score(shown), strict=True)
    return [card for card, each in scores if each.opens[card.fact.passage.start] >= MIN_OPENS]
