"""The models that a quiz needs."""

from functools import cached_property

from autofaq.models.embedder import Embedder
from autofaq.models.entailment import Entailment
from autofaq.models.hardware import Hardware
from autofaq.models.parser import load_parser
from autofaq.models.store import MINILM, NLI_MINILM, WEIGHTS, converted
from autofaq.models.summariser import Summariser
from autofaq.models.writer import Writer, load_span_writer
from autofaq.settings import Device


class QuizModels:
    def __init__(self, device: Device = "auto") -> None:
        self._hardware = hardware = Hardware.choose(device)
        self.nlp = load_parser()
        self.summariser = Summariser(
            converted(MINILM, WEIGHTS / "summariser.safetensors"), hardware
        )
        self.embedder = Embedder(converted(MINILM), hardware)
        self.entailment = Entailment(converted(NLI_MINILM), hardware)

    # Only a question for a year needs it.
    @cached_property
    def writer(self) -> Writer:
        return load_span_writer(self._hardware)
