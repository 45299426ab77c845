"""Condensing paragraphs to the passages that stand alone. These become the answers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from autofaq import flaws
from autofaq.models.summariser import SentenceScores, Summariser
from autofaq.passages import Paragraph, Passage, Sentence

MIN_WORDS, USUAL_WORDS, MAX_WORDS = 14, 110, 190
# Below this, most first sentences lean on what came before.
MIN_OPENS = 0.4

# A paragraph that opens on a label is the next item of a list of definitions.
_LABEL = re.compile(r"\S+(?: \S+){0,2}: ")


@dataclass(frozen=True)
class Summary:
    """A passage, its promise as an answer and, once ranked, its best sentence's TextRank."""

    passage: Passage
    score: float
    centrality: float = 0.0


def summarise(
    paragraphs: Sequence[Paragraph],
    openings: Sequence[tuple[Sentence, ...]],
    summariser: Summariser,
    taken: Sequence[Passage] = (),
) -> list[Summary]:
    """The best passages of each paragraph, which share no sentence, nor one with `taken`."""
    # Each sentence is scored with its pronoun named, as it would be published.
    scored = [
        replace(p, sentences=tuple(_named(*pair) for pair in zip(p.sentences, edited, strict=True)))
        for p, edited in zip(paragraphs, openings, strict=True)
    ]
    found = zip(paragraphs, openings, summariser.score(scored), strict=True)
    used = {position for passage in taken for position in passage.positions}
    summaries = (summary for each in found for summary in _condense(*each))
    return [summary for summary in summaries if used.isdisjoint(summary.passage.positions)]


def _named(sentence: Sentence, opening: Sentence) -> Sentence:
    name = re.match(r"\[([^\]]+)\]", opening.blocks[0].text)
    return opening.reworded(name[1] + name.string[name.end() :]) if name else sentence


def _condense(
    paragraph: Paragraph, openings: Sequence[Sentence], scores: SentenceScores
) -> Iterator[Summary]:
    free = list(map(flaws.is_usable, paragraph.sentences))
    for start in map(int, (-scores.starts).argsort(kind="stable")):
        if not (free[start] and scores.opens[start] >= MIN_OPENS):
            continue
        if not flaws.can_open(openings[start]):
            continue
        passage = _passage(Passage(paragraph, start, start + 1, openings[start]), free, scores)
        if passage and MIN_WORDS <= passage.words + 6 * bool(passage.term) <= MAX_WORDS:
            free[start : passage.stop] = [False] * (passage.stop - start)
            interest = 0.75 + 0.25 * scores.asked[start : passage.stop].max()
            yield Summary(passage, float(scores.starts[start] * interest))


def _passage(passage: Passage, free: Sequence[bool], scores: SentenceScores) -> Passage | None:
    """`passage`, grown to where its point is finished."""
    sentences = passage.paragraph.sentences
    while passage.stop < len(sentences) and free[passage.stop]:
        longer = replace(passage, stop=passage.stop + 1)
        if longer.words > MAX_WORDS or not _goes_on(passage, scores.continues[passage.stop]):
            break
        passage = longer
    while not passage.sentences[-1].finished or passage.text.endswith("?"):
        if passage.stop == passage.start + 1:
            return None
        passage = replace(passage, stop=passage.stop - 1)
    return None if flaws.breaks_off(passage) or flaws.cites_a_number(passage) else passage


def _goes_on(passage: Passage, chance: float) -> bool:
    following = passage.paragraph.sentences[passage.stop]
    if following.opens_paragraph and _LABEL.match(following.text):
        return False
    if passage.text.endswith("?") or flaws.breaks_off(passage):
        return True
    # A short answer needs less reason to go on than a long one, and a new paragraph of prose more.
    needed = 0.3 if passage.words < 30 else 0.5 if passage.words < USUAL_WORDS else 0.8
    turns = following.opens_paragraph and len(following.blocks) == 1 and not passage.term
    return chance >= needed + 0.25 * turns
