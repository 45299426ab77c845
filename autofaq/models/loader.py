"""Every model that a run needs, loaded once."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Self

from spacy.language import Language
from spacy.tokens import Doc

from autofaq.errors import AutoFaqError
from autofaq.models.chat import Chat
from autofaq.models.chat_writer import ChatWriter
from autofaq.models.embedder import Embedder
from autofaq.models.hardware import Hardware
from autofaq.models.parser import load_parser
from autofaq.models.ranker import Ranker
from autofaq.models.reader import Reader
from autofaq.models.seq2seq_writer import Seq2SeqWriter
from autofaq.models.store import FLAN_T5, MINILM, ROBERTA_SQUAD2, WEIGHTS, converted
from autofaq.models.summariser import Summariser
from autofaq.models.writer import QuestionWriter, Writer, load_span_writer
from autofaq.settings import Settings
from autofaq_heuristics import grammar
from autofaq_heuristics.languagetool import GrammarUnavailable, LanguageTool
from autofaq_heuristics.verdict import Verdict


@dataclass(frozen=True)
class Models:
    nlp: Language
    summariser: Summariser
    embedder: Embedder
    writer: QuestionWriter
    reader: Reader
    ranker: Ranker
    languagetool: LanguageTool | None = None

    @classmethod
    def load(cls, settings: Settings, threads: int | None = None) -> Self:
        """Downloads and converts, on first use, whatever the cache lacks."""
        with _grammar_errors():
            server = None if settings.languagetool == "local" else settings.languagetool
            languagetool = LanguageTool(server) if settings.languagetool else None
        hardware = Hardware.choose(settings.device, threads)
        return cls(
            writer=load_writer(settings, hardware),
            summariser=Summariser(converted(MINILM, WEIGHTS / "summariser.safetensors"), hardware),
            embedder=Embedder(converted(MINILM), hardware),
            reader=Reader(converted(ROBERTA_SQUAD2), hardware),
            ranker=Ranker(converted(ROBERTA_SQUAD2, WEIGHTS / "ranker.safetensors"), hardware),
            nlp=load_parser(),
            languagetool=languagetool,
        )

    def check_grammar(self, questions: Sequence[Doc]) -> list[Verdict]:
        if not self.languagetool:
            return grammar.check(questions)
        with _grammar_errors():
            return self.languagetool.check([question.text for question in questions])

    def close(self) -> None:
        if self.languagetool:
            self.languagetool.close()


def load_writer(settings: Settings, hardware: Hardware | None = None) -> QuestionWriter:
    if settings.recipe == "paper":
        return load_span_writer(hardware)
    if not settings.writer:
        return Writer(converted(FLAN_T5, WEIGHTS / "writer.safetensors"), hardware)
    if settings.endpoint:
        return ChatWriter(Chat(settings.endpoint, settings.writer))
    return Seq2SeqWriter(settings.writer)


@contextmanager
def _grammar_errors() -> Iterator[None]:
    try:
        yield
    except GrammarUnavailable as error:
        raise AutoFaqError(str(error)) from error
