"""A candidate entry on its way through the pipeline, gathering scores and verdicts."""

from dataclasses import dataclass, field

from autofaq.faq import Entry, Judgement
from autofaq.passages import Passage, readable
from autofaq_crawler.markup import plain
from autofaq_heuristics.verdict import Candidate, Verdict


@dataclass(eq=False)
class Proposal:
    """`key` is the index of the passage's key sentence. `span` is the exact answer that the
    question was written for, if any. One that `introduces` asks what or who the subject is.
    It `defines` if the question was made from the sentence that says so."""

    question: str
    passage: Passage
    scores: dict[str, float]
    key: int = 0
    span: str = ""
    introduces: bool = False
    score: float = 0.0
    defines: bool = False
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    dropped_by: str = ""
    reason: str = ""

    def drop(self, by: str, reason: str) -> None:
        """The first reason found is the one that is reported."""
        if not self.dropped_by:
            self.dropped_by, self.reason = by, reason

    def candidate(self) -> Candidate:
        return Candidate(readable(self.question), self.passage.text, self.span)

    def entry(self) -> Entry:
        return self.passage.entry(self.question, round(self.score, 3), self.key)

    def judgement(self) -> Judgement:
        scores = {name: round(value, 3) for name, value in self.scores.items()}
        section = plain(self.passage.paragraph.section.heading)
        question, text = plain(self.question), self.passage.text
        return Judgement(
            question, text, section, scores, self.verdicts, self.dropped_by, self.reason
        )


def alive(proposals: list[Proposal]) -> list[Proposal]:
    return [proposal for proposal in proposals if not proposal.dropped_by]
