"""Recording a decision in the edits file. Every byte outside its own entry stays as it is."""

import os
import shutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import Any, Literal

from filelock import FileLock, Timeout
lazy import tomlkit

from autofaq import toml_file
from autofaq.edits.edit import Edit, Status, decides, read_edit
from autofaq.edits.finding import same_answer
from autofaq.edits.ids import entry_id, read_id
from autofaq.edits.reading import MEGABYTES, tables
from autofaq.edits.typed_text import typed, typed_answer
from autofaq.errors import AutoFaqError, UsageError
from autofaq.faq import Entry
from autofaq_crawler.markup import clean

_Keep = Enum("_Keep", "KEEP")
KEEP: Literal[_Keep.KEEP] = _Keep.KEEP
_Values = dict[str, Any]
_Target = tuple[frozenset[str], str]  # An edit's pages and key.
_Change = Callable[[_Values], _Values]
_PATIENCE_SECONDS = 30
_ORDER = ("id", "page", "status", "pin", "question", "answer", "original", "quote")


@dataclass(frozen=True)
class Undo:
    """An entry's keys before and after a decision."""

    before: Mapping[str, Any]
    after: Mapping[str, Any]


def decide(
    path: str | Path,
    url: str,
    entry: Entry,
    *,
    status: Status | _Keep | None = KEEP,
    question: str | _Keep | None = KEEP,
    answer: str | _Keep | None = KEEP,
    pin: bool | _Keep = KEEP,
) -> Undo:
    """Records a decision on `entry`, as the editor saw it. None takes a decision back."""
    id, seen = entry_id(url, entry), entry.plain_answer().strip()
    if entry.quoted and answer == typed_answer(entry.answer):
        answer = None  # The source's own words stay a quotation.
    wanted = {"status": status, "pin": pin, "question": question, "answer": answer}

    def change(old: _Values) -> _Values:
        # An added entry gets an id once it is reworded, which would otherwise change its anchor.
        new = old if "page" in old and question is KEEP else {"id": id, **old}
        if "page" not in old:
            if entry.quoted and not same_answer(old.get("quote", seen).strip(), seen):
                # The editor has not seen the earlier decision, which was of other words.
                new = {"id": new["id"]}
            if not entry.edited and ("original" not in new or new.get("status") == "hidden"):
                new["original"] = typed(entry.question)
            if entry.quoted:
                new["quote"] = seen
        for key, value in wanted.items():
            if value is not KEEP:
                new[key] = _storable(value) if isinstance(value, str) else value or None
        return new

    return _rewrite(Path(path), read_id(id), change)


def discard(path: str | Path, edit: Edit) -> Undo:
    """Removes an edit whole, such as a stale one."""
    return _rewrite(Path(path), (edit.pages, edit.key), lambda _: {})


def undo(path: str | Path, decision: Undo) -> None:
    """Takes `decision` back, but for the keys that someone has changed since."""
    before, after = decision.before, decision.after

    def change(old: _Values) -> _Values:
        keys = (key for key in {**before, **after} if old.get(key) == after.get(key))
        new = old | {key: before.get(key) for key in keys}
        # What identifies an entry stays for as long as a later decision needs it.
        needed = decides(new) and not before
        return new | {k: old.get(k) for k in ("id", "original", "quote") if needed}

    if before != after:
        edit = read_edit(after or before, 0)
        _rewrite(Path(path), (edit.pages, edit.key), change)


def _storable(text: str) -> str:
    return "\n".join(clean(text).encode(errors="replace").decode().strip().splitlines())


def _rewrite(path: Path, target: _Target, change: _Change) -> Undo:
    real = Path(os.path.realpath(path))
    lock, partial = (real.with_name(f".{real.name}.{ending}") for ending in ("lock", "partial"))
    try:
        with FileLock(lock, timeout=_PATIENCE_SECONDS):
            try:
                while True:
                    old = _read(path)
                    new, decision = _changed(old, path, target, change)
                    _stage(partial, new, like=real)
                    if _read(path) == old:  # A text editor takes no lock.
                        partial.replace(real)
                        return decision
            finally:
                partial.unlink(missing_ok=True)
                lock.unlink(missing_ok=True)
    except Timeout as error:
        raise AutoFaqError(f"Another program is writing {path}.") from error
    except OSError as error:
        raise AutoFaqError(f"{path} cannot be written: {error.strerror}.") from error


def _read(path: Path) -> str:
    return toml_file.read_text(path, MEGABYTES) if path.exists() else ""


def _stage(partial: Path, text: str, like: Path) -> None:
    partial.unlink(missing_ok=True)
    with partial.open("xb") as file:
        file.write(text.encode())
        file.flush()
        os.fsync(file.fileno())
    if like.exists():
        shutil.copymode(like, partial)


def _changed(text: str, path: Path, target: _Target, change: _Change) -> tuple[str, Undo]:
    table = next((table for table in tables(text, path) if table.edit.is_of(*target)), None)
    old, start, end = (
        (table.values, table.start, table.end) if table else ({}, len(text), len(text))
    )
    values = {key: value for key, value in change(dict(old)).items() if value is not None}
    if decides(values) or "page" in values:
        try:
            read_edit(values, 0)
        except ValueError as error:
            raise UsageError(f"This cannot be saved: {error}.") from error
    else:
        values = {}
    head, tail = text[:start], text[end:]
    newline = "\r\n" if "\r\n" in text else "\n"
    body = _table(text[start:end].replace("\r\n", "\n"), old, values)
    if values and not table and head.strip("\ufeff"):
        head += newline * (1 if head.endswith("\n") else 2)
    elif table and not body and head.endswith(newline * 2):
        head = head.removesuffix(newline)
    return head + body.replace("\n", newline) + tail, Undo(old, values)


def _table(text: str, old: Mapping[str, Any], new: _Values) -> str:
    """One [[entry]] with its `new` values. The comments of what goes are left above it."""
    document = tomlkit.parse(text.removesuffix("\n") + "\n" if text else "[[entry]]\n")
    table: Any = document["entry"][0]
    if new:
        gone = [item for key, item in table.value.body if key and key.key not in new]
    else:
        gone = [table, *(item for _, item in table.value.body if item.as_string().strip())]
    comments = "".join(f"{item.trivia.comment}\n" for item in gone if item.trivia.comment)
    for key in old.keys() - new.keys():
        del table[key]
    for key in (key for key in _ORDER if key in new and new[key] != old.get(key)):
        # Lines that a person can read, where TOML would not alter them.
        lines = isinstance(new[key], str) and "\n" in new[key] and "\r" not in new[key]
        table[key] = tomlkit.string(new[key], multiline=True) if lines else new[key]
    return comments + (tomlkit.dumps(document) if new else "")
