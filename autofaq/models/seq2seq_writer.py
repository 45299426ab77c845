"""A question writer that runs any Hugging Face seq2seq model on transformers."""

import sys
from collections.abc import Sequence

from autofaq.errors import AutoFaqError
from autofaq.models.replies import questions_in
from autofaq.models.store import first_cause
from autofaq.models.writer import Draft
from autofaq.passages import Passage

BATCH = 8
MAX_PROMPT_TOKENS = 512
MAX_QUESTION_TOKENS = 48


class Seq2SeqWriter:
    def __init__(self, name: str) -> None:
        try:
            import torch  # noqa: F401  Without it, transformers imports but loads no model.
            import transformers
        except ImportError as error:
            raise AutoFaqError(
                "A writer without an endpoint needs transformers: add AutoFAQ's transformers extra."
            ) from error
        # Its remarks are for developers, and cron would mail them every night.
        transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        if not sys.stderr.isatty():
            transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        try:
            # Left unset, trust_remote_code asks on the terminal.
            config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
        except Exception as error:  # The hub passes on whatever its HTTP client raises.
            raise AutoFaqError(
                f"The writer {name} is not a model that transformers can find and read "
                f"({first_cause(error)})."
            ) from error
        if type(config) not in transformers.MODEL_FOR_SEQ_TO_SEQ_CAUSAL_LM_MAPPING:
            raise AutoFaqError(
                f"The writer {name} is a {config.model_type} model, not a seq2seq one; "
                "serve a chat model and give its address with --endpoint."
            )
        try:
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(
                name, trust_remote_code=False
            )
            self._model = transformers.AutoModelForSeq2SeqLM.from_pretrained(
                name, trust_remote_code=False, dtype="float32"
            )
        except Exception as error:  # Each file format has errors of its own.
            raise AutoFaqError(
                f"The writer {name} could not be loaded ({first_cause(error)})."
            ) from error

    def ask(self, passages: Sequence[Passage], count: int) -> list[list[Draft]]:
        batches = (passages[start : start + BATCH] for start in range(0, len(passages), BATCH))
        return [drafts for batch in batches for drafts in self._write(batch, count)]

    def _write(self, passages: Sequence[Passage], count: int) -> list[list[Draft]]:
        prompts = [f"Generate a question about {p.paragraph.title}: {p.text}" for p in passages]
        inputs = self._tokenizer(
            prompts,
            padding=True,
            truncation=True,
            max_length=MAX_PROMPT_TOKENS,
            return_token_type_ids=False,
            return_tensors="pt",
        )
        tokens = self._model.generate(
            **inputs,
            do_sample=False,
            num_beams=count,
            num_return_sequences=count,
            min_length=0,  # A summariser's own minimum is longer than a question.
            max_new_tokens=MAX_QUESTION_TOKENS,
        )
        beams = self._tokenizer.batch_decode(tokens, skip_special_tokens=True)
        replies = ("\n".join(beams[start : start + count]) for start in range(0, len(beams), count))
        return [[Draft(question) for question in questions_in(reply)[:count]] for reply in replies]
