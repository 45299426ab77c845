"""Train the adapters that ship in the package: `python -m eval.train --help`."""

import argparse
from pathlib import Path

from autofaq.models.store import WEIGHTS
from eval import corpus, labels
from eval.train import ranker, summariser, writer

MODELS = ("writer", "summariser", "ranker")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m eval.train", description=__doc__)
    corpus.add_arguments(parser)
    parser.add_argument("--nq", type=Path, required=True, help="folder with qed_dev.jsonl")
    parser.add_argument("--only", choices=MODELS, nargs="+", default=MODELS)
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="default: the package's weights")
    args = parser.parse_args()

    articles = list(corpus.articles(args))
    written = labels.labelled("questions.jsonl", articles)
    if "writer" in args.only:
        writer.train(written, args.squad, args.out / "writer.safetensors")
    if "summariser" in args.only:
        kept = [pair for pair in written if not labels.held_out(pair[0])]
        summariser.train(kept, args.squad, args.nq, args.out / "summariser.safetensors")
    if "ranker" in args.only:
        rated = labels.labelled("ratings.jsonl", articles)
        kept = [pair for pair in rated if not labels.held_out(pair[0])]
        ranker.train(kept, args.out / "ranker.safetensors")


if __name__ == "__main__":
    main()
