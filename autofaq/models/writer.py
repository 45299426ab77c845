"""The question writer: flan-t5 with our adapter. Training builds its prompts here too."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import ctranslate2
from anyascii import anyascii
from tokenizers import Tokenizer

from autofaq.models.hardware import Hardware
from autofaq.models.store import FLAN_T5, WEIGHTS, converted
from autofaq.passages import Passage

MAX_PROMPT_TOKENS = 256
MAX_QUESTION_TOKENS = 36
# Among rated candidates, a third and a fourth gave no better entries.
FAQ_BEAMS = 2


@dataclass(frozen=True)
class Draft:
    """A question as written and, if known, its mean log-probability per token."""

    text: str
    confidence: float | None = None


class QuestionWriter(Protocol):
    def ask(self, passages: Sequence[Passage], count: int) -> list[list[Draft]]:
        """Up to `count` FAQ questions for each passage, best first."""


def faq_prompt(passage: Passage) -> str:
    title, heading = passage.paragraph.title, passage.paragraph.heading
    section = f" Section: {heading}." if heading else ""
    return spellable(f"FAQ question. Article: {title}.{section} Answer: {passage.text}")


def span_prompt(sentence: str, start: int, end: int) -> str:
    span = sentence[start:end]
    return spellable(f"Ask for: {span}. Text: {sentence[:start]}* {span} *{sentence[end:]}")


def spellable(text: str) -> str:
    """`text` in the characters that T5 has. Names get their accents back from the source."""
    return re.sub(r"[<{}\\^~`]", " ", anyascii(text))


class Writer:
    def __init__(self, folder: Path, hardware: Hardware | None = None) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.enable_truncation(MAX_PROMPT_TOKENS)
        self._model = ctranslate2.Translator(
            str(folder), **(hardware or Hardware.choose()).options()
        )

    def ask(self, passages: Sequence[Passage], count: int) -> list[list[Draft]]:
        return self.write([faq_prompt(passage) for passage in passages], min(count, FAQ_BEAMS))

    def write(self, prompts: Sequence[str], count: int) -> list[list[Draft]]:
        """The `count` likeliest questions for each prompt, best first."""
        results = self._model.translate_batch(
            [encoding.tokens for encoding in self._tokenizer.encode_batch(list(prompts))],
            max_batch_size=8 if count > 1 else 32,
            beam_size=count,
            num_hypotheses=count,
            max_decoding_length=MAX_QUESTION_TOKENS,
            return_scores=True,
            disable_unk=True,
        )
        return [
            [
                Draft("".join(tokens).replace("▁", " ").strip(), score)
                for tokens, score in zip(result.hypotheses, result.scores, strict=True)
            ]
            for result in results
        ]


def load_span_writer(hardware: Hardware | None = None) -> Writer:
    """The writer for `span_prompt`, which has an adapter of its own."""
    return Writer(converted(FLAN_T5, WEIGHTS / "spans.safetensors"), hardware)
