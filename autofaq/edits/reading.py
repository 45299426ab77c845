"""Reading the edits file. Any doubt stops the run, as it could publish what was hidden."""

import re
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

from autofaq import toml_file
from autofaq.edits.edit import Edit, Edits, read_edit
from autofaq.errors import UsageError
from autofaq.option import suggestion

MEGABYTES = 100

# Enough of valid TOML to tell where a table starts and ends, which tomllib does not say.
_TOKEN = re.compile(
    r"""(?P<header>^\ufeff?[ \t]*\[\[)|(?P<comment>\#[^\r\n]*)
    |"{3}(?:[^"\\]++|\\.|"(?!""))*+"{3,5}|'{3}.*?'{3,5}|"(?:[^"\\]++|\\.)*+"|'[^']*'|[^\s"'\#]+""",
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)


@dataclass
class Table:
    """An [[entry]], from its header to the end of its last key's line."""

    values: dict[str, Any]
    line: int
    start: int
    end: int = 0


def load(path: str | Path | None) -> Edits:
    """No path gives no edits. Raises UsageError if the file is missing or malformed."""
    if path is None:
        return Edits()
    text = toml_file.read_text(Path(path), MEGABYTES)
    return Edits(checked(tables(text, Path(path)), Path(path)), sha256(text.encode()).hexdigest())


def tables(text: str, path: Path) -> list[Table]:
    document = toml_file.parse(text, path)
    for key in document.keys() - {"entry"}:
        hint = suggestion(key, ["entry"])
        raise UsageError(f"{path}: {key} stands outside any [[entry]]{hint}")
    found: list[Table] = []
    for token in _TOKEN.finditer(text):
        if token["header"]:
            line, start = (found[-1].line, found[-1].start) if found else (1, 0)
            line += text.count("\n", start, token.start())
            found.append(Table({}, line, token.start() + token[0].startswith("\ufeff")))
        elif found and not token["comment"]:
            found[-1].end = token.end()
    entries = document.get("entry", [])
    if not isinstance(entries, list) or len(entries) != len(found):
        raise UsageError(f"{path}: each entry must start with the line [[entry]].")
    for table, values in zip(found, entries, strict=True):
        table.values, table.end = values, text.find("\n", table.end) + 1 or len(text)
    return found


def checked(found: list[Table], path: Path) -> list[Edit]:
    edits, lines = [], dict[tuple[str, str], int]()
    for table in found:
        try:
            edit = read_edit(table.values, table.line)
            for page in edit.pages:
                if (line := lines.setdefault((page, edit.key), table.line)) != table.line:
                    raise ValueError(f"it is the same entry as at line {line}; merge the two")
        except ValueError as error:
            stop = "" if str(error).endswith("?") else "."
            raise UsageError(f"{path}, entry at line {table.line}: {error}{stop}") from error
        edits.append(edit)
    return edits
