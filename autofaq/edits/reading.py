"""Reading the edits file. Any doubt stops the run, as it could publish what was hidden.

The file is cut into its entries, which tells their lines, and lets the review page save one
decision among thousands without parsing the others again.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from autofaq import toml_file
from autofaq.edits.edit import Edit, Edits, read_edit
from autofaq.errors import UsageError
from autofaq.option import suggestion

MEGABYTES = 100

_STRING = (
    r""""{3}(?:[^"\\]++|\\.|"(?!""))*+"{3,5}|'{3}.*?'{3,5}|"(?:[^"\\\n]++|\\.)*+"|'[^'\n]*+\'"""
)
# Up to the next line that starts with [[ outside a string.
_PART = re.compile(rf"""(?:[^"'#\n]++|{_STRING}|#[^\n]*+|\n(?![ \t]*+\[\[)|["'])*+\n?""", re.DOTALL)
# Up to the end of the line of a part's last value.
_KEYS = re.compile(rf"""(?:(?:\s|#[^\n]*+)*+(?:{_STRING}|[^\s"'#]++))*+[^\n]*+\n?""", re.DOTALL)


class Table(NamedTuple):
    """An [[entry]]. Its `text` runs from `start` in the file to the next one's."""

    text: str
    start: int
    values: Mapping[str, Any]
    edit: Edit

    @property
    def end(self) -> int:
        """Where its keys end. The comments that follow may be about the next entry."""
        return self.start + (keys.end() if (keys := _KEYS.match(self.text)) else 0)


_last_read: dict[str, Table] = {}


def load(path: str | Path | None) -> Edits:
    """No path gives no edits. Raises UsageError if the file is missing or malformed."""
    if path is None:
        return Edits()
    text = toml_file.read_text(Path(path), MEGABYTES)
    found = [table.edit for table in tables(text, Path(path))]
    return Edits(found, sha256(text.encode()).hexdigest())


def tables(text: str, path: Path) -> list[Table]:
    global _last_read
    found, lines = list(_tables(text, path)), dict[tuple[str, str], int]()
    for edit in (table.edit for table in found):
        for page in edit.pages:
            if (line := lines.setdefault((page, edit.key), edit.line)) != edit.line:
                raise _wrong(path, edit.line, f"it is the same entry as at line {line}; merge them")
    _last_read = {table.text: table for table in found}
    return found


def _tables(text: str, path: Path) -> Iterator[Table]:
    line = 1
    for match in _PART.finditer(text, text.startswith("\ufeff")):
        part = match[0]
        if known := _last_read.get(part):
            edit = known.edit if known.edit.line == line else replace(known.edit, line=line)
            yield Table(part, match.start(), known.values, edit)
        elif (values := _values(part, path, line)) is not None:
            try:
                yield Table(part, match.start(), values, read_edit(values, line))
            except ValueError as error:
                raise _wrong(path, line, str(error)) from error
        line += part.count("\n")


def _values(part: str, path: Path, line: int) -> dict[str, Any] | None:
    """None for the comments above the first entry."""
    document = toml_file.parse(part, path, line)
    if stray := next((key for key in document if key != "entry"), None):
        hint = suggestion(stray, ["entry"])
        raise UsageError(f"{path}: {stray} stands outside any [[entry]]{hint}")
    if document and not part.lstrip().startswith("[["):
        raise UsageError(f"{path}: each entry must start with the line [[entry]].")
    entries = document.get("entry", [None])
    if not isinstance(entries, list):
        raise _wrong(path, line, "it must start with the line [[entry]]")
    return dict(entries[0]) if document else None


def _wrong(path: Path, line: int, cause: str) -> UsageError:
    return UsageError(f"{path}, entry at line {line}: {cause}{'' if cause.endswith('?') else '.'}")
