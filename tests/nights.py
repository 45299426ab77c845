"""A small site on loopback, and builds of it with the stand-in pipeline."""

import json
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

from autofaq import Report, Source, build_site
from tests.servers import Site, serve
from tests.standin import use_stand_in


def article(title: str, *links: str, facts=("one", "two", "three", "four"), head="") -> str:
    """A page that shares no sentence with another title's."""
    anchors = "".join(f'<a href="{link}">more</a>' for link in links)
    prose = "".join(
        f"<p>Fact {fact} about {title} is that it has a long history, which is told here in plain "
        f"words. People have studied fact {fact} of {title} for many years, and they still do not "
        "agree on how it began or why it has lasted so long in so many places.</p>"
        for fact in facts
    )
    return (
        f'<!doctype html><html lang="en"><head><title>{title}</title>{head}</head><body>'
        f"<nav>{anchors}</nav><main><article><h1>{title}</h1>{prose}</article></main></body></html>"
    )


def snapshot(folder: Path) -> dict[str, str]:
    """A digest of every file beneath `folder` but the report, which holds timings."""
    files = (f for f in folder.rglob("*") if f.is_file() and f.name != "report.json")
    return {f.relative_to(folder).as_posix(): sha256(f.read_bytes()).hexdigest() for f in files}


def broken_links(folder: Path) -> list[str]:
    broken = []
    for file in [*folder.rglob("*.html"), *folder.rglob("*.md")]:
        for link in re.findall(r'(?:href="|src="|\]\(<?)([^"<>) ]+)', file.read_text()):
            parts = urlsplit(link)
            if not parts.scheme and not (file.parent / unquote(parts.path)).exists():
                broken.append(f"{file.name} -> {link}")
    return broken


@dataclass
class Nights:
    folder: Path
    written: Callable[[], list[str]]
    site: Site | None = None

    def __post_init__(self):
        self.out, self.state, self.docs = (self.folder / name for name in ("out", "state", "docs"))

    def write(self, *titles: str, **options) -> None:
        self.docs.mkdir(exist_ok=True)
        for title in titles:
            (self.docs / f"{title.lower()}.html").write_text(article(title, **options))

    def build(self, *choices, source: dict | None = None, **options) -> Report:
        where = {"url": self.site.url} if self.site else {"paths": [self.docs]}
        options = {"out": self.out, "state": self.state, **options}
        return build_site(Source(**{**where, **(source or {})}), *choices, **options)

    def entries(self) -> list[dict]:
        return list(map(json.loads, (self.out / "faq.jsonl").read_text().splitlines()))

    def titles(self) -> list[str]:
        return sorted({entry["title"] for entry in self.entries()})


@pytest.fixture
def files(tmp_path, monkeypatch) -> Nights:
    """The pages A, B and C in a folder, not yet built."""
    nights = Nights(tmp_path, use_stand_in(monkeypatch, tmp_path / "stand-in"))
    nights.write("A", "B", "C")
    return nights


ROUTES = {"/": article("Home", "a", "b"), "/a": article("A"), "/b": article("B", "c")}
ROUTES["/c"] = article("C")


@pytest.fixture(scope="session")
def first_night(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first-night")
    with serve(ROUTES) as site:
        with pytest.MonkeyPatch.context() as monkeypatch:
            nights = Nights(folder, use_stand_in(monkeypatch, folder / "stand-in"), site)
            nights.build()
        assert nights.written() == ["A", "B", "C", "Home"]
        yield nights


@pytest.fixture
def web(first_night, tmp_path, monkeypatch) -> Nights:
    """Home links to A and B, and B to C. All are built."""
    first_night.site.routes, first_night.site.paths = dict(ROUTES), []
    for folder in (first_night.out, first_night.state):
        shutil.copytree(folder, tmp_path / folder.name)
    return Nights(tmp_path, use_stand_in(monkeypatch, tmp_path / "stand-in"), first_night.site)
