"""Putting candidates through the filters of `autofaq_heuristics`."""

from collections.abc import Sequence
from itertools import accumulate

from autofaq import spelling
from autofaq.models.loader import Models
from autofaq.models.reader import Reader
from autofaq.passages import Paragraph, readable
from autofaq.proposal import Proposal
from autofaq_crawler.markup import runs
from autofaq_heuristics import ner, qa_match, standalone, wh_words
from autofaq_heuristics.verdict import Verdict


def check_wording(
    proposals: Sequence[Proposal], paragraphs: Sequence[Paragraph], models: Models
) -> None:
    """The checks that need only a parse. They come first, as they cost next to nothing."""
    parses = list(models.nlp.pipe(readable(proposal.question) for proposal in proposals))
    common = models.embedder.is_common
    for name, verdicts in {
        "spelling": [spelling.check(p.question, p.passage, common) for p in proposals],
        "grammar": models.check_grammar(parses),
        "wh_words": wh_words.check(parses),
        "standalone": standalone.check(parses),
        "ner": ner.check(parses, _key_terms(paragraphs)),
    }.items():
        record(proposals, name, verdicts)


def check_answers(proposals: Sequence[Proposal], reader: Reader) -> None:
    """QA match. The sentence in which the reader finds the answer becomes the key sentence."""
    # The reader cannot know that "This module" or a surname is the subject that the title names.
    for proposal in (proposal for proposal in proposals if proposal.defines):
        proposal.verdicts["qa_match"] = Verdict(True, 1.0, "it holds the definition")
    proposals = [proposal for proposal in proposals if not proposal.defines]
    candidates = [proposal.candidate() for proposal in proposals]
    answers = reader.answer([(c.question, c.passage) for c in candidates])
    record(proposals, "qa_match", qa_match.check(candidates, answers))
    for proposal, answer in zip(proposals, answers, strict=True):
        # Counted from the end, because a term may stand before the first sentence.
        tails = accumulate(len(s.text) + 1 for s in reversed(proposal.passage.sentences[1:]))
        left = len(proposal.passage.text) - answer.start
        proposal.key = sum(left < tail for tail in tails)


def record(proposals: Sequence[Proposal], name: str, verdicts: Sequence[Verdict]) -> None:
    for proposal, verdict in zip(proposals, verdicts, strict=True):
        proposal.verdicts[name] = verdict
        if not verdict.passed:
            proposal.drop(name, verdict.reason)


def _key_terms(paragraphs: Sequence[Paragraph]) -> frozenset[str]:
    sentences = [sentence for paragraph in paragraphs for sentence in paragraph.sentences]
    return ner.key_terms(
        paragraphs[0].title if paragraphs else "",
        [paragraph.heading for paragraph in paragraphs if paragraph.opens_section],
        [sentence.text for sentence in sentences],
        [run for s in sentences for kind, run in runs(s.blocks[0].text) if kind == "code"],
    )
