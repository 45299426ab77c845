"""Fit and measure the final score on ratings of articles that no small model was trained on."""

import argparse

import numpy as np
import pandas as pd
from scipy.optimize import minimize

from autofaq import rank
from autofaq.models.ranker import Choice, Ranker
from autofaq.models.store import ROBERTA_SQUAD2, WEIGHTS, converted
from eval import corpus, labels
from eval.filters import auc

SIGNALS = ["ranker", "writer"]


def logistic(evidence: np.ndarray, good: np.ndarray) -> np.ndarray:
    """The weights of a logistic regression, with the bias last."""

    def loss(weights: np.ndarray) -> float:
        logits = evidence @ weights[:-1] + weights[-1]
        return np.logaddexp(0, np.where(good, -logits, logits)).sum()

    return minimize(loss, np.zeros(evidence.shape[1] + 1)).x


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m eval.ranker", description=__doc__)
    corpus.add_arguments(parser)
    rated = labels.labelled("ratings.jsonl", corpus.articles(parser.parse_args()))
    # Only the second round's candidates, and their scores, come from the shipped writer.
    held = [(p, row) for p, row in rated if labels.held_out(p) and row["round"] == 2]
    choices = [
        Choice(p.title, labels.passage(p, row).text, [text for text, _ in row["questions"]])
        for p, row in held
    ]
    ratings = Ranker(converted(ROBERTA_SQUAD2, WEIGHTS / "ranker.safetensors")).rate(choices)
    rows = []
    for n, (_, row) in enumerate(held):
        for rating, (_, fault), writer in zip(
            ratings[n], row["questions"], row["writer"], strict=True
        ):
            scores = {} if writer is None else {"writer": writer}
            good = row["answer"] and fault == "-"
            rows.append((n, good, rank.chance(rating, scores), *rank.evidence(rating, scores)))
    table = pd.DataFrame(rows, columns=["passage", "good", "score", *SIGNALS])

    print(f"{len(held)} passages, {len(table)} candidates, {table.good.mean():.0%} publishable")
    print("Fitted weights and bias:", logistic(table[SIGNALS].values, table.good.values).round(2))
    for name in (*SIGNALS, "score"):
        print(f"AUC of {name}: {auc(table[name], table.good):.2f}")
    best = table.loc[table.groupby("passage").score.idxmax()]
    for threshold in (0, 0.3, 0.4, 0.5, 0.6, 0.7):
        kept = best[best.score >= threshold]
        share = len(kept) / len(best)
        print(f"From {threshold}: {share:.0%} of passages, {kept.good.mean():.0%} publishable")


if __name__ == "__main__":
    main()
