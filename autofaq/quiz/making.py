"""From a studied article to its quiz. Each sentence and each key is used once, so that no item
is another's answer."""

import re
from collections.abc import Sequence
from functools import cache
from random import Random

from autofaq.passages import Passage, readable, text_key
from autofaq.quiz.frames import STATEMENT
from autofaq.quiz.gaps import Gap
from autofaq.quiz.item import FALSE, TRUE, UNSETTLED, Item, Kind, Quiz
from autofaq.quiz.models import QuizModels
from autofaq.quiz.questions import question_for
from autofaq.quiz.rivals import rivals
from autofaq.quiz.study import Study
from autofaq.quiz.terms import COUNTS
from autofaq.quiz.words import share, stems
from autofaq.render.layout import passage_url
from autofaq_crawler.markup import plain

DISTRACTORS = 3
MIN_SURE = 0.9
# These make only questions. Their sentence lists what it counts, and a reason has no rivals.
ONLY_ASKED = ("reason", "count")
# So that a life is not all dates, nor a debate all names.
MAX_OF_TYPE = {"year": 2, "person": 4, "code": 4}


def make_quiz(
    home: Study, site: Sequence[Study], kinds: Sequence[Kind], wanted: int, models: QuizModels
) -> Quiz:
    """Up to `wanted` items. The kinds take turns, and each takes the best gap that suits it."""
    maker = _Maker(home, site, models)
    made: dict[Gap, Item] = {}
    left = {kind: iter(home.gaps) for kind in kinds}
    while left and len(made) < wanted:
        kind = min(left, key=lambda kind: sum(item.kind == kind for item in made.values()))
        gap = next((gap for gap in left[kind] if _is_new(gap, list(made))), None)
        if gap is None:
            del left[kind]
        elif item := getattr(maker, kind)(gap):
            made[gap] = item
    order = sorted(made, key=lambda gap: gap.fact.passage.positions.start)
    claims = [gap for gap in order if made[gap].kind == "truefalse"]
    unsettled = tuple(filter(None, map(maker.unsettled, claims)))
    return Quiz(home.url, home.title, tuple(made[gap] for gap in order), unsettled)


def _is_new(gap: Gap, used: Sequence[Gap]) -> bool:
    if sum(g.term.type == gap.term.type for g in used) == MAX_OF_TYPE.get(gap.term.type):
        return False
    return not any(
        stems(gap.term.text) == stems(other.term.text)
        or share(gap.fact.text, other.fact.text) > 0.6
        for other in used
    )


class _Maker:
    """A method for each kind, which gives None where the gap does not suit it."""

    def __init__(self, home: Study, site: Sequence[Study], models: QuizModels) -> None:
        self._home, self._models = home, models
        self._rivals = cache(lambda gap: rivals(gap, home, site, models))
        self._question = cache(lambda gap: question_for(gap, home, models))
        # Which comes first is a toss, and then they alternate.
        self._true_next = Random(home.title).random() < 0.5

    def short(self, gap: Gap) -> Item | None:
        if gap.frame not in ONLY_ASKED and not self._has_one_answer(gap):
            return None
        question = self._question(gap)
        return (
            self._item("short", gap, question, _answer(gap), _accepted(gap)) if question else None
        )

    def cloze(self, gap: Gap) -> Item | None:
        if gap.frame in ONLY_ASKED or not self._has_one_answer(gap):
            return None
        return self._item("cloze", gap, gap.blanked, _answer(gap), _accepted(gap))

    def choice(self, gap: Gap) -> Item | None:
        if gap.frame in ONLY_ASKED:
            return None
        wrong = [r.text for r in self._rivals(gap) if r.is_wrong]
        if len(wrong) < DISTRACTORS:
            return None
        prompt = self._question(gap) or gap.blanked
        options = [gap.term.text, *wrong[:DISTRACTORS]]
        Random(prompt).shuffle(options)
        return self._item("choice", gap, prompt, gap.term.text, options=tuple(options))

    def truefalse(self, gap: Gap) -> Item | None:
        """True claims come from gaps too, so that their shape gives nothing away."""
        if gap.frame in ONLY_ASKED:
            return None
        if self._true_next:
            claim, answer = gap.fact.text, TRUE
            [verdict] = self._models.entailment.judge(
                [(readable(gap.fact.evidence), readable(claim))]
            )
            if verdict.supported < MIN_SURE:
                return None
        else:
            sure = (r.claim for r in self._rivals(gap) if r.is_wrong and r.refuted >= MIN_SURE)
            claim, answer = next(sure, ""), FALSE
            if not claim:
                return None
        self._true_next = not self._true_next
        return self._item("truefalse", gap, claim, answer, options=(TRUE, FALSE))

    def unsettled(self, gap: Gap) -> Item | None:
        """A claim from elsewhere in the article, on much the same matter, beside this passage."""
        here, context = gap.fact.passage.paragraph, _context(gap)
        claims = [g.fact.text for g in self._home.gaps if g.fact.passage.paragraph is not here]
        for claim in sorted(claims, key=lambda claim: -share(claim, context))[:3]:
            # By sentence, as the model often misses what a whole paragraph supports.
            verdicts = self._models.entailment.judge(
                [(s.text, readable(claim)) for s in here.sentences]
            )
            if all(verdict.unsettled >= MIN_SURE for verdict in verdicts):
                return self._item("truefalse", gap, claim, UNSETTLED)
        return None

    def _has_one_answer(self, gap: Gap) -> bool:
        return gap.frame != STATEMENT and not any(rival.fits for rival in self._rivals(gap))

    def _item(
        self,
        kind: Kind,
        gap: Gap,
        prompt: str,
        answer: str,
        accepted: tuple[str, ...] = (),
        options: tuple[str, ...] = (),
    ) -> Item:
        passage = gap.fact.passage
        entry = passage.entry(prompt, gap.score)
        return Item(
            id=text_key(f"{self._home.title} {kind} {passage.key} {answer}"),
            kind=kind,
            prompt=prompt,
            answer=answer,
            accepted=accepted,
            options=options,
            evidence=gap.fact.evidence,
            context=_context(gap),
            section=entry.section,
            link=passage_url(self._home.url, entry),
        )


def _context(gap: Gap) -> str:
    paragraph = gap.fact.passage.paragraph
    return Passage(paragraph, 0, len(paragraph.sentences)).text


def _answer(gap: Gap) -> str:
    return gap.key[0].upper() + gap.key[1:] if gap.frame == "reason" else gap.term.text


def _accepted(gap: Gap) -> tuple[str, ...]:
    """The key's spellings: a surname alone, a count in figures, a function without its brackets."""
    text = plain(gap.term.text)
    match gap.term.type:
        case "reason":
            return ()
        case "person":
            others = [gap.key, re.sub(r".* (?=\w*[a-z]$)", "", text)]
        case "count":
            others = [str(COUNTS.index(text) + 2)]
        case "code":
            last = text.rpartition(".")[2] if gap.term.form != "dotted" else text
            others = [text.removesuffix("()"), last, last.removesuffix("()")]
        case _:
            others = [gap.term.singular]
    return tuple(dict.fromkeys([text, *filter(None, others)]))
