"""Train the ranker on ratings of our own candidates."""

import random
from collections.abc import Sequence
from pathlib import Path

import torch
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from autofaq.models.convert import load_tokenizer
from autofaq.models.ranker import FAULTS, GOOD, Choice, layout
from autofaq.models.store import ROBERTA_SQUAD2
from autofaq.passages import Paragraph
from eval import labels
from eval.train import fit

EPOCHS = 3
TARGETS = r"encoder\.layer\.([3-9]|1\d)\..*\.(query|key|value|dense)"
# Naming the fault is not the job, but it shows the model what to look at.
FAULT_WEIGHT = 2.0


def train(ratings: Sequence[tuple[Paragraph, dict]], out: Path) -> None:
    source = ROBERTA_SQUAD2.download()
    tokenizer = load_tokenizer(source)
    rng = random.Random(0)
    inputs, answers, verdicts, schedule = [], [], [], []
    for epoch in range(EPOCHS):
        first = len(inputs)
        for paragraph, row in ratings:
            # The filters leave any number of a passage's questions, and other writers any order.
            count = len(row["questions"])
            count = count if rng.random() < 0.8 else rng.randint(1, count)
            texts, faults = zip(*rng.sample(row["questions"], count), strict=True)
            choice = Choice(paragraph.title, labels.passage(paragraph, row).text, texts)
            inputs.append(layout(tokenizer, choice))
            answers.append(float(row["answer"]))
            verdicts.append([[float(fault == f) for f in ("-", *FAULTS)] for fault in faults])
        lengths = [len(ids) for ids, _ in inputs[first:]]
        schedule += [[first + n for n in b] for b in fit.shuffled_batches(lengths, 2000, epoch)]

    encoder = fit.load_encoder(source)
    fit.add_lora(encoder, TARGETS, rank=16)
    width = encoder.config.hidden_size
    head = torch.nn.ModuleDict(
        {"answer": torch.nn.Linear(width, 1), "question": torch.nn.Linear(width, 1 + len(FAULTS))}
    )

    def loss(batch: list[int]) -> torch.Tensor:
        rows = fit.pooled(encoder, [inputs[n] for n in batch])
        answer = head["answer"](torch.stack([each[0] for each in rows])).float()
        question = head["question"](torch.vstack([each[1:] for each in rows])).float()
        wanted = torch.tensor([verdict for n in batch for verdict in verdicts[n]])
        return (
            0.5 * cross_entropy(answer[:, 0], torch.tensor([answers[n] for n in batch]))
            + cross_entropy(question[:, GOOD], wanted[:, GOOD])
            + FAULT_WEIGHT * cross_entropy(question[:, 1:], wanted[:, 1:])
        )

    model = torch.nn.ModuleList([encoder, head])
    fit.fit(model, schedule, loss, 1.5e-3, out.with_suffix(".checkpoint"))
    fit.save_adapter(encoder, out, head)
