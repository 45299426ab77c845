"""Train the adapters that ship in the package: `python -m eval.train --help`."""

import argparse
from pathlib import Path

from autofaq.models.store import WEIGHTS
from eval import corpus, labels
from eval.train import promise, ranker, spans, summariser, writer

STEPS = ("writer", "corrections", "summariser", "promise", "ranker", "spans")
# Each group of rounds rates the candidates of the writer that the groups before it corrected.
WRITER_ROUNDS = ((1,), (2, 3))
# The ranker ends on the candidates that are most like those of the shipped writer.
RANKER_ROUNDS, PROMISE_ROUNDS = ((1, 2), (3, 5)), (3, 5)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m eval.train", description=__doc__)
    corpus.add_arguments(parser)
    parser.add_argument("--nq", type=Path, required=True, help="folder with qed_dev.jsonl")
    parser.add_argument("--only", choices=STEPS, nargs="+", default=STEPS)
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="default: the package's weights")
    parser.add_argument(
        "--spans",
        type=int,
        default=spans.EXAMPLES,
        metavar="N",
        help="SQuAD questions for the span writer",
    )
    args = parser.parse_args()

    if "spans" in args.only:
        spans.train(args.squad, args.spans, args.out / "spans.safetensors")
    articles = list(corpus.articles(args))
    written = labels.labelled("questions.jsonl", articles)
    rated = labels.training(labels.labelled("ratings.jsonl", articles))
    adapter = args.out / "writer.safetensors"
    if "writer" in args.only:
        writer.imitate(written, args.squad, adapter)
    if "corrections" in args.only:
        for rounds in WRITER_ROUNDS:
            writer.correct(written, labels.of_rounds(rated, rounds), args.squad, adapter)
    if "summariser" in args.only:
        out = args.out / "summariser.safetensors"
        summariser.train(labels.training(written), args.squad, args.nq, out)
    if "promise" in args.only:
        promise.train(labels.of_rounds(rated, PROMISE_ROUNDS), args.out / "summariser.safetensors")
    if "ranker" in args.only:
        early, late = (labels.of_rounds(rated, rounds) for rounds in RANKER_ROUNDS)
        out = args.out / "ranker.safetensors"
        ranker.train(early, epochs=3, rate=1.5e-3, start=None, out=out)
        ranker.train(late, epochs=1, rate=8e-4, start=out, out=out)


if __name__ == "__main__":
    main()
