"""The summariser against taking a paragraph's first sentences, on text that it never saw."""

import argparse

import numpy as np
import pandas as pd

from autofaq.models.store import MINILM, WEIGHTS, converted
from autofaq.models.summariser import Summariser
from autofaq.summarise import summarise
from eval import asked, corpus, labels

LEADS = (1, 2, 3, 4)


def overlap(start: int, stop: int, entries: list[list]) -> float:
    """The best F1, over sentences, between a passage and a paragraph's labelled answers."""
    shared = ((max(0, min(stop, b) - max(start, a)), b - a) for a, b, _ in entries)
    return max((2 * both / (length + stop - start) for both, length in shared), default=0.0)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m eval.summariser", description=__doc__)
    corpus.add_arguments(parser)
    args = parser.parse_args()
    model = Summariser(converted(MINILM, WEIGHTS / "summariser.safetensors"))

    dev = asked.squad(args.squad / "dev.jsonl.gz")
    scores = model.score([paragraph for paragraph, _ in dev])
    picks = [int(s.asked.argmax()) in row["asked"] for s, (_, row) in zip(scores, dev, strict=True)]
    first = np.mean([0 in row["asked"] for _, row in dev])
    print(f"SQuAD dev, {len(dev)} paragraphs: people asked about the sentence")
    print(f"that the summariser puts first in {np.mean(picks):.1%}, the first one in {first:.1%}.")

    written = labels.labelled("questions.jsonl", corpus.articles(args))
    rows = {paragraph: row for paragraph, row in written if labels.held_out(paragraph)}
    found = summarise(
        list(rows), [paragraph.sentences for paragraph in rows], model.score(list(rows))
    )
    # A long article's shortlist holds about one passage for every two paragraphs.
    best = sorted(found, key=lambda summary: -summary.score)[: len(rows) // 2]
    systems = {"summariser": [(s.passage.paragraph, s.passage.start, s.passage.stop) for s in best]}
    systems |= {f"first {n}": [(p, 0, min(n, len(p.sentences))) for p in rows] for n in LEADS}
    table = {
        name: {
            "passages": len(passages),
            "opening stands alone": np.mean([a in rows[p]["openers"] for p, a, _ in passages]),
            "answer F1": np.mean([overlap(a, b, rows[p]["entries"]) for p, a, b in passages]),
        }
        for name, passages in systems.items()
    }
    print(pd.DataFrame(table).T.round(3).to_string())


if __name__ == "__main__":
    main()
