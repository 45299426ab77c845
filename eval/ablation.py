"""Build the same articles with each stage and filter switched off in turn, for `eval.sheet`."""

import argparse
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np

from autofaq.models.loader import Models
from autofaq.models.ranker import Choice, Rating
from autofaq.models.summariser import SentenceScores
from autofaq.passages import Paragraph
from autofaq.pipeline import make_faq
from autofaq.render.site import ENTRIES, entry_lines
from autofaq.settings import Settings
from autofaq_heuristics.verdict import Verdict
from eval.builds import reread

FILTERS = ("qa_match", "grammar", "wh_words", "ner")
# It enters the final score, which a 1 would lift.
USUAL_START = 0.65


def first_sentences(score: Callable, paragraphs: Sequence[Paragraph]) -> list[SentenceScores]:
    """Scores that make a passage of each paragraph's first three sentences."""
    places = (np.arange(len(paragraph.sentences)) for paragraph in paragraphs)
    rows = ([n >= 0, n == 0, USUAL_START * (n == 0), n < 3, USUAL_START * (n == 0)] for n in places)
    return [
        SentenceScores(*np.float32(row), own.meaning)
        for row, own in zip(rows, score(paragraphs), strict=True)
    ]


def level(paragraphs: Sequence[Paragraph], _: object) -> dict[Paragraph, np.ndarray]:
    return {paragraph: np.ones(len(paragraph.sentences)) for paragraph in paragraphs}


def indifferent(choices: Sequence[Choice]) -> list[list[Rating]]:
    """With equal scores, the writer's likeliest question wins, and TextRank orders the page."""
    return [[Rating(1.0, 1.0, 0.5, "") for _ in choice.questions] for choice in choices]


def lenient(batch: Sequence[object], *_: object) -> list[Verdict]:
    return [Verdict(True, 1.0, "switched off")] * len(batch)


def remembered(run: Callable, key: Callable) -> Callable:
    """`run`, which takes a batch, done once for each item."""
    results = {}

    def once(batch: Sequence, *arguments: object) -> list:
        new = [item for item in batch if key(item) not in results]
        results.update(zip(map(key, new), run(new, *arguments), strict=True))
        return [results[key(item)] for item in batch]

    return once


def switches(models: Models) -> dict[str, AbstractContextManager]:
    return {
        "default": nullcontext(),
        "no-summariser": patch.object(
            models.summariser, "score", partial(first_sentences, models.summariser.score)
        ),
        "no-textrank": patch("autofaq.pipeline.textrank", level),
        "no-ranker": patch.object(models.ranker, "rate", indifferent),
        **{f"no-{name}": patch(f"autofaq_heuristics.{name}.check", lenient) for name in FILTERS},
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m eval.ablation", description=__doc__)
    parser.add_argument("urls", nargs="+")
    parser.add_argument("--out", type=Path, required=True, help="gets a folder for each system")
    args = parser.parse_args()
    articles = list(map(reread, args.urls))
    models = Models.load(Settings())

    # Most passages come up under every switch, and these two models are the slow part.
    models.writer.ask = remembered(models.writer.ask, key=lambda passage: passage.text)
    models.ranker.rate = remembered(models.ranker.rate, key=repr)
    for name, switch in switches(models).items():
        with switch:
            faqs = [make_faq(article, Settings(), models).faq for article in articles]
        (args.out / name).mkdir(parents=True, exist_ok=True)
        (args.out / name / ENTRIES).write_text(entry_lines(faqs), encoding="utf-8")
        print(f"{name}: {sum(len(faq.entries) for faq in faqs)} entries", flush=True)


if __name__ == "__main__":
    main()
