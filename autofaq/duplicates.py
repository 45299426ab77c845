"""Telling when two entries ask the same thing or give the same answer."""

import re
from collections.abc import Sequence

from spacy.lang.en.stop_words import STOP_WORDS

from autofaq.models.embedder import Embedder
from autofaq.passages import readable, text_key
from autofaq.proposal import Proposal
from autofaq_heuristics.inflections import stem

# Embeddings alone put "act utilitarianism" as close to "rule utilitarianism" as two wordings of one
# question. So the bar depends on whether neither, one or both have words that the other lacks.
SAME_MEANING = (0.75, 0.9, 0.95)
# Words that frame a question without changing what it is about.
_FRAME = re.compile(
    "argue|believe|claim|think|understand|views?|mean|meant|main|primary|primarily|principal|key"
    "|central|basic|chief|ultimate|overall|overriding|field|concept|notion|idea"
)


class Page:
    """The entries chosen so far."""

    def __init__(self, candidates: Sequence[Proposal], embedder: Embedder) -> None:
        vectors = embedder.embed([readable(candidate.question) for candidate in candidates])
        self._vectors = dict(zip(candidates, vectors, strict=True))
        self._sentences: dict[str, Proposal] = {}
        self.entries: list[Proposal] = []

    def add(self, proposal: Proposal, sentences: Sequence[str]) -> None:
        """Add `proposal`, unless its question or one of `sentences` is already there."""
        keys = list(map(text_key, sentences))
        for twin in (self._sentences[key] for key in keys if key in self._sentences):
            proposal.drop("duplicate", f"it shares its answer with “{readable(twin.question)}”")
        for twin in (entry for entry in self.entries if self._same_question(proposal, entry)):
            proposal.drop("duplicate", f"it asks the same as “{readable(twin.question)}”")
        if not proposal.dropped_by:
            self.keep(proposal, sentences)

    def keep(self, proposal: Proposal, sentences: Sequence[str]) -> None:
        self.entries.append(proposal)
        self._sentences |= dict.fromkeys(map(text_key, sentences), proposal)

    def _same_question(self, one: Proposal, other: Proposal) -> bool:
        ours, theirs = _content(one.question), _content(other.question)
        if any(word[-1] == ")" or "_" in word for word in ours ^ theirs):
            return False  # Names in code differ by a letter and mean different things.
        bar = SAME_MEANING[bool(ours - theirs) + bool(theirs - ours)]
        alike = float(self._vectors[one] @ self._vectors[other]) >= bar
        return alike or (one.introduces and other.introduces)


def _content(question: str) -> set[str]:
    words = re.findall(r"\w\w+(?:\(\))?", readable(question).lower())
    return {
        stem(word)
        for word in words
        if word in ("why", "not") or not (word in STOP_WORDS or _FRAME.fullmatch(word))
    }
