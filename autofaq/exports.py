"""The published entries as one file, for a spreadsheet, a program or a chatbot."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

from autofaq.faq import Faq
from autofaq.render.layout import is_linkable
from autofaq.render.site import entry_lines

_COLUMNS = "id", "question", "answer", "title", "section", "source", "rank", "score", "quoted"
_OPTIONAL = "kind", "parent"
_SIGNS = r"[-=+@－＝＋＠]"
_FORMULA = re.compile(rf"^(?=\s*{_SIGNS}|[\t\r\n])")
# Where lists are parted by semicolons or tabs, a spreadsheet starts cells inside ours.
_INNER_FORMULA = re.compile(rf'(?<=[;\t\r\n])(?="*{_SIGNS})')


def export(faqs: Iterable[Faq], format: str) -> bytes:
    """`format` is csv, json or dialogflow."""
    entries = [json.loads(line) for line in entry_lines(faqs).splitlines()]
    if format == "json":
        return f"{json.dumps(entries, indent=2)}\n".encode()
    if format == "dialogflow":
        table = _table(("question", "answer", "title", "url"), map(_dialogflow_row, entries))
        return table.encode(errors="replace")
    columns = (*_COLUMNS, *(name for name in _OPTIONAL if any(name in e for e in entries)))
    rows = ([entry.get(column, "") for column in columns] for entry in entries)
    # Without a byte order mark, Excel does not take a file for UTF-8.
    return _table(columns, rows).encode("utf-8-sig", errors="replace")


def _dialogflow_row(entry: dict[str, Any]) -> list[str]:
    url = entry["source"] if is_linkable(entry["source"]) else ""
    cells = entry["question"], entry["answer"], entry["title"], url
    # It allows no blank line.
    return ["\n".join(filter(str.strip, cell.splitlines())) for cell in cells]


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerow(header)
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    return _FORMULA.sub("'", _INNER_FORMULA.sub(" ", value)) if isinstance(value, str) else value
