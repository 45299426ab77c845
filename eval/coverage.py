"""Measures how much of each article a build's entries cover. The articles must still be served."""

import argparse
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from autofaq import sentences
from autofaq.errors import AutoFaqError
from autofaq.introduction import introduces
from autofaq.passages import text_key
from autofaq_crawler.article import Article, Section
from eval.builds import Page, read_builds, reread, sections_of
from eval.score import markdown

LONG_WORDS, PROSE_WORDS, SECTION_WORDS = 6000, 800, 100
# Anything shorter is a list's number or a lead-in such as "For example:".
SENTENCE_WORDS = 4


def measure(page: Page, article: Article) -> dict[str, int]:
    cited = {section for entry in page.entries for section in sections_of(entry, article)}
    parts = [part for part in main_sections(article) if _prose_words(part) >= SECTION_WORDS]
    return {
        "entries": len(page.entries),
        "words": len(article.plain().split()),
        "prose": _prose_words(article.sections),
        "sections": len(parts),
        "covered": sum(not cited.isdisjoint(part) for part in parts),
        "introduced": any(introduces(e.question, article.title) for e in page.entries[:1]),
        "shared": shared_sentences(page),
    }


def main_sections(article: Article) -> list[list[Section]]:
    """Each level 2 section with its subsections."""
    parts: dict[tuple[str, str], list[Section]] = {}
    part: list[Section] = []
    for section in article.sections:
        if section.level <= 2 and not section.term:
            # A section that was interrupted comes again under the same heading and anchor.
            name = section.heading, section.anchor
            part = parts.setdefault(name, []) if section.level == 2 else []
        part.append(section)
    return list(parts.values())


def shared_sentences(page: Page) -> int:
    counts = Counter(key for entry in page.entries for key in _sentence_keys(entry.answer))
    return sum(count > 1 for count in counts.values())


def summary(pages: Sequence[Page]) -> dict[str, float]:
    found = pd.DataFrame(measure(page, reread(page.url)) for page in pages)
    figures: dict[str, float] = {"articles": len(found)}
    for name, entries in (
        (f"over {LONG_WORDS:,} words", found.entries[found.words > LONG_WORDS]),
        (f"over {PROSE_WORDS} of prose", found.entries[found.prose > PROSE_WORDS]),
    ):
        figures[f"{name}: n"] = len(entries)
        figures[f"{name}: median"] = entries.median()
        figures[f"{name}: least"] = entries.min()
    return figures | {
        "main sections": found.sections.sum(),
        "with an entry": found.covered.sum() / (found.sections.sum() or float("nan")),
        "open with What is X": found.introduced.mean(),
        "shared sentences": found.shared.sum(),
    }


def _prose_words(sections: Sequence[Section]) -> int:
    blocks = (block for section in sections for block in section.blocks)
    return sum(len(b.plain().split()) for b in blocks if b.kind not in ("code", "formula"))


def _sentence_keys(answer: str) -> set[str]:
    """Without a closing mark, a line is code or an API signature, which entries may share."""
    found = (sentence for line in answer.split("\n") for sentence in sentences.split(line))
    return {
        text_key(sentence)
        for sentence in found
        if len(sentence.split()) >= SENTENCE_WORDS
        and sentence.rstrip("\"'”’)]").endswith((".", "?", "!", ":"))
    }


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", help="each holds one build or several")
    found = {
        str(folder): summary(read_builds(folder)) for folder in parser.parse_args(argv).folders
    }
    table = pd.DataFrame.from_dict(found, orient="index").rename_axis("folder")
    print(markdown(table, shares=("with an entry", "open with What is X")))


if __name__ == "__main__":
    try:
        main()
    except (AutoFaqError, OSError) as error:
        sys.exit(str(error))
