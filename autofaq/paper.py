"""`--recipe paper`: our stages with the settings of Chandra, Kalavakolanu and Fekadu."""

from collections.abc import Sequence
from dataclasses import replace

from spacy.tokens import Doc, Span

from autofaq import filters, spelling
from autofaq.duplicates import Page
from autofaq.models.loader import Models
from autofaq.models.writer import Writer, span_prompt
from autofaq.passages import Paragraph, Passage, readable
from autofaq.proposal import Proposal, alive
from autofaq.textrank import textrank
from autofaq.timing import Stopwatch
from autofaq_heuristics import ner, qa_match, wh_words

TOP_SENTENCES = 100
QUESTIONS_PER_SENTENCE = 2
SUMMARY_SENTENCES = 3


def recipe(
    text: Sequence[Paragraph], questions: int, models: Models, watch: Stopwatch
) -> tuple[list[Proposal], list[Proposal]]:
    """Every candidate, and the chosen ones in order."""
    with watch("summarise"):
        summaries = _summarise(text, models)
    with watch("textrank"):
        texts = [sentence.text for paragraph in summaries for sentence in paragraph.sentences]
        ranks = textrank(summaries, models.embedder.embed(texts))
        sentences = [(p, n) for p in summaries for n in range(len(p.sentences))]
        top = sorted(sentences, key=lambda at: -ranks[at[0]][at[1]])[:TOP_SENTENCES]
    with watch("generate"):
        proposals = _generate([(p, n, float(ranks[p][n])) for p, n in top], models)
    with watch("filter"):
        _filter(proposals, models)
    with watch("rank"):
        page = Page(alive(proposals), models.embedder)
        for proposal in sorted(alive(proposals), key=lambda p: -p.score):
            if len(page.entries) == questions:
                proposal.drop("page_full", f"the page already has {questions} entries")
            else:
                page.add(proposal, [proposal.passage.text])
    return proposals, page.entries


def _summarise(text: Sequence[Paragraph], models: Models) -> list[Paragraph]:
    """Each paragraph cut to the sentences that people are likeliest to ask about."""
    summaries = []
    for paragraph, scores in zip(text, models.summariser.score(text), strict=True):
        whole = [n for n, sentence in enumerate(paragraph.sentences) if sentence.finished]
        best = sorted(sorted(whole, key=lambda n: -scores.asked[n])[:SUMMARY_SENTENCES])
        summaries.append(replace(paragraph, sentences=tuple(paragraph.sentences[n] for n in best)))
    return summaries


def _generate(top: Sequence[tuple[Paragraph, int, float]], models: Models) -> list[Proposal]:
    assert isinstance(models.writer, Writer), "Settings allows no other writer with this recipe"
    parses = models.nlp.pipe(paragraph.sentences[n].text for paragraph, n, _ in top)
    asked = [(at, span) for at, parse in zip(top, parses, strict=True) for span in _spans(parse)]
    prompts = [span_prompt(span.doc.text, span.start_char, span.end_char) for _, span in asked]
    proposals = []
    for ((paragraph, n, rank), span), drafts in zip(
        asked, models.writer.write(prompts, 1), strict=True
    ):
        passage = Passage(paragraph, 0, len(paragraph.sentences))
        question = spelling.restore(drafts[0].text, passage)
        proposals.append(Proposal(question, passage, {"textrank": rank}, n, span.text))
    return proposals


def _spans(sentence: Doc) -> list[Span]:
    """What to ask for: named entities first, then the longest noun phrases."""
    phrases = [chunk for chunk in sentence.noun_chunks if chunk.root.pos_ != "PRON"]
    spans: list[Span] = []
    for span in [*sentence.ents, *sorted(phrases, key=len, reverse=True)]:
        if all(span.end <= other.start or span.start >= other.end for other in spans):
            spans.append(span)
    return spans[:QUESTIONS_PER_SENTENCE]


def _filter(proposals: Sequence[Proposal], models: Models) -> None:
    candidates = [proposal.candidate() for proposal in proposals]
    answers = models.reader.answer([(c.question, c.passage) for c in candidates])
    filters.record(proposals, "qa_match", qa_match.check(candidates, answers))

    parses = list(models.nlp.pipe(readable(proposal.question) for proposal in proposals))
    checks = models.check_grammar(parses), wh_words.check(parses, strict=True), ner.check(parses)
    for proposal, *verdicts in zip(proposals, *checks, strict=True):
        optional = dict(zip(("grammar", "wh_words", "ner"), verdicts, strict=True))
        proposal.verdicts |= optional
        failed = [name for name, verdict in optional.items() if not verdict.passed]
        if len(failed) >= 2:
            proposal.drop(failed[0], " and ".join(optional[name].reason for name in failed))
        # Any question with a named entity comes before any without.
        proposal.score = (optional["ner"].passed + proposal.scores["textrank"]) / 2
