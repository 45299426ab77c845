"""Time whole builds of short pages, of very long ones, and of large sites that are unchanged.

The large sites' entries are stand-ins, put into the state without a model or a first crawl.
"""

import argparse
import json
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from eval.made_up import Prose, built_site, cut, html, prose
from eval.timed import build, served

NEW, UNCHANGED = ["3x10000", "200x300", "1x25000", "1x100000"], [5_000, 20_000]
_WORDS_OF_AN_UNCHANGED_PAGE = 150


def new(text: Sequence[Prose], pages: int, words: int) -> str:
    articles = list(islice(cut(text, words), pages))
    if len(articles) < pages:
        raise SystemExit(f"There is too little text for {pages} pages of {words:,} words.")
    with TemporaryDirectory() as name, served(work := Path(name)) as root:
        (work / "site").mkdir()
        for n, article in enumerate(articles):
            (work / "site" / f"{n}.html").write_text(html(article), encoding="utf-8")
        cost = build(f"{root}site/", work)
        report = json.loads((work / "state" / "report.json").read_bytes())
    rate = sum(len(article.plain().split()) for article in articles) / cost.seconds
    made = f"{report['counts']['built']} built, {report['entries']} entries"
    return f"{cost}; {rate:,.0f} words a second; {made}"


def unchanged(text: Sequence[Prose], pages: int) -> str:
    with TemporaryDirectory() as name, served(work := Path(name)) as root:
        cost = build(built_site(text, pages, _WORDS_OF_AN_UNCHANGED_PAGE, work, root), work)
        report = json.loads((work / "state" / "report.json").read_bytes())
    if report["counts"]["unchanged"] != pages or report["changes"]:
        raise SystemExit(f"The build did not find the site unchanged: {report['counts']}.")
    return f"{cost}; {1000 * cost.seconds / pages:.2f} ms a page; {report['entries']:,} entries"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m eval.scaling", description=__doc__)
    parser.add_argument("pages", nargs="+", type=Path, help="with over 100,000 words in all")
    parser.add_argument("--new", nargs="*", default=NEW, metavar="PAGESxWORDS")
    parser.add_argument("--unchanged", nargs="*", type=int, default=UNCHANGED, metavar="PAGES")
    args = parser.parse_args()
    text = prose(args.pages)
    for pages, words in (map(int, size.split("x")) for size in args.new):
        print(f"{pages:,} new pages of {words:,} words:", new(text, pages, words), flush=True)
    for pages in args.unchanged:
        print(f"{pages:,} unchanged pages:", unchanged(text, pages), flush=True)


if __name__ == "__main__":
    main()
