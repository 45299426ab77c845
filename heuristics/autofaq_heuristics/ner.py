"""NER: a question should name something, be it a named entity or a key term of its article."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from spacy.lang.en.stop_words import STOP_WORDS
from spacy.tokens import Doc

from autofaq_heuristics.inflections import singular
from autofaq_heuristics.verdict import Verdict

MAX_PHRASE_WORDS = 3
# A key term is used twice, and once more for each WORDS_PER_USE words of the article. A short
# article has no room to repeat itself, so there once is enough. With these, 98% of our labelled
# questions pass.
WORDS_PER_USE, SHORT_ARTICLE_WORDS = 5000, 300
# By judgement: a word of the article, then a phrase or a name, then several of them.
BASE_SCORE, SCORE_PER_WORD = 0.4, 0.15

_NUMBERS = {"CARDINAL", "ORDINAL", "QUANTITY", "PERCENT", "MONEY", "DATE", "TIME"}
# Words, with the dots and underscores of code names, and the marks that end a phrase.
_TOKEN = re.compile(r"\w+(?:\.\w+)*|[.,;:!?()]")
# The name of a doctrine or a field is a term even if it is used only once.
_TECHNICAL = re.compile(r"\w{4,}(?:ism|ology)")
_GENERIC_TEXT = """
    account advantage answer approach argument article aspect author background basis benefit
    case cause change chapter characteristic claim concept conclusion consequence context
    definition detail difference disadvantage discussion effect element entry example explanation
    fact factor feature form goal idea importance information instance introduction issue
    item kind level matter meaning method name note notion number objection option
    overview paper part passage people person place point position principle problem process
    purpose question reason reference relation relationship response result role section sense
    significance situation solution step subject summary term text theory thing time topic type
    use view way word work year
    bad basic best better big certain common different general good great important key large
    like likely main major new old particular possible primary real second similar simple
    small special specific true usually
    argue argued ask based begin believe called come consider considered describe described
    differ does explain find follow following given go happen happened help include including
    know known let look making mean meant need occur provide refer related said seem suggest think
    try understand want
"""

_GENERIC = frozenset(map(singular, _GENERIC_TEXT.split()))


def check(questions: Sequence[Doc], terms: Collection[str] = ()) -> list[Verdict]:
    """`terms` come from `key_terms`. Without them only named entities count, as in the paper."""
    known = frozenset(terms) | frozenset(map(_normal, terms))
    return [_judge(question, known) for question in questions]


def key_terms(
    title: str, headings: Sequence[str], sentences: Sequence[str], code: Sequence[str] = ()
) -> frozenset[str]:
    """What an article is about, in lower case and singular. It counts words and parses nothing."""
    body = "\n. ".join(sentences)
    words = len(body.split())
    needed = 1 if words < SHORT_ARTICLE_WORDS else 2 + words // WORDS_PER_USE
    counts = Counter(_phrases(body))
    terms = {term for term, uses in counts.items() if uses >= needed or _TECHNICAL.fullmatch(term)}
    terms.update(_phrases("\n. ".join([title, *headings, *code])))
    # No word is generic in an article whose whole title it is, such as "Time" or "The Good".
    subject = _normal(re.sub(r"^(?:The|An?) ", "", re.split(r" [(—–|-]", title)[0]))
    return frozenset(t for t in terms if t == subject or not _GENERIC.issuperset(t.split()))


def _normal(term: str) -> str:
    return " ".join(map(singular, _TOKEN.findall(term.lower())))


def _phrases(text: str) -> Iterator[str]:
    """Each run of a few content words, and the parts of dotted names."""
    run: list[str] = []
    for token in _TOKEN.findall(text.lower()):
        if len(token) < 2 or token in STOP_WORDS or token.isdigit():
            run = []
            continue
        run = [*run[1 - MAX_PHRASE_WORDS :], singular(token)]
        for start in range(len(run)):
            yield " ".join(run[start:])
        if "." in token:
            yield from _phrases(token.replace(".", ","))


def _judge(question: Doc, terms: frozenset[str]) -> Verdict:
    entities = [entity.text for entity in question.ents if entity.label_ not in _NUMBERS]
    found = [phrase for phrase in _phrases(question.text) if phrase in terms]
    if not entities and not found:
        return Verdict(
            False, 0.0, "it names no entity or key term" if terms else "it names no entity"
        )
    # Each distinct term counts, so a phrase counts for its words and again for itself.
    score = min(1.0, BASE_SCORE + SCORE_PER_WORD * (len(set(found)) + 2 * len(entities)))
    return Verdict(True, score, f"it names {entities[0]}" if entities else "it names a key term")
