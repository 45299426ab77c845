"""Train the ranker on ratings of our own candidates."""

import random
from pathlib import Path

import torch
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from autofaq.models.convert import load_tokenizer
from autofaq.models.ranker import FAULTS, FIRST_FIVE, Choice, layout
from autofaq.models.store import ROBERTA_SQUAD2
from eval import labels
from eval.labels import Rows
from eval.train import fit

TARGETS = r"encoder\.layer\.([3-9]|1\d)\..*\.(query|key|value|dense)"
# For each column of the output. Naming the fault is not the job, but it shows what to look at.
COLUMN_WEIGHTS = torch.tensor([1.0, *[0.4] * len(FAULTS), 0.3])


def train(ratings: Rows, epochs: int, rate: float, start: Path | None, out: Path) -> None:
    """From the adapter `start`, if there is one."""
    source = ROBERTA_SQUAD2.download()
    tokenizer = load_tokenizer(source)
    rng = random.Random(0)
    inputs, answers, verdicts, schedule = [], [], [], []
    for epoch in range(epochs):
        first = len(inputs)
        for paragraph, row in ratings:
            # The filters leave any number of a passage's questions, and other writers any order.
            count = len(row["questions"])
            shown = rng.sample(range(count), count if rng.random() < 0.8 else rng.randint(1, count))
            texts = [row["questions"][n][0] for n in shown]
            choice = Choice(paragraph.title, labels.passage(paragraph, row).text, texts)
            inputs.append(layout(tokenizer, choice))
            answers.append(float(row["answer"]))
            verdicts.append([_verdict(row, n) for n in shown])
        lengths = [len(ids) for ids, _ in inputs[first:]]
        schedule += [[first + n for n in b] for b in fit.shuffled_batches(lengths, 2000, epoch)]

    encoder = fit.load_encoder(source)
    fit.add_lora(encoder, TARGETS, rank=16)
    width = encoder.config.hidden_size
    head = torch.nn.ModuleDict(
        {"answer": torch.nn.Linear(width, 1), "question": torch.nn.Linear(width, FIRST_FIVE + 1)}
    )
    if start:
        fit.load_adapter(encoder, start, head)

    def loss(batch: list[int]) -> torch.Tensor:
        rows = fit.pooled(encoder, [inputs[n] for n in batch])
        answer = head["answer"](torch.stack([each[0] for each in rows])).float()
        question = head["question"](torch.vstack([each[1:] for each in rows])).float()
        wanted = torch.tensor([verdict for n in batch for verdict in verdicts[n]])
        weights = COLUMN_WEIGHTS * ~wanted.isnan()
        asking = cross_entropy(question, wanted.nan_to_num(), weights, reduction="sum")
        reading = cross_entropy(answer[:, 0], torch.tensor([answers[n] for n in batch]))
        return asking / len(wanted) + 0.6 * reading

    model = torch.nn.ModuleList([encoder, head])
    fit.fit(model, schedule, loss, rate, out.with_suffix(".checkpoint"))
    fit.save_adapter(encoder, out, head)


def _verdict(row: dict, n: int) -> list[float]:
    """Only a good question was considered for the first five, and only in the later rounds."""
    fault = row["questions"][n][1]
    is_graded = "first_five" in row and fault == "-"
    first_five = float(n in row["first_five"]) if is_graded else torch.nan
    return [*(float(fault == kind) for kind in ("-", *FAULTS)), first_five]
