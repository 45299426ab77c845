"""Condensing paragraphs to the passages that stand alone. These become the answers."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from autofaq import flaws, introduction
from autofaq.models.summariser import SentenceScores
from autofaq.passages import Paragraph, Passage, Sentence
from autofaq_crawler.markup import FENCED

MIN_WORDS, USUAL_WORDS, MAX_WORDS = 14, 110, 190
# Below this, most first sentences lean on what came before.
MIN_OPENS = 0.4
# A definition is a good start whatever the summariser thinks. It is read on to this length if its
# paragraph allows, and may be shorter than other answers if not.
DEFINITION_SCORE, DEFINITION_WORDS, MIN_DEFINITION_WORDS = 0.7, 22, 5
# So many sentences may come before a definition that leans on them.
_RUN_UP = 3
# Wording that this many reference entries share was made by a template.
_TEMPLATED = 3

# A paragraph that opens on a label is the next item of a list of definitions.
_LABEL = re.compile(r"\S+(?: \S+){0,2}: ")


@dataclass(frozen=True)
class Summary:
    """A passage, its `score` as an answer, its `promise` of a good entry and, once ranked, its best
    sentence's TextRank. One that defines the article's subject comes with its `question`, and the
    index of the `key` sentence that answers it."""

    passage: Passage
    score: float
    promise: float
    centrality: float = 0.0
    question: str = ""
    key: int = 0


def summarise(
    paragraphs: Sequence[Paragraph],
    openings: Sequence[tuple[Sentence, ...]],
    scores: Sequence[SentenceScores],
    taken: Sequence[Passage] = (),
) -> list[Summary]:
    """The best passages of each paragraph, which share no sentence, nor one with `taken`."""
    found = list(zip(paragraphs, openings, scores, strict=True))
    questions = introduction.definitions(paragraphs)
    definition = next((s for each in found for s in _definitions(*each, questions)), None)
    used = {position for passage in taken for position in passage.positions}
    summaries = _without_templated([s for each in found for s in _condense(*each, definition)])
    served = {summary.passage.part for summary in summaries}
    for each in found:
        if (part := each[0].part) and part not in served and (opener := _section_opener(*each)):
            served.add(part)
            summaries.append(opener)
    return [summary for summary in summaries if used.isdisjoint(summary.passage.positions)]


def _without_templated(summaries: Sequence[Summary]) -> list[Summary]:
    def wording(summary: Summary) -> str:
        return " ".join(FENCED.sub("", s.blocks[0].text) for s in summary.passage.sentences)

    uses = Counter(wording(summary) for summary in summaries if summary.passage.term)
    return [summary for summary in summaries if uses[wording(summary)] < _TEMPLATED]


def _section_opener(
    paragraph: Paragraph, openings: Sequence[Sentence], scores: SentenceScores
) -> Summary | None:
    """A section's first sentence has the least to lean on, so it may open on a lower score."""
    free = list(map(flaws.is_usable, paragraph.sentences))
    if not paragraph.opens_section or paragraph.section.term or not free[0]:
        return None
    if scores.opens[0] < MIN_OPENS / 2 or not flaws.can_open(openings[0]):
        return None
    passage = _passage(Passage(paragraph, 0, 1, openings[0]), free, scores, 2 * MIN_WORDS)
    if passage and MIN_WORDS <= passage.words <= MAX_WORDS:
        return Summary(passage, float(scores.starts[0]), float(scores.promise[0]))
    return None


def as_scored(paragraph: Paragraph, openings: Sequence[Sentence]) -> Paragraph:
    """Each sentence is scored with its pronoun named, as it would be published."""
    pairs = zip(paragraph.sentences, openings, strict=True)
    return replace(paragraph, sentences=tuple(_named(*pair) for pair in pairs))


def _named(sentence: Sentence, opening: Sentence) -> Sentence:
    name = re.match(r"\[([^\]]+)\]", opening.blocks[0].text)
    return opening.reworded(name[1] + name.string[name.end() :]) if name else sentence


def _definitions(
    paragraph: Paragraph,
    openings: Sequence[Sentence],
    scores: SentenceScores,
    questions: Mapping[int, str],
) -> Iterator[Summary]:
    for start, sentence in enumerate(openings):
        question = questions.get(paragraph.position + start)
        if not (question and flaws.is_usable(sentence)):
            continue
        free = list(map(flaws.is_usable, paragraph.sentences))
        # "This module" is the page's subject, and needs nothing before it.
        leans = paragraph.position + start > 0 and flaws.leans_back(sentence)
        first = 0 if leans and not question.startswith("What does") else start
        if start - first > _RUN_UP or (first < start and not all(free[first : start + 1])):
            continue
        alone = Passage(paragraph, first, start + 1, openings[first])
        alone_or_not = _passage(alone, free, scores, DEFINITION_WORDS), _finished(alone)
        passage = next(filter(None, alone_or_not), None)
        if passage and MIN_DEFINITION_WORDS <= passage.words <= MAX_WORDS:
            score = max(float(scores.starts[start]), DEFINITION_SCORE)
            promise = float(scores.promise[start])
            yield Summary(passage, score, promise, question=question, key=start - first)


def _condense(
    paragraph: Paragraph,
    openings: Sequence[Sentence],
    scores: SentenceScores,
    definition: Summary | None,
) -> Iterator[Summary]:
    free = list(map(flaws.is_usable, paragraph.sentences))
    if definition and (first := definition.passage).paragraph is paragraph:
        free[first.start : first.stop] = [False] * (first.stop - first.start)
        yield definition
    for start in map(int, (-scores.starts).argsort(kind="stable")):
        if not (free[start] and scores.opens[start] >= MIN_OPENS):
            continue
        if not flaws.can_open(openings[start]):
            continue
        passage = _passage(Passage(paragraph, start, start + 1, openings[start]), free, scores)
        if passage and MIN_WORDS <= passage.words + 6 * bool(passage.term) <= MAX_WORDS:
            free[start : passage.stop] = [False] * (passage.stop - start)
            interest = 0.75 + 0.25 * scores.asked[start : passage.stop].max()
            score = float(scores.starts[start] * interest)
            yield Summary(passage, score, float(scores.promise[start]))


def _passage(
    passage: Passage, free: Sequence[bool], scores: SentenceScores, least: int = 0
) -> Passage | None:
    """`passage`, grown to where its point is finished, and if it can be to `least` words."""
    sentences = passage.paragraph.sentences
    while passage.stop < len(sentences) and free[passage.stop]:
        longer = replace(passage, stop=passage.stop + 1)
        chance = 1 if passage.words < least else scores.continues[passage.stop]
        if longer.words > MAX_WORDS or not _goes_on(passage, chance):
            break
        passage = longer
    return _finished(passage)


def _finished(passage: Passage) -> Passage | None:
    """`passage` up to where it can end."""
    while not passage.sentences[-1].finished or passage.text.endswith("?"):
        if passage.stop == passage.start + 1:
            return None
        passage = replace(passage, stop=passage.stop - 1)
    return None if flaws.breaks_off(passage) or flaws.cites_a_number(passage) else passage


def _goes_on(passage: Passage, chance: float) -> bool:
    following = passage.paragraph.sentences[passage.stop]
    if following.is_an_example and not any(s.has_code for s in passage.sentences):
        return True
    if following.opens_paragraph and _LABEL.match(following.text):
        return False
    if passage.text.endswith("?") or flaws.breaks_off(passage):
        return True
    # A short answer needs less reason to go on than a long one, and a new paragraph of prose more.
    needed = 0.3 if passage.words < 30 else 0.5 if passage.words < USUAL_WORDS else 0.8
    turns = following.opens_paragraph and len(following.blocks) == 1 and not passage.term
    return chance >= needed + 0.25 * turns
