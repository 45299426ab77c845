"""Train the question writer: FAQ questions from our labels, and span questions from SQuAD."""

import random
from collections.abc import Sequence
from pathlib import Path

import torch
from transformers import T5ForConditionalGeneration

from autofaq.models.convert import load_tokenizer
from autofaq.models.store import FLAN_T5
from autofaq.models.writer import MAX_PROMPT_TOKENS, faq_prompt, span_prompt, spellable
from autofaq.passages import Paragraph, Passage
from eval import corpus
from eval.train import fit

EPOCHS = 2
SQUAD_EXAMPLES = 3000
# Leaving the lowest encoder blocks alone saves their backward pass.
TARGETS = r"(encoder\.block\.([4-9]|1\d)|decoder\.block\.\d+)\..*\.(q|v|o|wo)"


def train(labels: Sequence[tuple[Paragraph, dict]], squad: Path, out: Path) -> None:
    faq = [
        (faq_prompt(Passage(p, start, stop)), question)
        for p, row in labels
        for start, stop, question in row["entries"]
    ]
    rows = [row for row in corpus.rows(squad / "train.jsonl.gz") if row["answer_unique"]]
    spans = []
    for row in random.Random(0).sample(rows, SQUAD_EXAMPLES):
        start = row["answer_start"] - row["sentence_start"]
        prompt = span_prompt(row["sentence"], start, start + len(row["answer"]))
        spans.append((prompt, row["question"].strip()))

    source = FLAN_T5.download()
    tokenizer = load_tokenizer(source)
    tokenizer.enable_truncation(MAX_PROMPT_TOKENS)
    inputs = [tokenizer.encode(prompt).ids for prompt, _ in faq + spans]
    targets = [tokenizer.encode(spellable(question)).ids for _, question in faq + spans]

    # Each span question is seen once, so the epochs share them out.
    schedule = []
    for epoch in range(EPOCHS):
        chosen = [*range(len(faq)), *range(len(faq) + epoch, len(inputs), EPOCHS)]
        lengths = [len(inputs[n]) + len(targets[n]) for n in chosen]
        schedule += [[chosen[n] for n in b] for b in fit.shuffled_batches(lengths, 1600, epoch)]

    # The same function as T5's own GELU, in one fast kernel.
    model = T5ForConditionalGeneration.from_pretrained(
        source, dropout_rate=0.0, dense_act_fn="gelu_pytorch_tanh", attn_implementation="eager"
    )
    fit.add_lora(model, TARGETS, rank=16)

    def loss(batch: list[int]) -> torch.Tensor:
        ids = fit.padded([inputs[n] for n in batch], 0)
        wanted = fit.padded([targets[n] for n in batch], -100)
        return model(input_ids=ids, attention_mask=ids != 0, labels=wanted, use_cache=False).loss

    print(f"writer: {len(faq)} FAQ questions, {len(spans)} span questions", flush=True)
    fit.fit(model, schedule, loss, 1.2e-3, out.with_suffix(".checkpoint"))
    fit.save_adapter(model, out)
