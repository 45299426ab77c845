"""The sentences that state something important, and can be understood under the title alone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from spacy.lang.en.stop_words import STOP_WORDS
from spacy.tokens import Doc

from autofaq import flaws
from autofaq.openings import openings
from autofaq.passages import Paragraph, Passage, Sentence
from autofaq.quiz.models import QuizModels
from autofaq.summarise import named
from autofaq.textrank import textrank
from autofaq_crawler.article import Section
from autofaq_crawler.markup import CODE_OPEN, FENCED, MATH_OPEN, code, masked, plain
from autofaq_heuristics import standalone

MIN_WORDS, MAX_WORDS = 8, 42
MIN_OPENS = 0.5

# A supposition, an example, the author's own voice, or a tie to what came before.
_UNFIT = re.compile(
    r"""\b(?: (?<![A-Z][a-z]\ )I(?=\ [a-z]) | us | (?i:
        we | our | my | me | might | would | could | perhaps | arguably | reportedly | seems?
      | suppose | imagine | consider | for\ (?:example|instance) | here | note | see | of\ course
      | also(?!\ (?:known|called)) | another | again | latter | former | the\ same | later(?=,)
      | (?:that|same|following|next)\ (?:year|time|day|month) | therefore | however | similarly
      | instead(?!\ of) | as\ well(?!\ as) | currently | recently | a\ (?:second|third)
    ))\b | [;!?\[\]…] | __ | \.\.\. | \(\w\)""",
    re.VERBOSE,
)
_OPENS_ON_A_VERB = re.compile(r"([A-Z][a-z]+(?<!ing)(?<!ed)) (?:an?|the|whether|either|all)\b")
_NOT_VERBS = STOP_WORDS - {"get", "make", "put", "call", "move", "show"} | {"like", "given"}


@dataclass(frozen=True, eq=False)
class Fact:
    """`text` is the sentence as shown. An API entry's first is given its subject."""

    passage: Passage
    text: str
    score: float

    @property
    def is_entry(self) -> bool:
        return bool(self.passage.term)

    @property
    def evidence(self) -> str:
        """In the source's words, with any that we put in between square brackets."""
        text = self.passage.sentences[0].blocks[0].text
        return f"{self.passage.paragraph.section.heading}: {text}" if self.is_entry else text


def statements(text: Sequence[Paragraph], models: QuizModels) -> Iterator[Fact]:
    """Every sentence. One that cannot be asked about scores 0."""
    ranks = textrank(text, models.embedder)
    found = zip(text, openings(text, models.nlp), models.summariser.score(text), strict=True)
    for paragraph, opened, scores in found:
        for n, opening in enumerate(opened):
            passage = Passage(paragraph, n, n + 1, opening)
            shown = named(opening, opening).blocks[0].text
            score = (0.2 + scores.starts[n]) * (0.5 + scores.asked[n]) * (0.4 + ranks[paragraph][n])
            fit = scores.opens[n] >= MIN_OPENS and _is_fit(opening, shown)
            if passage.term:
                # The rest of an entry is about something that it does not name.
                described = (
                    _described(paragraph.section, shown)
                    if n == 0 and paragraph.opens_section
                    else ""
                )
                fit, shown = fit and bool(described), described or shown
            yield Fact(passage, shown, float(score * fit))


def _described(section: Section, text: str) -> str:
    """The first sentence of a function's entry, with the function as its subject, or ""."""
    *_, owner, name = ["", *plain(section.heading).removesuffix("()").split(".")]
    verb = _OPENS_ON_A_VERB.match(text)
    is_call = FENCED.fullmatch(section.heading) and "(" in section.term and name[:1].islower()
    if not (verb and is_call) or verb[1].lower() in _NOT_VERBS:
        return ""
    subject = code(f"{name}()") + (
        f" method of {code(owner)}" if owner[:1].isupper() else " function"
    )
    link = "" if re.search("[^s]s$", verb[1]) else "is used to "
    return f"The {subject} {link}{text[0].lower()}{text[1:]}"


def _is_fit(sentence: Sentence, text: str) -> bool:
    prose = masked(text)
    balanced = prose.count("“") == prose.count("”") and prose.count('"') % 2 == 0
    return (
        len(sentence.blocks) == 1
        and MIN_WORDS <= len(prose.split()) <= MAX_WORDS
        and prose.rstrip('”"').endswith(".")
        and balanced
        and MATH_OPEN not in text
        and text.count(CODE_OPEN) <= 3
        and not _UNFIT.search(prose)
        and not prose.rstrip(".").endswith(("follows", "following"))
        and flaws.is_usable(sentence)
        and flaws.can_open(sentence)
    )


def stands_alone(fact: Fact, parse: Doc) -> bool:
    root = next(token for token in parse if token.dep_ == "ROOT")
    whole = any("subj" in child.dep_ or child.dep_ == "expl" for child in root.children)
    return (whole or fact.is_entry) and standalone.check([parse])[0].passed
