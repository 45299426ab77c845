"""Each page's FAQ, kept between runs so that an unchanged page needs no model."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from autofaq.errors import AutoFaqError
from autofaq.faq import Faq
from autofaq.folders import claim
from autofaq.models.store import WEIGHTS
from autofaq.names import page_name
from autofaq.settings import Settings
from autofaq_crawler.article import Article

# Later releases must read this: a field added to Faq needs a default, anything else a migration.
VERSION = 1
_SCHEMA = f"""
BEGIN;
CREATE TABLE pages (
    source TEXT NOT NULL,
    name TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    faq TEXT NOT NULL,
    PRIMARY KEY (source, name)
);
PRAGMA user_version = {VERSION};
COMMIT;
"""
_FAQ = TypeAdapter(Faq)


def fingerprint(article: Article, settings: Settings) -> str:
    """A hash of everything that decides an article's FAQ."""
    inputs = [asdict(article), asdict(settings), _release(), _writer_files(settings)]
    return sha256(json.dumps(inputs).encode()).hexdigest()


def _writer_files(settings: Settings) -> list[tuple[str, int, int]]:
    """A model folder can change under its name, and is too large to hash on every run."""
    if settings.endpoint or not settings.writer:
        return []
    files = sorted(file for file in Path(settings.writer).glob("*") if file.is_file())
    return [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files]


@cache
def _release() -> list[str]:
    # A .checkpoint is a training run's scratch file, and is not shipped.
    files = sorted(f for f in WEIGHTS.rglob("*") if f.is_file() and f.suffix != ".checkpoint")
    return [version("autofaq"), *(sha256(file.read_bytes()).hexdigest() for file in files)]


class State:
    """The pages of one source. Every change is committed at once."""

    def __init__(self, file: Path, source: str) -> None:
        self._file, self._source = file, source
        self._connection: sqlite3.Connection | None = None

    def find(self, url: str, fingerprint: str) -> Faq | None:
        query = "SELECT faq FROM pages WHERE source = ? AND name = ? AND fingerprint = ?"
        row = self.connect().execute(query, (self._source, page_name(url), fingerprint)).fetchone()
        return _FAQ.validate_json(row[0]) if row else None

    def save(self, faq: Faq, fingerprint: str) -> None:
        row = (self._source, page_name(faq.url), fingerprint, json.dumps(asdict(faq)))
        with self.connect() as database:
            database.execute("INSERT OR REPLACE INTO pages VALUES (?, ?, ?, ?)", row)

    def remove(self, urls: Iterable[str]) -> None:
        rows = [(self._source, page_name(url)) for url in urls]
        with self.connect() as database:
            database.executemany("DELETE FROM pages WHERE source = ? AND name = ?", rows)

    def faqs(self) -> list[Faq]:
        query = "SELECT faq FROM pages WHERE source = ? ORDER BY name"
        return [_FAQ.validate_json(faq) for (faq,) in self.connect().execute(query, [self._source])]

    def connect(self) -> sqlite3.Connection:
        """The file is made on first use, so a run that reads no article leaves none behind."""
        if self._connection is None:
            self._connection = sqlite3.connect(self._file)
            (found,) = self._connection.execute("PRAGMA user_version").fetchone()
            if found > VERSION:
                raise AutoFaqError(
                    f"The state {self._file} was written by a newer AutoFAQ; "
                    "upgrade, or choose another state folder."
                )
            if found == 0:
                self._connection.executescript(_SCHEMA)
        return self._connection

    def close(self) -> None:
        if self._connection:
            self._connection.close()


@contextmanager
def open_state(folder: Path, source: str) -> Iterator[State]:
    file = folder / "state.sqlite"
    state = State(file, source)
    with claim(folder, "state"):
        try:
            if file.exists():
                state.remove(())  # Finds a newer or damaged state before any work.
            yield state
        except sqlite3.OperationalError as error:
            raise AutoFaqError(f"The state {file} cannot be used: {error}.") from error
        except (sqlite3.DatabaseError, ValidationError) as error:
            raise AutoFaqError(f"The state {file} is damaged; delete it to start anew.") from error
        finally:
            state.close()
