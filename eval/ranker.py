"""Fit and measure the final score, and the prominence that orders a page.

One round of ratings, of the shipped writer's candidates, is kept from all training for this.
"""

import argparse
from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.optimize import minimize

from autofaq import rank
from autofaq.models.ranker import Choice, Ranker, Rating
from autofaq.models.store import ROBERTA_SQUAD2, WEIGHTS, converted
from autofaq.passages import paragraphs
from autofaq.prominence import Prominence
from autofaq_crawler.article import Article
from eval import corpus, labels
from eval.filters import auc
from eval.labels import Rows

HELD_ROUND = 4
SIGNALS = ["answer", "question", "writer", "summary"]


def logistic(evidence: np.ndarray, good: np.ndarray) -> np.ndarray:
    """The weights of a logistic regression, with the bias last."""

    def loss(weights: np.ndarray) -> float:
        logits = evidence @ weights[:-1] + weights[-1]
        return np.logaddexp(0, np.where(good, -logits, logits)).sum()

    return minimize(loss, np.zeros(evidence.shape[1] + 1)).x


def rate(held: Rows) -> list[list[Rating]]:
    choices = [
        Choice(p.title, labels.passage(p, row).text, [text for text, _ in row["questions"]])
        for p, row in held
    ]
    return Ranker(converted(ROBERTA_SQUAD2, WEIGHTS / "ranker.safetensors")).rate(choices)


def report_score(held: Rows, ratings: Sequence[list[Rating]]) -> None:
    rows = []
    for n, (_, row) in enumerate(held):
        for rating, (_, fault), writer in zip(
            ratings[n], row["questions"], row["writer"], strict=True
        ):
            scores = {"answer": rating.answer, "question": rating.question}
            scores |= {"summary": row["summary"]} | ({} if writer is None else {"writer": writer})
            good = row["answer"] and fault == "-"
            rows.append((n, good, rank.chance(scores), *rank.evidence(scores)))
    table = pd.DataFrame(rows, columns=["passage", "good", "score", *SIGNALS])

    print(f"{len(held)} passages, {len(table)} candidates, {table.good.mean():.0%} publishable")
    print("Fitted weights and bias:", logistic(table[SIGNALS].values, table.good.values).round(2))
    for name in (*SIGNALS, "score"):
        print(f"AUC of {name}: {auc(table[name], table.good):.2f}")
    best = table.loc[table.groupby("passage").score.idxmax()]
    for threshold in (0, 0.4, 0.5, 0.6, 0.7, 0.8):
        kept = best[best.score >= threshold]
        share = len(kept) / len(best)
        print(f"From {threshold}: {share:.0%} of passages, {kept.good.mean():.0%} publishable")


def report_prominence(
    held: Rows, ratings: Sequence[list[Rating]], articles: Sequence[Article]
) -> None:
    titles = {paragraph.title for paragraph, _ in held}
    judges = {a.title: Prominence(paragraphs(a)) for a in articles if a.title in titles}
    rows = []
    for (paragraph, row), rated in zip(held, ratings, strict=True):
        judge, passage = judges[paragraph.title], labels.passage(paragraph, row)
        for n, (question, fault) in enumerate(row["questions"]):
            if row["answer"] and fault == "-":
                entry = question, passage, row["textrank"], rated[n].first_five
                rows.append((n in row["first_five"], judge.chance(*entry), *judge.evidence(*entry)))
    table = pd.DataFrame(rows).astype(float)
    first = table[0] == 1
    print(f"{len(table)} publishable candidates, {first.mean():.0%} fit for the first five")
    print("Fitted weights and bias:", logistic(table.values[:, 2:], first.values).round(2))
    print(f"AUC of TextRank: {auc(table[2], first):.2f}; of prominence: {auc(table[1], first):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m eval.ranker", description=__doc__)
    corpus.add_arguments(parser)
    articles = list(corpus.articles(parser.parse_args()))
    held = labels.of_rounds(labels.labelled("ratings.jsonl", articles), (HELD_ROUND,))
    ratings = rate(held)
    report_score(held, ratings)
    report_prominence(held, ratings, articles)


if __name__ == "__main__":
    main()
