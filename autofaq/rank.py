"""Scoring candidates, and filling a page with the best that are good enough."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from heapq import merge
from itertools import groupby

import numpy as np
from scipy.special import expit, logit

from autofaq import filters
from autofaq.duplicates import Page
from autofaq.models.loader import Models
from autofaq.models.ranker import Choice, Ranker
from autofaq.passages import Paragraph, Passage, readable
from autofaq.prominence import Prominence
from autofaq.proposal import Proposal, alive
from autofaq.shortlist import spread

# Strict raters passed 7 in 10 of the held-out entries over this.
THRESHOLD = 0.48
# A page needs its opening question, and an entry for each main section, more than any other.
NEEDED_THRESHOLD = 0.35
# Readers judge a page by its first entries, so those that score this much come before the rest.
TOP, SURE = 5, 0.6

# A logistic regression on held-out ratings, as printed by `python -m eval.ranker`.
WEIGHTS, BIAS = (0.29, 0.65, 4.1, 0.12), 0.14
# For a question that the author or another writer wrote, whose confidence is unknown.
USUAL_CONFIDENCE = -0.2
# The ranker is costly. Hardly an entry that it passes scores under this with a fair rating.
WORTH_RATING, _FAIR_RATING = 0.38, {"answer": 0.9, "question": 0.6}

_FAULTS = {
    "dangling": "it may not be clear alone",
    "trivial": "it may be too trivial or vague",
    "premise": "it may assume what the answer does not say",
    "unanswered": "the passage may not answer it in full",
    "grammar": "it may be badly worded",
}


def score(proposals: list[Proposal], text: Sequence[Paragraph], ranker: Ranker) -> None:
    for proposal in proposals:
        if not proposal.introduces and chance(proposal.scores | _FAIR_RATING) < WORTH_RATING:
            proposal.drop("ranker", "the writer was unsure of it")
    prominence = Prominence(text)
    groups = [list(group) for _, group in groupby(alive(proposals), key=lambda p: p.passage)]
    choices = [
        Choice(g[0].passage.paragraph.title, g[0].passage.text, [readable(p.question) for p in g])
        for g in groups
    ]
    for group, ratings in zip(groups, ranker.rate(choices), strict=True):
        for proposal, rating in zip(group, ratings, strict=True):
            proposal.scores |= {"answer": rating.answer, "question": rating.question}
            proposal.score = proposal.scores["publishable"] = chance(proposal.scores)
            proposal.scores["prominence"] = prominence.chance(
                proposal.question, proposal.passage, proposal.scores["textrank"], rating.first_five
            )
            if proposal.score < NEEDED_THRESHOLD:
                weak = rating.answer < rating.question
                fault = (
                    "its answer may not stand alone" if weak else _FAULTS[rating.likeliest_fault]
                )
                proposal.drop("ranker", fault)


def chance(scores: Mapping[str, float]) -> float:
    """The chance that an editor would publish an entry, by all three trained models."""
    return float(expit(BIAS + np.dot(WEIGHTS, evidence(scores))))


def evidence(scores: Mapping[str, float]) -> tuple[float, ...]:
    answer, question, summary = (
        float(logit(np.clip(scores[name], 0.001, 0.999)))
        for name in ("answer", "question", "summary")
    )
    return answer, question, scores.get("writer", USUAL_CONFIDENCE), summary


def fill(
    kept: Sequence[Proposal], proposals: list[Proposal], questions: int, models: Models
) -> list[Proposal]:
    """Up to `questions` entries, best first, with every main section served before any is served
    twice. QA match is costly, so a candidate gets it only when its turn comes."""
    page = Page([*kept, *proposals], models.embedder)
    for proposal in kept:
        page.keep(proposal, _sentences(proposal.passage))
    is_short = len(kept) + sound_passages(proposals) < TOP
    for proposal in proposals:
        may_lead = is_short or proposal.introduces or proposal.passage.part == 0
        if may_lead and proposal.score < THRESHOLD and not _opens(proposal):
            proposal.drop("ranker", "it is too doubtful for the top of the page")
    waiting = _still_wanted(sorted(alive(proposals), key=_priority), page.entries)
    while waiting and len(page.entries) < questions:
        best = {p.passage: p for p in reversed(waiting)}
        order = [*page.entries, *sorted(best.values(), key=_priority)]
        firsts = {p.passage.part: p for p in reversed(order)}.values()
        turn = [p for p in spread(order, each=1) if p in firsts or not _is_weak(p)]
        turn = [p for p in turn if p not in page.entries][: questions - len(page.entries)]
        filters.check_answers(turn, models.reader)
        for proposal in alive(turn):
            page.add(proposal, _sentences(proposal.passage))
        waiting = _still_wanted([p for p in waiting if p not in page.entries], page.entries)
    for proposal in waiting:
        proposal.drop("page_full", f"the page already has {questions} entries")
    # Kept entries stay in their order.
    new = sorted(page.entries[len(kept) :], key=_priority)
    return list(merge(kept, new, key=lambda p: (not p.introduces, -p.score)))


def _sentences(passage: Passage) -> list[str]:
    """As published, and as the source has them, which is what an entry's id is made of. A whole
    sentence is the same whichever listing follows it."""
    both = [s for p in (passage, replace(passage, opening=None)) for s in p.sentences]
    return [s.text for s in both] + [s.blocks[0].text for s in both if s.blocks[0].text[-1:] == "."]


def sound_passages(proposals: list[Proposal]) -> int:
    return len({p.passage for p in alive(proposals) if not _is_weak(p)})


def served_parts(proposals: list[Proposal]) -> set[int]:
    return {p.passage.part for p in alive(proposals) if p.score >= THRESHOLD}


def _still_wanted(waiting: list[Proposal], entries: Sequence[Proposal]) -> list[Proposal]:
    answered, served = {entry.passage for entry in entries}, {e.passage.part for e in entries}
    for proposal in waiting:
        if proposal.passage in answered:
            proposal.drop("outranked", "another question suits this passage better")
        elif _is_weak(proposal) and proposal.passage.part in served:
            proposal.drop("ranker", "it is doubtful, and its section has a better entry")
    return alive(waiting)


def _opens(proposal: Proposal) -> bool:
    return proposal.defines or (proposal.introduces and proposal.passage.part == 0)


def _is_weak(proposal: Proposal) -> bool:
    return proposal.score < THRESHOLD and not proposal.introduces


def _priority(proposal: Proposal) -> tuple[int, bool, bool, float]:
    """Of two entries that are equally sound, the more prominent matters more to readers."""
    worth = proposal.score * (1 + proposal.scores["prominence"] / 2)
    opening = proposal.introduces + proposal.defines
    return -opening, _is_weak(proposal), proposal.score < SURE, -worth
