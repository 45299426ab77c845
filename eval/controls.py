"""Entries of known quality, which show how strict a sheet's raters were."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from eval.builds import Entry, Page
from eval.corpus import rows

# The real titles end in "FAQ", which would tell a rater who wrote the entry.
_TITLES = {
    "design": "The design of Python",
    "extending": "Extending and embedding Python",
    "general": "Python",
    "gui": "Graphical user interfaces in Python",
    "installed": "Python installations",
    "library": "The Python standard library",
    "programming": "Programming in Python",
    "windows": "Python on Windows",
}
# Our copy has lost its code blocks, so that a line ends on the colon that led to one, and its
# links, so that one reads "see 8" for PEP 8, or "see why-self". Neither is the writers' fault.
_DAMAGED = re.compile(
    r":\s*$|\b(?:[Ss]ee|in|as) \d{1,3}(?:[.,]?$|[.,] | for\b)|\. +\d{1,3} [a-z]"
    r"|\b[Ss]ee (?:also |the )?[a-z]+-[a-z]",
    re.MULTILINE,
)


def python_faq(path: Path) -> list[Page]:
    """The entries of the Python FAQ that are whole without code, from its file or folder."""
    return _pages(
        Entry(
            id=str(n),
            url=f"https://docs.python.org/3/faq/{row['page']}.html",
            title=_TITLES.get(row["page"], "Python"),
            question=row["question"],
            answer=row["answer"].replace("\n", "\n\n"),
        )
        for n, row in enumerate(rows(path / "faq.jsonl" if path.is_dir() else path))
        if not _DAMAGED.search(row["answer"]) and "FAQ" not in row["question"] + row["answer"]
    )


def paper(path: Path) -> list[Page]:
    """The paper published each row of its table, with the summarised paragraph as the answer."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        return _pages(
            Entry(
                id=row["qid"],
                url=f"https://{row['filename']}",
                title=row["title"],
                # A browser shows its doubled spaces as one.
                question=" ".join(row["question"].split()),
                answer=" ".join(row["summarized_paragraph"].split()),
            )
            for row in csv.DictReader(file)
        )


def _pages(entries: Iterable[Entry]) -> list[Page]:
    found: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        found[entry.url].append(entry)
    return [Page(url, tuple(group)) for url, group in found.items()]
