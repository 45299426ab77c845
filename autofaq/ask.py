"""`autofaq ask`: the question for a span of a text, or for each of its phrases and clauses."""

import re
from collections.abc import Sequence

from spacy.tokens import Doc, Span, Token

from autofaq import sentences, spelling
from autofaq.errors import AutoFaqError, UsageError
from autofaq.models.hardware import Hardware
from autofaq.models.parser import load_parser
from autofaq.models.reader import Reader
from autofaq.models.store import ROBERTA_SQUAD2, converted
from autofaq.models.writer import load_span_writer, span_prompt
from autofaq.passages import Paragraph, Passage, Sentence
from autofaq.settings import Device
from autofaq.words import share
from autofaq_crawler.article import Block, Section
from autofaq_crawler.markup import clean, plain

BEAMS = 4
MAX_CHARACTERS = 5000
# The prompt holds the sentence and the span, and must not be cut short.
MAX_SENTENCE_CHARACTERS = 500

_NOUNS = {
    "nsubj",
    "nsubjpass",
    "dobj",
    "dative",
    "attr",
    "pobj",
    "appos",
    "oprd",
    "npadvmod",
    "conj",
}
_CLAUSES = {"advcl", "ccomp", "xcomp", "csubj", "csubjpass", "pcomp", "relcl", "acl"}

# A sentence, and where the answer starts and ends in it.
Place = tuple[str, int, int]


def ask(text: str, answer: str | None = None, device: Device = "auto") -> list[tuple[str, str]]:
    """Each question with its answer, in the order of the text."""
    text = _tidy(text)
    if len(text) > MAX_CHARACTERS:
        raise UsageError(f"The text has over {MAX_CHARACTERS:,} characters; give it in parts.")
    parts = sentences.split(text)
    if any(len(part) > MAX_SENTENCE_CHARACTERS for part in parts):
        raise UsageError(f"A sentence has over {MAX_SENTENCE_CHARACTERS} characters; shorten it.")
    if answer:
        places = [_find(_tidy(answer), parts)]
    else:
        parses = load_parser().pipe(parts)
        places = [(p.text, s.start_char, s.end_char) for p in parses for s in phrases(p)]
    if not places:
        raise AutoFaqError(
            "The text has no noun phrase, prepositional phrase or clause to ask for."
        )

    hardware = Hardware.choose(device)
    written = load_span_writer(hardware).write([span_prompt(*place) for place in places], BEAMS)
    reader = Reader(converted(ROBERTA_SQUAD2), hardware)
    return [
        (
            _best([draft.text for draft in drafts], sentence, sentence[start:end], reader),
            sentence[start:end],
        )
        for (sentence, start, end), drafts in zip(places, written, strict=True)
    ]


def phrases(parse: Doc) -> list[Span]:
    """The noun phrases, prepositional phrases and subordinate clauses, outer before inner."""
    found = {(span.start, -span.end): span for span in map(_phrase, parse) if span}
    return [found[place] for place in sorted(found)]


def _phrase(head: Token) -> Span | None:
    noun = head.dep_ in _NOUNS and head.pos_ in ("NOUN", "PROPN", "NUM")
    preposition = head.dep_ in ("prep", "agent") and head.n_rights > 0
    if not (noun or preposition or head.dep_ in _CLAUSES):
        return None
    # A noun's phrase stops before an aside, which is asked for on its own.
    asides = (
        t.left_edge.i for t in head.rights if noun and t.text in (",", "(") and not head.conjuncts
    )
    span = head.doc[head.left_edge.i : min(asides, default=head.right_edge.i + 1)]
    while span and span[-1].text in ",.;:—":
        span = span[:-1]
    while span and span[0].text in ",.;:—":
        span = span[1:]
    return span or None


def _tidy(text: str) -> str:
    return " ".join(clean(text).encode(errors="replace").decode().split())


def _find(answer: str, parts: Sequence[str]) -> Place:
    """The first place that has `answer` as whole words, in its own case if any does."""
    for flags in (re.NOFLAG, re.IGNORECASE):
        for part in parts if answer else ():
            if match := re.search(rf"(?<!\w){re.escape(answer)}(?!\w)", part, flags):
                return part, *match.span()
    raise UsageError(f"The answer “{answer}” is not whole words of one sentence of the text.")


def _best(questions: Sequence[str], sentence: str, answer: str, reader: Reader) -> str:
    """The likeliest question that leads the reader back to `answer`, or else the likeliest."""

    def leads_back(question: str) -> bool:
        [found] = reader.answer([(question, sentence)])
        same = min(share(answer, found.text), share(found.text, answer)) >= 0.6
        return found.margin > 0 and same and share(answer, question) < 1

    block = Block("paragraph", sentence)
    paragraph = Paragraph("", Section("", "", 1, (block,)), (Sentence((block,)),), True)
    question = next(filter(leads_back, questions), questions[0])
    return plain(spelling.restore(question, Passage(paragraph, 0, 1)))
