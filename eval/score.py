"""Scores a rated sheet: figures for each system, faults, agreement and calibration."""

import argparse
import sys
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd

from autofaq.errors import AutoFaqError
from eval.ratings import FAULTS, INFIDELITIES, read_ratings
from eval.sheet import TOP, write_jsonl

RESAMPLES = 10_000
BANDS = 5
_MEASURES = ("grammar", "meaningful", "answerability", "publishable", "unfaithful")
_MARKS = ("grammar", "answerability")


def frame(records: list[dict], name: str) -> pd.DataFrame:
    """A row for each rating of an entry in the pass `name`."""
    return pd.DataFrame(
        {**record, **rating, "entry": n, "rater": rater}
        for n, record in enumerate(records)
        for rater, rating in record[name].items()
    )


def interval(ratings: pd.DataFrame) -> tuple[float, float]:
    """The 95% interval of `publishable`. An article's entries are alike, so articles are drawn."""
    totals = ratings.groupby("article").publishable.agg(["sum", "size"]).to_numpy(float)
    picks = np.random.default_rng(0).integers(len(totals), size=(RESAMPLES, len(totals)))
    passed, rated = totals[picks].sum(axis=1).T
    low, high = np.percentile(passed / rated, [2.5, 97.5])
    return float(low), float(high)


def summary(first: pd.DataFrame, second: pd.DataFrame) -> pd.DataFrame:
    """Every rater rates every entry, so a mean over ratings is the mean of the raters."""
    found = {}
    for system, rated in first.groupby("system", sort=False):
        sample, top = rated[rated.sampled], rated[rated["rank"].astype(float) <= TOP]
        low, high = interval(sample) if len(sample) else (np.nan, np.nan)
        checked = second[second.system == system].unfaithful if len(second) else pd.Series()
        found[system] = {
            "n": sample.entry.nunique(),
            "articles": sample.article.nunique(),
            "median entries": rated.median_entries.iloc[0],
            "grammar": sample.grammar.mean(),
            "meaningful": (sample.meaningful == "yes").mean(),
            "answerability": sample.answerability.mean(),
            "publishable": sample.publishable.mean(),
            "95% from": low,
            "95% to": high,
            "top five": top.publishable.mean(),
            "top five n": top.entry.nunique(),
            "unfaithful": checked.mean(),
        }
    return pd.DataFrame.from_dict(found, orient="index").rename_axis("system")


def faults(ratings: pd.DataFrame, kinds: Sequence[str]) -> pd.DataFrame:
    """Each kind of fault as a share of all ratings of the random sample."""
    sample = ratings[ratings.sampled]
    shares = pd.crosstab(sample.system, sample.fault, normalize="index")
    return shares.reindex(index=sample.system.unique(), columns=kinds, fill_value=0.0)


def kappa(one: pd.Series, other: pd.Series, *, weighted: bool = False) -> float:
    """Cohen's kappa. With `weighted`, marks disagree by the square of their distance."""
    a, b = one.to_numpy(), other.to_numpy()
    distance = np.subtract.outer(a, b) ** 2 if weighted else np.not_equal.outer(a, b)
    by_chance = distance.mean()
    return float(1 - distance.diagonal().mean() / by_chance) if by_chance else np.nan


def agreement(ratings: pd.DataFrame) -> pd.DataFrame:
    # An entry that two systems share was rated only once.
    raters = dict(list(ratings.drop_duplicates(["hash", "rater"]).groupby("rater")))
    found = {
        f"{a}, {b}": {
            measure: kappa(raters[a][measure], raters[b][measure], weighted=measure in _MARKS)
            for measure in _MEASURES
            if measure in ratings
        }
        for a, b in combinations(raters, 2)
    }
    return pd.DataFrame.from_dict(found, orient="index").rename_axis("raters")


def calibration(first: pd.DataFrame) -> pd.DataFrame:
    """`publishable` in each fifth of a system's sample by score, whose scale is its own."""
    scored = first[first.sampled & first.score.notna()].astype({"score": float})
    place = scored.groupby("system").score.rank(method="max", pct=True)
    bands = scored.groupby(["system", np.ceil((place * BANDS).round(9)).rename("band")])
    measures = {
        "score from": ("score", "min"),
        "score to": ("score", "max"),
        "mean score": ("score", "mean"),
        "n": ("entry", "nunique"),
        "publishable": ("publishable", "mean"),
    }
    return bands.agg(**measures).droplevel("band")


def tables(records: list[dict]) -> dict[str, pd.DataFrame]:
    first, second = frame(records, "first"), frame(records, "second")
    found = {
        "Systems": summary(first, second),
        "Faults": faults(first, FAULTS),
        "Agreement (kappa)": agreement(first),
        "Publishable by score": calibration(first),
    }
    if len(second):
        found["Unfaithful by kind"] = faults(second, INFIDELITIES)
        found["Agreement in the second pass (kappa)"] = agreement(second)
    return {title: table for title, table in found.items() if len(table)}


def markdown(table: pd.DataFrame, shares: Sequence[str]) -> str:
    """`table` with its index, and the columns in `shares` as percentages."""

    def cell(column: str, value: object) -> str:
        if pd.isna(value):
            return "-"
        if column in shares:
            return f"{value:.1%}"
        whole = not isinstance(value, float) or (table[column].dropna() % 1 == 0).all()
        return str(value).removesuffix(".0") if whole else f"{value:.2f}"

    table = table.reset_index()
    lines = [list(table.columns), ["---"] * table.shape[1]]
    lines += [[cell(*pair) for pair in row.items()] for row in table.to_dict("records")]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _shares(title: str, table: pd.DataFrame) -> Sequence[str]:
    if title in ("Faults", "Unfaithful by kind"):
        return list(table.columns)
    if "kappa" in title:
        return ()
    return "meaningful", "publishable", "95% from", "95% to", "top five", "unfaithful"


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheet", type=Path, help="a sheet's folder, or a file written by --keep")
    parser.add_argument("--plots", action="store_true", help="save PNGs in or beside it")
    parser.add_argument("--keep", type=Path, help="write the ratings here as JSONL, without text")
    args = parser.parse_args(argv)

    records = read_ratings(args.sheet)
    found = tables(records)
    for title, table in found.items():
        print(f"## {title}\n\n{markdown(table, _shares(title, table))}\n")
    if args.keep:
        args.keep.parent.mkdir(parents=True, exist_ok=True)
        write_jsonl(args.keep, records)
    if args.plots:
        from eval.rating_plots import save_plots  # Matplotlib is slow to import.

        save_plots(found, args.sheet / "plots" if args.sheet.is_dir() else args.sheet.parent)


if __name__ == "__main__":
    try:
        main()
    except (AutoFaqError, OSError) as error:
        sys.exit(str(error))
