"""The openly licensed texts that our labels refer to, read from the user's own copies."""

import argparse
import gzip
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from autofaq.models.writer import span_prompt
from autofaq.passages import text_key
from autofaq_crawler.article import Article, Block, Section
from autofaq_crawler.errors import NotAnArticle
from autofaq_crawler.extract import extract_html

LABELS = Path(__file__).parent.parent / "data" / "labels"

# Footnote marks that SQuAD kept from Wikipedia, and the textbook's author-year citations.
_DEBRIS = re.compile(
    r"\[[^\[\]]{1,25}\](?::\s?[\d–-]+)?|\s\((?![^()]*(?:–|CE|b\.))[^()]*\d{4}[^()]*\)"
)
_NOT_MANUAL = {
    *("faq", "faq.html", "whatsnew", "whats_new", "releases", "license.html"),
    *("_modules", "c-api", "distutils", "api", "generated", "auto_examples"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--squad", type=Path, required=True, help="folder with train.jsonl.gz")
    parser.add_argument("--wikipedia", type=Path, required=True, help="folder of text files")
    parser.add_argument("--textbook", type=Path, required=True, help="the OpenStax checkout")
    parser.add_argument("--docs", type=Path, nargs="+", required=True, help="built documentation")


def articles(args: argparse.Namespace) -> Iterator[Article]:
    yield from squad(args.squad / "train.jsonl.gz")
    yield from wikipedia(args.wikipedia)
    yield from textbook(args.textbook)
    for folder in args.docs:
        yield from documentation(folder)


def rows(path: Path) -> list[dict]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def share(title: str) -> int:
    """A fixed number from 0 to 99 for an article, by which articles are set aside."""
    return int(text_key(title), 16) % 100


def squad(path: Path) -> Iterator[Article]:
    """The articles of one SQuAD split. They have no headings."""
    texts: dict[str, dict[int, str]] = {}
    for row in rows(path):
        texts.setdefault(row["title"], {})[row["para_idx"]] = row["paragraph"]
    for name, numbered in texts.items():
        blocks = tuple(Block("paragraph", _tidy(numbered[n])) for n in sorted(numbered))
        yield Article(name, name.replace("_", " "), (Section("", "", 1, blocks),))


def squad_prompt(row: dict) -> str:
    """What the span writer is given for one of SQuAD's questions."""
    start = row["answer_start"] - row["sentence_start"]
    return span_prompt(row["sentence"], start, start + len(row["answer"]))


def wikipedia(folder: Path) -> Iterator[Article]:
    """Articles on ideas and thinkers, from text files: an id, a title, then a paragraph a line."""
    files = {text_key(path.stem): path for path in sorted(folder.glob("*.txt"))}
    for title in (LABELS / "wikipedia_titles.txt").read_text(encoding="utf-8").splitlines():
        lines = files[text_key(title)].read_text(encoding="utf-8").splitlines()[2:]
        blocks = tuple(Block("paragraph", text) for text in map(_tidy, lines) if text)
        yield Article(title, title, (Section("", "", 1, blocks),))


def textbook(folder: Path) -> Iterator[Article]:
    """The modules of an OpenStax book, without exercises, boxes and figures."""
    for path in sorted(folder.glob("modules/*/index.cnxml")):
        document = BeautifulSoup(path.read_bytes(), "xml")
        title = document.title.get_text()
        if title != "Preface":
            yield Article(path.parent.name, title, tuple(_sections(document.content, "", 1)))


def documentation(folder: Path) -> Iterator[Article]:
    """The pages of a built documentation site, without its FAQ, release notes and sources."""
    for path in sorted(folder.rglob("*.html")):
        relative = path.relative_to(folder)
        if not _NOT_MANUAL & set(relative.parts):
            with suppress(NotAnArticle):
                yield extract_html(path.read_bytes(), relative.as_posix())


def _sections(parent: Tag, heading: str, level: int) -> Iterator[Section]:
    blocks = []
    for child in parent.find_all(["para", "quote", "list"], recursive=False):
        if child.name == "list":
            items = (_tidy(item.get_text()) for item in child.find_all("item"))
            blocks.append(Block("bullets", "\n".join(items)))
        elif not child.find("link"):
            kind = "quote" if child.name == "quote" else "paragraph"
            blocks.append(Block(kind, _tidy(child.get_text())))
    yield Section(heading, "", level, tuple(block for block in blocks if block.text))
    for child in parent.find_all("section", recursive=False):
        if child.title and not child.get("class"):
            yield from _sections(child, child.title.get_text(), level + 1)


def _tidy(text: str) -> str:
    return " ".join(_DEBRIS.sub("", text).split())
