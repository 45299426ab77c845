"""Reading what the last build left in a state. This takes no lock, so a build may be running."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import TypeAdapter

from autofaq import extras
from autofaq.errors import AutoFaqError
from autofaq.faq import Faq
from autofaq.publishing import Publishing
from autofaq.settings import Settings
from autofaq.source import Source
from autofaq.state import FILE, State, best, connect, version
from autofaq_crawler.article import Article


@dataclass(frozen=True)
class Options:
    """What a build was called with, as the state keeps it."""

    source: Source
    settings: Settings
    publishing: Publishing
    out: Path
    edits: str | Path | None
    approved_only: bool

    def absolute(self) -> Options:
        """With paths that mean the same to a reader in another folder."""
        templates = self.publishing.templates
        return replace(
            self,
            source=replace(self.source, paths=[Path(p).absolute() for p in self.source.paths]),
            publishing=replace(self.publishing, templates=templates and Path(templates).absolute()),
            out=self.out.absolute(),
            edits=self.edits and Path(self.edits).absolute(),
        )


class Stored:
    """Options are checked only when they are asked for, as a folder that one names may be gone."""

    def __init__(self, state: State) -> None:
        self._state, self._options = state, state.options() or {}
        self.out = Path(self._options["out"])
        self.edits = Path(self._options["edits"]) if self._options["edits"] else None
        self.approved_only: bool = self._options["approved_only"]
        self._questions: int = self._options["settings"]["questions"]

    @property
    def source(self) -> Source:
        return self._option("source", Source)

    @property
    def settings(self) -> Settings:
        return self._option("settings", Settings)

    @property
    def publishing(self) -> Publishing:
        return self._option("publishing", Publishing)

    def written(self) -> Iterator[Faq]:
        """The FAQs before edits."""
        return extras.written(self._state, self.settings)

    def published(self) -> Iterator[Faq]:
        """The FAQs as the last finished build published them, after edits."""
        return self._state.published()

    def faq(self, url: str) -> Faq | None:
        """What the models wrote for one article."""
        work = self._state.work(url)
        return best(work.faq, self._questions) if work else None

    def article(self, url: str) -> Article | None:
        return self._state.article(url)

    def _option[T](self, name: str, kind: type[T]) -> T:
        return TypeAdapter(kind).validate_python(self._options[name])


@contextmanager
def open_stored(folder: str | Path) -> Iterator[Stored]:
    """The source that was last built with the state in `folder`."""
    file = Path(folder, FILE)
    nothing = AutoFaqError(f"There is no build in the state folder {folder}; run `autofaq build`.")
    if not file.is_file():
        raise nothing
    with connect(file) as database:
        database.execute("PRAGMA query_only = ON")
        database.execute("BEGIN")  # One view of the state, whatever a build does meanwhile.
        query = "SELECT source FROM builds WHERE source IN (SELECT source FROM pages)"
        last = version(database) and database.execute(f"{query} ORDER BY rowid DESC").fetchone()
        if not last:
            raise nothing
        yield Stored(State(database, last[0]))
