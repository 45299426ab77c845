"""From a studied article to its quiz. Each sentence and each key is used once."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from autofaq.passages import Passage, readable, text_key
from autofaq.quiz.card import Card
from autofaq.quiz.item import FALSE, TRUE, UNSETTLED, Item, Kind, Quiz
from autofaq.quiz.models import QuizModels
from autofaq.quiz.questions import written_question
from autofaq.quiz.rivals import rivals, said_of
from autofaq.quiz.study import Study
from autofaq.quiz.words import clues, echoes, overlap
from autofaq.render.layout import passage_url
from autofaq_crawler.markup import plain

SURE, MIN_REFUTED, MAX_SUPPORTED = 0.9, 0.5, 0.3
# A sentence on a rival with this much of a statement's content may be saying the same of it.
MAX_OVERLAP = 0.5
# Two definitions that are nearer in meaning may be of one thing.
MAX_COSINE = 0.6
HARDEST_FIRST = ("truefalse", "cloze", "short")
# So that a life is not all dates, a debate all names, nor a manual all options.
MAX_OF_SORT = {"year": 2, "person": 3, "code": 4}


def make_quiz(study: Study, kinds: Sequence[Kind], wanted: int, models: QuizModels) -> Quiz:
    """Up to `wanted` items. Each card, from the best, goes to the least used kind that it suits."""
    maker = _Maker(study, models)
    made: dict[Card, Item] = {}
    for card in study.best:
        if len(made) < wanted and _is_new(card, list(made)):
            used = Counter(item.kind for item in made.values())
            turns = sorted(kinds, key=lambda kind: (used[kind], HARDEST_FIRST.index(kind)))
            if item := next(filter(None, (getattr(maker, kind)(card) for kind in turns)), None):
                made[card] = item
    order = sorted(made, key=lambda card: card.fact.passage.positions.start)
    claims = [card for card in order if made[card].kind == "truefalse"]
    unsettled = tuple(filter(None, map(maker.unsettled, claims)))
    return Quiz(study.url, study.usage.title, tuple(made[card] for card in order), unsettled)


def _is_new(card: Card, used: Sequence[Card]) -> bool:
    if sum(other.sort == card.sort for other in used) == MAX_OF_SORT.get(card.sort):
        return False
    return not any(
        clues(card.key) == clues(other.key) or overlap(card.clue, other.clue) > 0.7
        for other in used
    )


class _Maker:
    """A method for each kind, which gives None where the card does not suit it."""

    def __init__(self, study: Study, models: QuizModels) -> None:
        self._study, self._models = study, models

    def short(self, card: Card) -> Item | None:
        if not self._can_be_typed(card):
            return self._item("short", card, *card.reverse) if card.reverse else None
        question = card.question or written_question(card, self._study.usage, self._models)
        if not question:
            return None
        return self._item("short", card, question, card.key, _accepted(card))

    def cloze(self, card: Card) -> Item | None:
        if not self._can_be_typed(card):
            return None
        return self._item("cloze", card, card.blanked, card.key, _accepted(card))

    def truefalse(self, card: Card) -> Item | None:
        """Only of a card that could go either way, so that nothing but knowledge tells which."""
        # Anyone can tell what a name in code does not do, and who was not alive in a year.
        is_dated = card.sort == "person" and any(map(str.isdigit, card.clue))
        if card.sort == "code" or is_dated or self._gives_away(card):
            return None
        if not (rival := next(self._wrong(card), None)):
            return None
        answer = Random(card.statement).choice([TRUE, FALSE])
        claim = card.statement if answer == TRUE else card.swapped(rival)
        return self._item("truefalse", card, claim, answer, options=(TRUE, FALSE))

    def unsettled(self, card: Card) -> Item | None:
        """A claim from elsewhere in the article, on much the same matter, beside this passage."""
        here, context = card.fact.passage.paragraph, _context(card)
        claims = [c.statement for c in self._study.best if c.fact.passage.paragraph is not here]
        if not (claim := max(claims, key=lambda claim: overlap(claim, context), default="")):
            return None
        # By sentence, as the model often misses what a whole paragraph supports.
        pairs = [(sentence.text, readable(claim)) for sentence in here.sentences]
        if all(verdict.unsettled >= SURE for verdict in self._models.entailment.judge(pairs)):
            return self._item("truefalse", card, claim, UNSETTLED)
        return None

    def _gives_away(self, card: Card) -> bool:
        """Whether the title and the statement all but spell the key."""
        hinted = echoes(card.key, f"{self._study.usage.title} {card.clue}")
        match card.sort:
            case "person":
                return bool(hinted)
            case "term" | "heading":  # "A neap tide is a tide that..." is fair.
                modifiers = card.key.rpartition(" ")[0]
                return hinted == clues(card.key) or bool(echoes(modifiers, card.clue))
        return len(hinted) * 2 >= len(clues(card.key))

    def _can_be_typed(self, card: Card) -> bool:
        if not card.unique or self._gives_away(card):
            return False
        return not any(self._may_fit(card, rival) for rival in self._rivals(card))

    def _rivals(self, card: Card) -> list[str]:
        return rivals(card, self._study, self._models.embedder)

    def _may_fit(self, card: Card, rival: str) -> bool:
        said = said_of(rival, card, self._study)
        return any(overlap(card.clue, text) >= MAX_OVERLAP for text in said)

    def _is_told_apart(self, card: Card, rival: str) -> bool:
        """A term may be the key by another name, unless the article defines it otherwise."""
        said = [readable(other.clue) for other in self._study.cards if other.key == rival]
        ours, *theirs = self._models.embedder.embed([readable(card.clue), *said])
        return bool(said) and all(ours @ vector < MAX_COSINE for vector in theirs)

    def _wrong(self, card: Card) -> Iterator[str]:
        """The rivals that the statement refutes, and that nothing said of them supports."""
        judge = self._models.entailment.judge
        for rival in self._rivals(card):
            if card.sort in ("term", "heading") and not self._is_told_apart(card, rival):
                continue
            fact, claim = readable(card.statement), readable(card.swapped(rival))
            if self._may_fit(card, rival) or judge([(fact, claim)])[0].refuted < MIN_REFUTED:
                continue
            pairs = [(readable(text), claim) for text in said_of(rival, card, self._study)]
            if all(verdict.supported <= MAX_SUPPORTED for verdict in judge(pairs)):
                yield rival

    def _item(
        self,
        kind: Kind,
        card: Card,
        prompt: str,
        answer: str,
        accepted: tuple[str, ...] = (),
        options: tuple[str, ...] = (),
    ) -> Item:
        passage = card.fact.passage
        entry = passage.entry(prompt, card.worth)
        return Item(
            id=text_key(f"{self._study.usage.title} {kind} {passage.key} {answer}"),
            kind=kind,
            prompt=prompt,
            answer=answer,
            accepted=accepted,
            options=options,
            evidence=card.fact.evidence,
            context=_context(card),
            section=entry.section,
            link=passage_url(self._study.url, entry),
        )


def _context(card: Card) -> str:
    paragraph = card.fact.passage.paragraph
    return Passage(paragraph, 0, len(paragraph.sentences)).text


def _accepted(card: Card) -> tuple[str, ...]:
    return tuple(dict.fromkeys([plain(card.key), *card.spellings]))
