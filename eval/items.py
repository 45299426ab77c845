"""Blind rating of items of any kind: `sheet` draws them, and `score` counts.

An item is a line of JSON with `kind`, `article`, `title`, `shown` and `source`, or a line of a
quiz.jsonl. Raters are given OUT/sheet and nothing else, and their files go into OUT/ratings.
"""

import argparse
import re
import shutil
import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

import pandas as pd

from autofaq.errors import AutoFaqError
from autofaq.passages import text_key
from autofaq.quiz.item import UNSETTLED
from eval.corpus import rows
from eval.ratings import read_raters
from eval.score import interval, markdown
from eval.sheet import KEY, RATINGS, in_parts, write_jsonl

SAMPLE = 50
_LINE = re.compile(r"(?P<number>\d+) (?:yes -|no (?P<fault>[a-z][a-z-]*))")


def draw(items: Sequence[dict], size: int, seed: int) -> list[dict]:
    """`size` random items of each kind, in a random order."""
    kinds = defaultdict(list)
    for item in items:
        kinds[item["kind"]].append(item)
    drawn = [
        item | {"drawn_from": len(pool)}
        for kind, pool in kinds.items()
        for item in Random(f"{seed} {kind}").sample(pool, min(size, len(pool)))
    ]
    return Random(seed).sample(drawn, len(drawn))


def write_sheet(drawn: Sequence[dict], instructions: Path, out: Path) -> None:
    if out.is_dir() and any(out.iterdir()):
        raise AutoFaqError(f"{out} is not empty, and a new key would not fit its ratings.")
    for folder in ("sheet", RATINGS):
        (out / folder).mkdir(parents=True)
    shutil.copy(instructions, out / "sheet")
    texts, key = [], []
    for number, item in enumerate(drawn, 1):
        texts.append(
            f"=== {number}\nTitle: {item['title']}\n{item['shown']}\nSource: {item['source']}"
        )
        # The host and port are only those of a local copy.
        article, digest = urlsplit(item["article"]).path, text_key(item["shown"])
        key.append(
            {
                "number": number,
                "kind": item["kind"],
                "article": article,
                "hash": digest,
                "drawn_from": item["drawn_from"],
            }
        )
    for n, part in enumerate(in_parts(texts), 1):
        (out / "sheet" / f"sheet-{n:02}.txt").write_text(part, encoding="utf-8")
    write_jsonl(out / KEY, key)
    print(f"{out / 'sheet'}: items 1 to {len(drawn)}")


def read_rated(path: Path) -> list[dict]:
    """A record for each rating, without text, from a sheet's folder or a file of such records."""
    if not path.is_dir():
        return rows(path)
    key = rows(path / KEY)
    raters = read_raters(path / RATINGS, _LINE, "this sheet", {item["number"] for item in key})
    if not raters:
        raise AutoFaqError(f"There is no rater's .txt file in {path / RATINGS}.")
    return [
        item | {"rater": rater, "fault": rated[item["number"]]["fault"] or "-"}
        for rater, rated in raters.items()
        for item in key
    ]


def table(records: Sequence[dict]) -> pd.DataFrame:
    """For each kind, the share of ratings that are usable, and the share with each fault."""
    ratings = pd.DataFrame(records).assign(publishable=lambda r: r.fault == "-")
    faults = sorted(set(ratings.fault) - {"-"})
    found = {
        kind: {
            "n": rated.number.nunique(),
            "articles": rated.article.nunique(),
            "usable": rated.publishable.mean(),
            **dict(zip(("95% from", "95% to"), interval(rated), strict=True)),
            **{fault: (rated.fault == fault).mean() for fault in faults},
        }
        for kind, rated in ratings.groupby("kind")
    }
    return pd.DataFrame.from_dict(found, orient="index").rename_axis("kind")


def _of_quiz(row: dict) -> dict:
    lead = "True or false?" if row["kind"] == "truefalse" else "Type the answer:"
    others = [text for text in row["accepted"] if text != row["answer"]]
    key = f"Key: {row['answer']}" + (f" (also accepted: {', '.join(others)})" if others else "")
    shown = f"{lead} {row['prompt']}\n{key}"
    return row | {"article": row["url"], "shown": shown, "source": row["context"]}


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m eval.items", description=__doc__)
    steps = parser.add_subparsers(dest="step", required=True)
    sheet, score = steps.add_parser("sheet"), steps.add_parser("score")
    sheet.add_argument("items", type=Path, nargs="+", help="JSONL files")
    sheet.add_argument("--out", type=Path, required=True, help="a new folder")
    sheet.add_argument("--instructions", type=Path, required=True, help="the raters' page")
    sheet.add_argument("--sample", type=int, default=SAMPLE, help="items of each kind")
    sheet.add_argument("--seed", type=int, default=0)
    score.add_argument("sheet", type=Path, help="a sheet's folder, or a file written by --keep")
    score.add_argument("--keep", type=Path, help="write the ratings here as JSONL, without text")
    args = parser.parse_args(argv)

    if args.step == "sheet":
        read = (row for path in args.items for row in rows(path))
        items = [
            row if "shown" in row else _of_quiz(row)
            for row in read
            if row.get("answer") != UNSETTLED
        ]
        return write_sheet(draw(items, args.sample, args.seed), args.instructions, args.out)
    records = read_rated(args.sheet)
    scores = table(records)
    print(markdown(scores, list(scores.columns[2:])))
    if args.keep:
        write_jsonl(args.keep, records)


if __name__ == "__main__":
    try:
        main()
    except (AutoFaqError, OSError) as error:
        sys.exit(str(error))
