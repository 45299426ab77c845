"""Train the summariser on the sentences that people asked about, and on our own labels."""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from autofaq.models.convert import load_tokenizer
from autofaq.models.store import MINILM
from autofaq.models.summariser import context, layout
from autofaq.passages import Paragraph
from eval import asked
from eval.train import fit

EPOCHS = 2
SQUAD_PARAGRAPHS = 2000
ASKED, OPENS, STARTS, CONTINUES = range(4)


def targets(paragraph: Paragraph, row: dict) -> np.ndarray:
    """A row for each sentence and a column for each score, with NaN where there is no label."""
    wanted = np.full((len(paragraph.sentences), 4), np.nan, np.float32)
    for column, field in ((ASKED, "asked"), (OPENS, "openers")):
        if field in row:
            wanted[:, column] = [n in row[field] for n in range(len(wanted))]
    if "entries" in row:
        wanted[:, STARTS] = 0
        for start, stop, _ in row["entries"]:
            wanted[start, STARTS] = 1
            wanted[start + 1 : stop, CONTINUES] = 1
            wanted[stop : stop + 1, CONTINUES] = 0
    return wanted


def train(labels: Sequence[tuple[Paragraph, dict]], squad: Path, nq: Path, out: Path) -> None:
    people = random.Random(0).sample(asked.squad(squad / "train.jsonl.gz"), SQUAD_PARAGRAPHS)
    examples = [*labels, *people, *asked.natural_questions(nq)]
    source = MINILM.download()
    tokenizer = load_tokenizer(source)
    inputs = [layout(tokenizer, paragraph) for paragraph, _ in examples]

    encoder = fit.load_encoder(source)
    fit.add_lora(encoder, r"encoder\..*\.(query|key|value|dense)", rank=16)
    width = encoder.config.hidden_size * 4 + 5
    head = torch.nn.Sequential(torch.nn.Linear(width, 96), torch.nn.ReLU(), torch.nn.Linear(96, 4))

    def loss(batch: list[int]) -> torch.Tensor:
        features = []
        for n, vectors in zip(batch, fit.pooled(encoder, [inputs[n] for n in batch]), strict=True):
            views, places = map(torch.from_numpy, context(examples[n][0]))
            features.append(torch.hstack([*(views @ vectors), places]))
        logits = head(torch.vstack(features)).float()
        wanted = torch.from_numpy(np.vstack([targets(*examples[n]) for n in batch]))
        known = ~wanted.isnan()
        return torch.nn.functional.binary_cross_entropy_with_logits(logits[known], wanted[known])

    lengths = [len(ids) for ids, _ in inputs]
    schedule = [b for epoch in range(EPOCHS) for b in fit.shuffled_batches(lengths, 2000, epoch)]
    model = torch.nn.ModuleList([encoder, head])
    fit.fit(model, schedule, loss, 1.5e-3, out.with_suffix(".checkpoint"))
    fit.save_adapter(encoder, out, head)
