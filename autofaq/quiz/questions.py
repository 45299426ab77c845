"""The wh-question whose one answer is a gap's key."""

import re
from itertools import pairwise

from spacy.tokens import Doc

from autofaq import spelling
from autofaq.models.writer import span_prompt
from autofaq.passages import readable
from autofaq.quiz.gaps import Gap
from autofaq.quiz.models import QuizModels
from autofaq.quiz.study import Study
from autofaq.quiz.words import share, stems
from autofaq_heuristics import grammar, standalone, wh_words

BEAMS = 4
MIN_MARGIN = 3.0
# A question must keep this share of its sentence's clues, or this many of them. A name or a date
# is singled out by fewer than a description is.
MIN_SHARE = 0.75
MIN_CLUES = {"concept": 6, "code": 5, "name": 4, "person": 4, "place": 4}
FEWEST_CLUES = 3
# Content words of its own, such as "year" and "term", that a question may add.
MAX_NEW_WORDS = 2

_WH = {
    "person": r"\bwhom?\b|\b(?:which|what) (?:[\w-]+ )?[\w-]+(?:ist|er|or|ian)\b",
    "year": r"^when\b|\b(?:what|which) year\b",
    "count": r"\bhow many\b",
    "place": r"^where\b|\b(?:what|which)\b",
    "reason": r"^why\b",
}
_WHAT = r"\b(?:what|which)\b"
# These own up to having several answers.
_OPEN = re.compile(r"\b(?:is one|an example|another|other|else|some)\b")
# Without a name, a date or a first, "Who promoted trade?" could be asked of anyone.
_PARTICULAR = re.compile(r" [\"“]?[A-Z\d]|\bfirst\b")
# A "what" left in the middle, as in "Tides are called what in Wales?"
_ECHO = re.compile(r"^(?:\S+ ){2,}what(?: \S+){3,}|what\?| called what")
_DEFINITION = re.compile(
    r" (?:(?:is|are)(?: defined as)?|refers? to) ((?:(?!, (?:and|but|\w*though) ).)+)"
)


def question_for(gap: Gap, home: Study, models: QuizModels) -> str | None:
    """The likeliest question that passes the filters, if any does."""
    if quoted := _in_own_words(gap):
        return quoted
    text = readable(gap.fact.text)
    start = len(readable(gap.fact.text[: gap.start]))
    [drafts] = models.writer.write(
        [span_prompt(text, start, start + len(readable(gap.key)))], BEAMS
    )
    for draft in drafts:
        question = spelling.restore(draft.text, gap.fact.passage)
        question = spelling.without_false_capitals(question, gap.fact.passage, home.usual_case)
        if _is_well_put(question, gap, models) and _finds_the_key(question, gap, home, models):
            return question
    return None


def _in_own_words(gap: Gap) -> str | None:
    """A writer shortens a description until it fits other things too, so these are only turned."""
    before, after = gap.fact.text[: gap.start], gap.fact.text[gap.end :].removesuffix(".")
    if gap.frame == "entry":
        return f"Which{after}?"
    defined = _DEFINITION.fullmatch(after)
    if (
        gap.frame == "definition"
        and gap.term.type == "concept"
        and before in ("", "A ", "An ", "The ")
    ):
        return defined and f"What is the term for {defined[1]}?"
    return None


def _is_well_put(question: str, gap: Gap, models: QuizModels) -> bool:
    title, asked = gap.fact.passage.paragraph.title, readable(question)
    if not re.search(_WH.get(gap.term.type, _WHAT), asked.lower()) or _OPEN.search(asked):
        return False
    if not _is_specific(asked, gap) or _ECHO.search(asked):
        return False
    if len(stems(asked) - stems(f"{title} {gap.fact.text}")) > MAX_NEW_WORDS:
        return False
    if share(gap.key, f"{title} {asked}") > 0.6 or _denials(asked) != _denials(gap.rest):
        return False
    parses = list(models.nlp.pipe([asked]))
    if _is_garbled(parses[0]) or _borrows_a_noun(parses[0], gap):
        return False
    verdicts = [
        spelling.check(question, gap.fact.passage, models.embedder.is_common),
        *(module.check(parses)[0] for module in (grammar, wh_words, standalone)),
    ]
    return all(verdict.passed for verdict in verdicts)


def _is_specific(question: str, gap: Gap) -> bool:
    kept, part = len(stems(gap.rest) & stems(question)), share(gap.rest, question)
    if gap.frame in ("deed", "event") and not _PARTICULAR.search(question):
        return False
    if gap.frame == "deed" and re.match("Who (?:is|was) the ", question):  # The deed is lost.
        return False
    if gap.frame == "reason" and len(stems(question)) < FEWEST_CLUES + 1:
        return False
    if part >= MIN_SHARE or kept >= MIN_CLUES["concept"]:
        return True
    # "When did they found a church?" has lost the name that says which.
    title = gap.fact.passage.paragraph.title
    names = stems(" ".join(re.findall(r"(?<= )[A-Z\d]\w+", gap.rest))) - stems(title)
    anchored = bool(names & stems(question)) or part >= 0.5
    return anchored and kept >= MIN_CLUES.get(gap.term.type, FEWEST_CLUES)


def _is_garbled(question: Doc) -> bool:
    """Two slips that shortening makes: "does plants use", and "tides and tides"."""
    plural = any(a.lower_ == "does" and b.tag_ == "NNS" for a, b in pairwise(question))
    return plural or bool(re.search(r"\b(\w+) (?:and|or) \1\b", question.text))


def _borrows_a_noun(question: Doc, gap: Gap) -> bool:
    """Whether "What movement...?" calls the sentence's subject by a noun from its predicate."""
    noun = stems(question[0].head.text) if question[0].dep_ == "det" else frozenset()
    return gap.frame == "description" and bool(
        noun & stems(gap.fact.text[gap.end :]) - stems(gap.key)
    )


def _denials(text: str) -> int:
    return len(re.findall(r"\b(?:not|never|no|cannot)\b|n['’]t\b", text))


def _finds_the_key(question: str, gap: Gap, home: Study, models: QuizModels) -> bool:
    """The reader must find the key in the fact, and no other answer in the sentences like it."""
    asked = readable(question)
    [found] = models.reader.answer([(asked, readable(gap.fact.text))])
    if found.margin < MIN_MARGIN or not _is_the_key(found.text, gap):
        return False
    alike = (s for s in home.sentences if s != gap.fact.text and share(asked, s) >= 0.5)
    others = sorted(alike, key=lambda text: -share(asked, text))[:3]
    answers = models.reader.answer([(asked, readable(text)) for text in others])
    return all(a.margin < MIN_MARGIN or _is_the_key(a.text, gap) for a in answers)


def _is_the_key(answer: str, gap: Gap) -> bool:
    if gap.term.type == "count":
        return gap.key in answer.lower()
    ours, theirs = stems(gap.key), stems(answer)
    if gap.term.type == "person":
        return bool(theirs) and (ours <= theirs or theirs <= ours)
    return share(gap.term.text, answer) > 0.6 and len(theirs - ours) <= 1
