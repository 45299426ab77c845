"""Condensing paragraphs to the passages that stand alone. These become the answers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from autofaq.models.summariser import SentenceScores, Summariser
from autofaq.passages import Paragraph, Passage, Sentence
from autofaq_crawler.markup import masked

MIN_WORDS, USUAL_WORDS, MAX_WORDS = 14, 110, 190
# Below this, most first sentences lean on what came before.
MIN_OPENS = 0.4

# Words that send the reader to a part of the page that the answer does not hold.
_ELSEWHERE = re.compile(
    r"""\b(?:
      (?:see|described|discussed|mentioned|noted|shown|listed|given|explained|defined|seen|saw)
        \ (?:\w+\ )?(?:above|below|earlier|previously)(?!\ (?:the|a|an|\d))
    | (?:this|next|previous|last|following|preceding|present|first|second|final)
        \ (?:section|subsection|chapter|entry|article|essay|supplement)s?
    | (?:the\ above|(?:example|table|figure|diagram|list|code|discussion)s?\ above)
    | (?:in|see)\ (?:sections?|figure|table|chapter)\ \d | the\ entr(?:y|ies)\ on
    | we\ (?:have\ (?:already\ |just\ )?seen|saw|(?:will|shall)\ (?:see|return|discuss|consider))
    | we['’](?:ve|ll)\ (?:already\ |just\ )?(?:see|seen|discuss|discussed|noted|return)
    | just\ (?:discussed|mentioned|described|considered|given)
    | (?:we|let\ us|let['’]s)\ (?:now\ |next\ |therefore\ )?turn
    | in\ what\ follows | (?:to\ return|returning|going\ back)\ to | recall\ (?:that|from)
    | our\ (?:earlier|previous|discussion|example) | as\ (?:already\ )?(?:noted|mentioned),
    )|§""",
    re.IGNORECASE | re.VERBOSE,
)
# A citation inside a remark, which extraction leaves because the remark is the author's.
_CITATION = re.compile(
    r"\([^()]{0,200}(?:\b(?!(?:January|February|March|April|May|June|July|August|\w+[mo]ber) )"
    r"[A-Z][a-z]+ (?:1[5-9]|20)\d\d[a-z]?\b|\d[a-z]?: ?\d)"
)
# A slip of the author's, which we may not mend.
_DOUBLED = re.compile(r"\b(?!(?:had|that|is|very) )([a-z]{2,12}(?: [a-z]{2,12})?) \1\b(?![-’'])")
_FLAWS = _ELSEWHERE, _CITATION, _DOUBLED
_EQUATION_NUMBER = re.compile(r"\\(?:eq)?ref\{")
_ONE_OF_A_SERIES = re.compile(
    r"(?:Another|An? (?:second|third|fourth|fifth|further|final|related|similar|different)) "
)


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
    free = list(map(_is_usable, paragraph.sentences))
    for start in map(int, (-scores.starts).argsort(kind="stable")):
        if not free[start] or scores.opens[start] < MIN_OPENS or not _can_open(openings[start]):
            continue
        stop = _stop(paragraph, start, free, scores)
        passage = Passage(paragraph, start, stop, openings[start])
        if stop == start or _cites_a_number(passage):
            continue
        if MIN_WORDS <= passage.words + 6 * bool(passage.term) <= MAX_WORDS:
            free[start:stop] = [False] * (stop - start)
            interest = 0.75 + 0.25 * scores.asked[start:stop].max()
            yield Summary(passage, float(scores.starts[start] * interest))


def _is_usable(sentence: Sentence) -> bool:
    prose = [block.text for block in sentence.blocks if block.kind not in ("code", "formula")]
    if any(_EQUATION_NUMBER.search(text) for text in prose):
        return False
    return not any(p.search(masked(text)) for text in prose for p in _FLAWS)


def _cites_a_number(passage: Passage) -> bool:
    """A "(7)" with no "(1)" before it is a page, or a numbered claim that the answer lacks."""
    prose = " ".join(masked(s.blocks[0].text) for s in passage.sentences)
    numbers = re.findall(r"(?<!\w)\((\d{1,3})[a-z′*]?\)", prose)
    return bool(numbers) and numbers[:2] != ["1", "2"]


def _can_open(sentence: Sentence) -> bool:
    text = sentence.blocks[0].text
    fragment = text.startswith("(") or (text[0].islower() and text.split()[0].isalpha())
    # A subtitle or a label is neither finished nor the start of something.
    fragment = fragment or not (sentence.finished or sentence.text.endswith((":", ".")))
    return not (fragment or _ONE_OF_A_SERIES.match(text))


def _stop(paragraph: Paragraph, start: int, free: Sequence[bool], scores: SentenceScores) -> int:
    """Where the point that begins at `start` is finished."""
    sentences = paragraph.sentences
    stop, words = start + 1, sentences[start].words
    while stop < len(sentences) and free[stop]:
        # A short answer needs less reason to go on than a long one.
        needed = 0.3 if words < 30 else 0.5 if words < USUAL_WORDS else 0.8
        asks = sentences[stop - 1].text.endswith("?")
        words += sentences[stop].words
        if words > MAX_WORDS or (scores.continues[stop] < needed and not asks):
            break
        stop += 1
    while stop > start and (
        not sentences[stop - 1].finished or sentences[stop - 1].text[-1] == "?"
    ):
        stop -= 1
    return stop
