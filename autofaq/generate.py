"""Candidate questions for each passage: the model's, and those that the author wrote."""

from collections.abc import Iterator, Sequence

from autofaq import introduction, spelling
from autofaq.models.writer import Draft, QuestionWriter
from autofaq.passages import Paragraph, text_key
from autofaq.proposal import Proposal
from autofaq.subject import Subject
from autofaq.summarise import Summary

DRAFTS = 4


def generate(
    summaries: Sequence[Summary], text: Sequence[Paragraph], writer: QuestionWriter
) -> list[Proposal]:
    proposals, usual, subject = [], spelling.usual_case(text), Subject(text)
    written = writer.ask([summary.passage for summary in summaries], DRAFTS)
    for summary, drafts in zip(summaries, written, strict=True):
        passage, seen = summary.passage, set()
        restored = [Draft(spelling.restore(d.text, passage), d.confidence) for d in drafts]
        for draft in [*map(Draft, _authored(summary)), *restored]:
            defines = draft.text == summary.question
            mistaken = not defines and (
                introduction.mistakes_the_subject(draft.text, subject)
                or introduction.misses_the_term(draft.text, passage)
            )
            if mistaken or text_key(draft.text) in seen:
                continue
            seen.add(text_key(draft.text))
            scores = {"summary": summary.score, "textrank": summary.centrality}
            if draft.confidence is not None:
                scores["writer"] = draft.confidence
            question = spelling.without_false_capitals(draft.text, passage, usual)
            opens = introduction.introduces(question, passage.paragraph.title)
            proposals.append(
                Proposal(question, passage, scores, summary.key, introduces=opens, defines=defines)
            )
    return proposals


def _authored(summary: Summary) -> Iterator[str]:
    """A definition of the subject, or a question in the heading or the sentence just before."""
    passage, paragraph = summary.passage, summary.passage.paragraph
    if summary.question:
        yield summary.question
    if passage.start > 0:
        before = paragraph.sentences[passage.start - 1].blocks[-1].text
    else:
        before = (paragraph.section.heading or paragraph.title) * paragraph.opens_section
    if before.endswith("?") and len(before.split()) <= 18:
        yield before
