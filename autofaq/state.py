"""What is kept between runs: each page's article and FAQ, and what was last published."""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass, replace
from os.path import realpath
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from autofaq.errors import AutoFaqError
from autofaq.faq import Faq
from autofaq.folders import claim
from autofaq.names import page_name
from autofaq_crawler.article import Article

FILE = "state.sqlite"
# Later releases must read this: a field added to Faq needs a default, anything else a migration.
VERSION = 1
_SCHEMA = f"""
PRAGMA journal_mode = WAL;
BEGIN;
CREATE TABLE pages (
    source, name, url, text, recipe, asked, exhausted, faq, article, PRIMARY KEY (source, name)
);
CREATE INDEX same_text ON pages (text, recipe);
CREATE TABLE records (source, name, url, record, PRIMARY KEY (source, name));
CREATE TABLE published (source, name, faq, PRIMARY KEY (source, name));
CREATE TABLE builds (source PRIMARY KEY, options, files);
PRAGMA user_version = {VERSION};
COMMIT;
"""
_FAQ, _ARTICLE = TypeAdapter(Faq), TypeAdapter(Article)


@dataclass(frozen=True)
class Work:
    """An FAQ of up to `asked` entries, with the hashes of the text and recipe that it came from."""

    text: str
    recipe: str
    asked: int
    exhausted: bool
    faq: Faq

    def serves(self, text: str, recipe: str, questions: int) -> bool:
        enough = questions <= self.asked or self.exhausted
        return (self.text, self.recipe) == (text, recipe) and enough


def best(faq: Faq, questions: int) -> Faq:
    """The state keeps the rest, for the day that `questions` is raised again."""
    if len(faq.entries) < questions:
        return faq
    return replace(faq, entries=faq.entries[:questions], note="")


class State:
    """The pages of one source, each known by its `page_name`. Every change is one transaction."""

    def __init__(self, database: sqlite3.Connection, source: str) -> None:
        self._database, self.source = database, source

    def is_empty(self) -> bool:
        """Whether no source in the state has a page."""
        return not self._database.execute("SELECT 1 FROM pages LIMIT 1").fetchone()

    def urls(self) -> dict[str, str]:
        return dict(self._select("name, url FROM pages"))

    def work(self, url: str) -> Work | None:
        row = self._row("text, recipe, asked, exhausted, faq FROM pages", url)
        return _work(*row) if row else None

    def twins(self, text: str, recipe: str) -> Iterator[Work]:
        """Work on this very text, under any name and in any source."""
        query = "SELECT text, recipe, asked, exhausted, faq FROM pages WHERE text=? AND recipe=?"
        return (_work(*row) for row in self._database.execute(query, (text, recipe)))

    def article(self, url: str) -> Article | None:
        row = self._row("article FROM pages", url)
        return unpack(row[0]) if row else None

    def faqs(self, questions: int) -> Iterator[Faq]:
        rows = self._select("faq FROM pages", "ORDER BY name")
        return (best(_FAQ.validate_json(faq), questions) for (faq,) in rows)

    def published(self) -> Iterator[Faq]:
        rows = self._select("faq FROM published", "ORDER BY name")
        return (_FAQ.validate_json(faq) for (faq,) in rows)

    def records(self) -> Iterable[tuple[str, bytes]]:
        return self._select("url, record FROM records")

    def options(self) -> dict[str, Any] | None:
        """Those of the last build."""
        row = self._select("options FROM builds").fetchone()
        return json.loads(row[0]) if row else None

    def last_into(self, out: Path) -> dict[str, Any] | None:
        """The options of the last build, of any source, whose output folder was `out`."""
        rows = self._database.execute("SELECT options FROM builds ORDER BY rowid DESC")
        builds = (json.loads(options) for (options,) in rows)
        return next((b for b in builds if realpath(b["out"]) == realpath(out)), None)

    def files(self) -> set[str]:
        """What the last build of each source in the state published."""
        rows = self._database.execute("SELECT files FROM builds")
        return {name for (files,) in rows for name in json.loads(files)}

    def save(self, article: Article, work: Work, record: bytes | None) -> None:
        faq = _json(replace(work.faq, url=article.url))
        values = work.text, work.recipe, work.asked, work.exhausted, faq, pack(article)
        with self._database:
            self._put("pages", page_name(article.url), article.url, *values)
            self._remember(article.url, record)

    def settle(self, records: Mapping[str, bytes | None], gone: Iterable[str]) -> None:
        """Forgets the pages at the URLs in `gone`, and keeps the crawler's `records`."""
        with self._database:
            for url in gone:
                self._delete("pages", url)
                self._delete("records", url)
            for url, record in records.items():
                self._remember(url, record)

    def start_build(self, options: object) -> None:
        """Lets readers find a source whose first build has not ended."""
        with self._database:
            row = self.source, _json(options), "[]"
            self._database.execute("INSERT OR IGNORE INTO builds VALUES (?, ?, ?)", row)

    def end_build(
        self, options: object, files: Iterable[str], changed: Iterable[Faq], gone: Iterable[str]
    ) -> None:
        with self._database:
            for url in gone:
                self._delete("published", url)
            for faq in changed:
                self._put("published", page_name(faq.url), _json(faq))
            self._put("builds", _json(options), json.dumps(sorted(files)))

    def _remember(self, url: str, record: bytes | None) -> None:
        if record is None:
            self._delete("records", url)
        else:
            self._put("records", page_name(url), url, record)

    def _select(self, what: str, rest: str = "", *values: str) -> sqlite3.Cursor:
        query = f"SELECT {what} WHERE source = ? {rest}"
        return self._database.execute(query, (self.source, *values))

    def _row(self, what: str, url: str) -> Any:
        return self._select(what, "AND name = ?", page_name(url)).fetchone()

    def _put(self, table: str, *values: object) -> None:
        query = f"INSERT OR REPLACE INTO {table} VALUES (?{', ?' * len(values)})"
        self._database.execute(query, (self.source, *values))

    def _delete(self, table: str, url: str) -> None:
        query = f"DELETE FROM {table} WHERE source = ? AND name = ?"
        self._database.execute(query, (self.source, page_name(url)))


def pack(article: Article) -> bytes:
    return zlib.compress(_ARTICLE.dump_json(article))


def unpack(packed: bytes) -> Article:
    return _ARTICLE.validate_json(zlib.decompress(packed))


def _work(text: str, recipe: str, asked: int, exhausted: int, faq: str) -> Work:
    return Work(text, recipe, asked, bool(exhausted), _FAQ.validate_json(faq))


def _json(value: Any) -> str:
    return json.dumps(asdict(value), default=str)


@contextmanager
def connect(file: Path) -> Iterator[sqlite3.Connection]:
    """Turns whatever goes wrong with the database into one sentence."""
    try:
        with closing(sqlite3.connect(file)) as database:
            if version(database) > VERSION:
                raise AutoFaqError(
                    f"The state {file} was written by a newer AutoFAQ; "
                    "upgrade, or choose another state folder."
                )
            yield database
    except sqlite3.OperationalError as error:
        raise AutoFaqError(f"The state {file} cannot be used: {error}.") from error
    except (sqlite3.DatabaseError, ValidationError, zlib.error) as error:
        raise AutoFaqError(f"The state {file} is damaged; delete it to start anew.") from error


def version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


@contextmanager
def open_state(folder: Path, source: str) -> Iterator[State]:
    """Locks `folder` for writing. A first run that saves no page leaves nothing behind."""
    file, is_empty = folder / FILE, False
    with claim(folder, "state"):
        try:
            with connect(file) as database:
                if version(database) == 0:
                    database.executescript(_SCHEMA)
                state = State(database, source)
                try:
                    yield state
                finally:
                    is_empty = state.is_empty()
        finally:
            if is_empty:
                file.unlink()
