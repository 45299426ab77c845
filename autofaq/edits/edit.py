"""One decision of an editor's, and a file's worth of them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any, Literal, get_args

from autofaq.edits.ids import page_hash, read_id, read_page
from autofaq.option import suggestion
from autofaq.passages import letters, text_key

Status = Literal["approved", "hidden"]

# The keys that hold text, with the most characters of each.
_TEXTS = {
    "id": 2_000,
    "page": 2_000,
    "status": 2_000,
    "question": 2_000,
    "original": 2_000,
    "answer": 100_000,
    "quote": 100_000,
}


@dataclass(frozen=True, kw_only=True)
class Edit:
    """An [[entry]] of the file, whose keys docs/editing.md explains. Its text is as typed.

    `key` is the entry's id on its page, and `pages` the hashes of the pages that may be meant.
    """

    key: str
    pages: frozenset[str]
    line: int
    id: str | None = None
    page: str | None = None
    status: Status | None = None
    pin: bool = False
    question: str | None = None
    original: str | None = None
    answer: str | None = None
    quote: str | None = None

    @property
    def hidden(self) -> bool:
        return self.status == "hidden"

    def is_of(self, pages: frozenset[str], key: str) -> bool:
        return key == self.key and not pages.isdisjoint(self.pages)

    @property
    def name(self) -> str:
        """What the editor can search the file for."""
        return self.id or self.question or ""


def read_edit(table: Mapping[str, Any], line: int) -> Edit:
    """Raises ValueError, naming the cause, if `table` is no whole and clear decision."""
    for key, value in table.items():
        _check(key, value)
    values = {key: value.strip() if key in _TEXTS else value for key, value in table.items()}
    if values.get("status") not in (None, *get_args(Status)):
        raise ValueError('status must be "approved" or "hidden"')
    if "page" in values:
        if "question" not in values or values.keys().isdisjoint({"quote", "answer"}):
            raise ValueError("an added entry needs a question, and a quote or an answer")
        pages = read_page(values["page"])
        key = text_key(f"added {values.get('quote', values['question'])}")
        key = read_id(values["id"])[1] if "id" in values else key
    elif "id" not in values:
        raise ValueError("an entry needs an id or, to add one, a page")
    else:
        pages, key = read_id(values["id"])
        if not decides(values):
            raise ValueError("the entry decides nothing; give it a status, question, answer or pin")
        if values.get("status") != "hidden" and values.keys().isdisjoint({"question", "original"}):
            raise ValueError(
                'copy the entry\'s question into original = "...", so that no model changes it'
            )
    return Edit(key=key, pages=pages, line=line, **values)


def decides(table: Mapping[str, Any]) -> bool:
    return any(table.get(key) for key in ("status", "question", "answer", "pin"))


def _check(key: str, value: object) -> None:
    if key == "pin":
        if not isinstance(value, bool):
            raise ValueError("pin must be true or false without quotes")
    elif key in ("hide", "hidden", "approve", "approved"):
        raise ValueError(f'write status = "{"hidden" if "hid" in key else "approved"}" for {key}')
    elif key not in _TEXTS:
        hint = suggestion(key, [*_TEXTS, "pin"])
        raise ValueError(f"{key} is no key of an entry{hint}".removesuffix("."))
    elif not isinstance(value, str):
        raise ValueError(f"{key} must be text in quotes")
    elif not letters(value):
        raise ValueError(f"{key} holds no words")
    elif len(value) > _TEXTS[key]:
        raise ValueError(f"{key} is longer than the limit of {_TEXTS[key]:,} characters")


class Edits:
    """The edits of one file, in its order. `digest` changes whenever the file does."""

    def __init__(self, edits: Sequence[Edit] = (), digest: str = "") -> None:
        self.digest, self._edits = digest, edits
        self.hidden_anywhere = frozenset[str]()
        self._by_page: defaultdict[str, list[Edit]] = defaultdict(list)
        for edit in edits:
            for page in edit.pages:
                self._by_page[page].append(edit)

    def __iter__(self) -> Iterator[Edit]:
        return iter(self._edits)

    def get(self, id: str) -> Edit | None:
        """The edit of the entry that faq.jsonl calls `id`."""
        pages, key = read_id(id)
        return next((e for p in pages for e in self._by_page.get(p, ()) if e.key == key), None)

    def of_page(self, url: str) -> Sequence[Edit]:
        return self._by_page.get(page_hash(url), ())

    def among(self, urls: Iterable[str]) -> Edits:
        """These edits for a site of `urls`. What was hidden on a page that is no longer there is
        hidden on every page, as it may have moved."""
        edits = copy(self)
        edits.hidden_anywhere = frozenset(edit.key for edit in self.outside(urls) if edit.hidden)
        return edits

    def outside(self, urls: Iterable[str]) -> list[Edit]:
        """The edits whose page is none of `urls`."""
        pages = set(map(page_hash, urls)) if self._edits else set()
        return [edit for edit in self._edits if edit.pages.isdisjoint(pages)]
