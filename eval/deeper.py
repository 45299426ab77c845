"""Prints the follow-ups that a state last published, as items for `eval.items sheet`."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

from autofaq.faq import Entry, Faq
from autofaq.stored import open_stored
from autofaq_crawler.markup import plain


def items(faq: Faq) -> Iterator[dict]:
    by_id = {entry.id: entry for entry in faq.entries}
    for entry in faq.entries:
        source = f"the article, under “{plain(entry.section)}”" if entry.section else "the article"
        place = {"article": faq.url, "title": faq.title, "source": source}
        if entry.parent:
            shown = f"The entry above:\n{_shown(by_id[entry.parent])}\nFollow-up:\n{_shown(entry)}"
            yield {"kind": "follow-up", **place, "shown": shown}


def _shown(entry: Entry) -> str:
    return f"Q: {plain(entry.question)}\nA: {entry.plain_answer()}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m eval.deeper", description=__doc__)
    parser.add_argument("state", type=Path)
    with open_stored(parser.parse_args().state) as stored:
        for faq in stored.published():
            for item in items(faq):
                print(json.dumps(item))


if __name__ == "__main__":
    main()
