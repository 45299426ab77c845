"""Prints the questions from tables that a state last published, as items for `eval.items sheet`."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

from autofaq.faq import Entry, Faq
from autofaq.stored import open_stored
from autofaq_crawler.article import Article, Table
from autofaq_crawler.markup import plain


def items(faq: Faq, article: Article | None) -> Iterator[dict]:
    place = {"article": faq.url, "title": faq.title}
    for entry in faq.entries:
        if entry.kind == "table" and article:
            source = next(row for table in article.tables for row in _rows(table, entry))
            shown = f"Q: {plain(entry.question)}\nA: {entry.plain_answer()}"
            yield {"kind": "table", **place, "shown": shown, "source": source}


def _rows(table: Table, entry: Entry) -> Iterator[str]:
    """The row that `entry` is from, under its heading and the names of its columns."""
    label, _, value = plain(entry.answer[0].block.text).partition(": ")
    for row in table.rows if table.anchor == entry.anchor else ():
        cells = list(map(plain, row))
        if cells[0] == label or (value in cells and cells[0] in plain(entry.question)):
            where = f"table under “{table.heading}”: " if table.columns else "infobox"
            yield plain(f"{where}{' | '.join(table.columns)}\n{' | '.join(row)}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m eval.tables", description=__doc__)
    parser.add_argument("state", type=Path)
    with open_stored(parser.parse_args().state) as stored:
        for faq in stored.published():
            for item in items(faq, stored.article(faq.url)):
                print(json.dumps(item))


if __name__ == "__main__":
    main()
