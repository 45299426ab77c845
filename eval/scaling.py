"""Time builds of short pages and of very long ones, made of the paragraphs of real articles."""

import argparse
from collections.abc import Iterator
from html import escape
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from autofaq.source import Source, read_pages
from autofaq_crawler.article import Article
from autofaq_crawler.markup import plain
from eval.timed import build, served

# Pages, and the words on each.
SITES = ((200, 300), (6, 10_000), (1, 25_000), (1, 100_000))


def paragraphs(paths: list[Path]) -> Iterator[tuple[str, str]]:
    """Each with its article's title."""
    for article in read_pages(Source(paths=paths)):
        for section in article.sections if isinstance(article, Article) else ():
            texts = (plain(block.text) for block in section.blocks if block.kind == "paragraph")
            yield from ((article.title, text) for text in texts)


def pages(text: list[tuple[str, str]], words: int) -> Iterator[tuple[str, int]]:
    """HTML pages of about `words` words, each with its true count."""
    body, count = "", 0
    for title, paragraph in text:
        if body and count + len(paragraph.split()) / 2 > words:
            head = f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(title)}'
            yield f"{head}</title><main><h1>{escape(title)}</h1>{body}</main>", count
            body, count = "", 0
        body, count = f"{body}<p>{escape(paragraph)}</p>", count + len(paragraph.split())


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m eval.scaling", description=__doc__)
    parser.add_argument("pages", nargs="+", type=Path, help="with over 100,000 words in all")
    text = list(paragraphs(parser.parse_args().pages))
    for count, words in SITES:
        with TemporaryDirectory() as name, served(Path(name)) as root:
            (site := Path(name, "site")).mkdir()
            made = list(islice(pages(text, words), count))
            if len(made) < count:
                parser.error(f"there is too little text for {count} pages of {words:,} words")
            for n, (html, _) in enumerate(made):
                (site / f"{n}.html").write_text(html, encoding="utf-8")
            cost, total = build(f"{root}site/", Path(name)), sum(size for _, size in made)
            rate = total / cost.seconds
            print(f"{count} of {words:,} words: {cost}, {rate:,.0f} words a second", flush=True)


if __name__ == "__main__":
    main()
