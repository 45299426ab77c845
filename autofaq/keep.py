"""The entries of an earlier FAQ that a changed article still bears out."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from autofaq.faq import Entry
from autofaq.introduction import introduces
from autofaq.locate import locate
from autofaq.passages import Paragraph, Sentence
from autofaq.proposal import Proposal


def still_standing(
    earlier: Sequence[Entry], text: Sequence[Paragraph], openings: Sequence[Sequence[Sentence]]
) -> list[Proposal]:
    """Answers are read anew, since an id overlooks punctuation, links and most of a listing."""
    passages = locate(text, {entry.id for entry in earlier})
    opening_at = [opening for paragraph in openings for opening in paragraph]
    kept = []
    for entry in (entry for entry in earlier if entry.id in passages):
        passage = passages[entry.id]
        passage = replace(passage, opening=opening_at[passage.positions.start])
        pieces = entry.answer[bool(passage.term) :]
        # The sentence before may have changed whom an opening pronoun stands for.
        if _name(pieces[0].block.text) != _name(passage.sentences[0].blocks[0].text):
            continue
        starts = accumulate((len(sentence.blocks) for sentence in passage.sentences), initial=0)
        marked = next(n for n, piece in enumerate(pieces) if piece.key)
        key = min(bisect_left(list(starts), marked), len(passage.sentences) - 1)
        opens = introduces(entry.question, passage.paragraph.title)
        kept.append(Proposal(entry.question, passage, {}, key, introduces=opens, score=entry.score))
    return kept


def _name(opening: str) -> str:
    return opening.partition("]")[0] if opening.startswith("[") else ""
