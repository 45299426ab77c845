"""How well the ranker predicts our ratings of articles that it never saw, by threshold."""

import argparse

import pandas as pd

from autofaq.models.ranker import Choice, Ranker
from autofaq.models.store import ROBERTA_SQUAD2, WEIGHTS, converted
from eval import corpus, labels
from eval.filters import auc


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m eval.ranker", description=__doc__)
    corpus.add_arguments(parser)
    rated = labels.labelled("ratings.jsonl", corpus.articles(parser.parse_args()))
    held = [(paragraph, row) for paragraph, row in rated if labels.held_out(paragraph)]
    choices = [
        Choice(p.title, labels.passage(p, row).text, [text for text, _ in row["questions"]])
        for p, row in held
    ]
    ratings = Ranker(converted(ROBERTA_SQUAD2, WEIGHTS / "ranker.safetensors")).rate(choices)
    table = pd.DataFrame(
        {"passage": n, "score": rating.publishable, "good": row["answer"] and fault == "-"}
        for n, (_, row) in enumerate(held)
        for rating, (_, fault) in zip(ratings[n], row["questions"], strict=True)
    )
    print(f"{len(table)} candidates, {table.good.mean():.0%} publishable")
    print(f"AUC {auc(table.score, table.good):.3f}")
    best = table.loc[table.groupby("passage").score.idxmax()]
    for threshold in (0, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8):
        kept = best[best.score >= threshold]
        share = len(kept) / len(best)
        print(f"at {threshold}: {share:.0%} of passages kept, {kept.good.mean():.0%} publishable")


if __name__ == "__main__":
    main()
