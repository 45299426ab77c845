"""Reading a TOML file that a person typed."""

import re
import tomllib
from pathlib import Path
from typing import Any

from autofaq.errors import UsageError


def read_text(path: Path, megabytes: int) -> str:
    """The file's text with its line endings, and any byte-order mark, as they are."""
    try:
        with path.open("rb") as file:
            data = file.read(megabytes * 1_000_000 + 1)
        if len(data) > megabytes * 1_000_000:
            raise UsageError(f"{path} is larger than the limit of {megabytes} MB.")
        return data.decode()
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UsageError(f"{path}, line {line}: the file must be saved as UTF-8.") from error


def parse(text: str, path: Path, first_line: int = 1) -> dict[str, Any]:
    try:
        return tomllib.loads(text.removeprefix("\ufeff"))
    except RecursionError as error:
        raise UsageError(f"{path} is nested too deeply.") from error
    except ValueError as error:
        raise UsageError(_mistake(str(error), text, path, first_line)) from error


def _mistake(message: str, text: str, path: Path, first_line: int) -> str:
    found = re.search(r"\(at line (\d+), column \d+\)$", message)
    lines = text.rstrip().split("\n")
    number = min(int(found[1]), len(lines)) if found else len(lines)
    cause, line = message.partition(" (at ")[0], lines[number - 1]
    if "\r" in line.rstrip():
        cause = "lines must end in LF or CRLF, not in CR alone"
    elif "\xa0" in line.partition('"')[0]:
        cause = "a no-break space stands where a plain one belongs"
    elif cause == "Invalid statement":
        cause = "this line is no key = value, [table] or # comment"
    elif cause.startswith(("Cannot declare", "Cannot overwrite")):
        cause = "this is given twice"
    elif cause == "Invalid value":
        cause = 'text needs "straight quotes", and true and false are in lower case'
    elif cause.startswith(("Unescaped", "Invalid hex")):
        cause = "text with a backslash needs 'single quotes'"
    elif cause.startswith(("Unterminated string", "Illegal character '\\n'")):
        cause = "the closing quote is missing"
    elif cause.startswith("Expected newline"):
        cause = "something follows the value; text with \"quotes\" in it needs '''triple ones'''"
    # The key alone is quoted, as a value might be a URL with a password.
    key = re.match(r"[\w\[\]\"' -]*", line.strip())
    named = f" ({key[0].strip()[:120]})" if key and key[0] else ""
    return f"{path}, line {first_line + number - 1}{named}: {cause[0].lower()}{cause[1:]}."
