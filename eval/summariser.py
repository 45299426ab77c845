"""The summariser against taking a paragraph's first sentences, on text that it never saw."""

import argparse

import numpy as np
import pandas as pd

from autofaq.models.store import MINILM, WEIGHTS, converted
from autofaq.models.summariser import Summariser
from autofaq.summarise import summarise
from eval import asked, corpus, labels
from eval.filters import auc
from eval.labels import Rows
from eval.ranker import HELD_ROUND

LEADS = (1, 2, 3, 4)


def overlap(start: int, stop: int, entries: list[list]) -> float:
    """The best F1, over sentences, between a passage and a paragraph's labelled answers."""
    shared = ((max(0, min(stop, b) - max(start, a)), b - a) for a, b, _ in entries)
    return max((2 * both / (length + stop - start) for both, length in shared), default=0.0)


def report_promise(rated: Rows, model: Summariser) -> None:
    scores = model.score([labels.as_read(*each) for each in rated])
    table = pd.DataFrame(
        {"good": labels.went_well(row), "starts": s.starts[n], "promise": s.promise[n]}
        for s, (_, row) in zip(scores, rated, strict=True)
        for n in [row["start"]]
    )
    print(f"{len(table)} rated passages, of which {table.good.mean():.0%} went well")
    for name in ("starts", "promise"):
        best = table.nlargest(len(table) // 2, name).good.mean()
        print(f"By {name}: AUC {auc(table[name], table.good):.2f}; {best:.0%} of the better half")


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

    articles = list(corpus.articles(args))
    rated = labels.labelled("ratings.jsonl", articles)
    report_promise(labels.of_rounds(rated, (HELD_ROUND,)), model)

    written = labels.labelled("questions.jsonl", articles)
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
