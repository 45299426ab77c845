"""The published folder. A manifest lists our files, and no other is overwritten or deleted."""

import os
import shutil
from collections.abc import Iterable, Iterator, Set
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ValidationError

from autofaq.errors import AutoFaqError
from autofaq.folders import claim
from autofaq_crawler.marks import MANIFEST

REPORT, STAGE = "report.json", ".autofaq-partial"
_FAREWELLS = {
    ".html": b'<!doctype html>\n<html lang="en"><head><meta name="robots" content="noindex">'
    b"<title>Removed</title></head><body><p>This page was removed.</p></body></html>\n",
    ".md": b"This page was removed.\n",
}


def _inside(name: str) -> str:
    parts = name.split("/")
    if any(not p or p.startswith(".") or "\0" in p or PureWindowsPath(p).name != p for p in parts):
        raise ValueError(f"{name!r} is not a plain relative path")
    return name


class _Manifest(BaseModel):
    """`seal` is a hash of the files' contents and of what they were made from.

    `crawl` is the `Source.crawl_key` of their source, kept here to outlast a lost state.
    """

    seal: str = ""
    crawl: str = ""
    files: list[Annotated[str, AfterValidator(_inside)]]


class Output:
    def __init__(self, folder: Path) -> None:
        self._folder, self._stage = folder, folder / STAGE
        self._manifest, self._staged = _Manifest(files=[]), 0
        manifest = folder / MANIFEST
        try:
            if os.path.lexists(manifest):
                self._manifest = _Manifest.model_validate_json(manifest.read_bytes())
        except (OSError, ValidationError) as error:
            raise AutoFaqError(
                f"The manifest {manifest} is damaged; choose another output folder."
            ) from error
        self._listed = set(self._manifest.files)

    def files(self) -> set[str]:
        """Ours that are on disk, but for the report."""
        return set(filter(self._is_ours, self._listed - {REPORT}))

    def crawl(self) -> str:
        return self._manifest.crawl

    def holds(self, inputs: str) -> bool:
        """Whether the folder is just as `publish` left it for `inputs`."""
        return self._manifest.seal == self._seal(inputs, self.files())

    def check(self, names: Iterable[str]) -> None:
        """Raises if writing any of `names` would replace what is not ours, or leave the folder."""
        for name in names:
            try:
                path = self._folder / _inside(name)
            except ValueError as error:
                raise AutoFaqError(f"A file cannot be published: {error}.") from error
            taken = os.path.lexists(path) and not self._is_ours(name)
            if obstacle := self._obstacle(name) or (taken and path):
                raise AutoFaqError(
                    f"{obstacle} was not written by AutoFAQ; "
                    "move it, or choose another output folder."
                )

    def publish(
        self,
        files: Iterable[tuple[str, bytes]],
        inputs: str = "",
        precious: Set[str] = frozenset(),
        crawl: str = "",
    ) -> set[str]:
        """Writes `files` in order, then deletes our others, unless one of those is `precious`.

        All are staged first, so a full disk or a failing template changes nothing. A file is
        listed before it is moved into place, so a run that is killed strands nothing. Returns
        the names of `files`.
        """
        names, moves, changed = set[str](), list[tuple[Path, str]](), set[str]()
        for name, data in files:
            self.check([name])
            names.add(name)
            if name in changed or not self._has(name, data):
                changed.add(name)
                moves.append((self._prepare(name, data), name))
        doomed = sorted(self.files() - names)
        spared, doomed = ([], doomed) if precious.isdisjoint(doomed) else (doomed, [])
        # Doomed pages link to each other, so all lose their links before the first one goes.
        pages = [name for name in doomed if PurePosixPath(name).suffix in _FAREWELLS]
        moves += ((self._prepare(n, _FAREWELLS[PurePosixPath(n).suffix]), n) for n in pages)
        if not names <= self._listed:
            self._list(self._listed | names, self.crawl())
        for staged, name in moves:
            self._move(staged, name)
        for name in sorted(doomed, key=set(pages).__contains__):
            self._delete(name)
        self._list({*names, *spared}, crawl, "" if spared else self._seal(inputs, names))
        return names

    def write(self, name: str, data: bytes) -> None:
        """Replaces a listed file in one step, unless it already holds `data`."""
        if not self._has(name, data):
            self._move(self._prepare(name, data), name)

    def clear_stage(self) -> None:
        if self._stage.is_symlink():
            self._stage.unlink()
        shutil.rmtree(self._stage, ignore_errors=True)

    def _has(self, name: str, data: bytes) -> bool:
        path = self._folder / name
        return path.is_file() and path.read_bytes() == data

    def _prepare(self, name: str, data: bytes) -> Path:
        self._staged += 1
        staged = self._stage / str(self._staged)
        with self._changing(name):
            self._stage.mkdir(exist_ok=True)
            with staged.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())  # Or a power cut could leave it empty under its new name.
        return staged

    def _move(self, staged: Path, name: str) -> None:
        with self._changing(name) as path:
            path.parent.mkdir(parents=True, exist_ok=True)
            staged.replace(path)

    def _delete(self, name: str) -> None:
        with self._changing(name) as path:
            path.unlink()

    @contextmanager
    def _changing(self, name: str) -> Iterator[Path]:
        path = self._folder / name
        try:
            yield path
        except OSError as error:
            raise AutoFaqError(f"{path} cannot be written: {error.strerror}.") from error

    def _folders(self, name: str) -> list[Path]:
        return [self._folder / parent for parent in PurePosixPath(name).parents[:-1]]

    def _obstacle(self, name: str) -> Path | None:
        """What stands where a folder of `name` should be. A link could lead anywhere."""
        folders = self._folders(name)
        return next((f for f in folders if f.is_symlink() or (f.exists() and not f.is_dir())), None)

    def _is_ours(self, name: str) -> bool:
        path = self._folder / name
        plain = path.is_file() and not path.is_symlink()
        return name in self._listed and plain and not self._obstacle(name)

    def _seal(self, inputs: str, names: Set[str]) -> str:
        seal = sha256(inputs.encode())
        for name in sorted(names):
            seal.update(name.encode() + sha256((self._folder / name).read_bytes()).digest())
        return seal.hexdigest()

    def _list(self, names: Set[str], crawl: str, seal: str = "") -> None:
        dropped = (name for name in self._listed - names if not self._obstacle(name))
        for folder in sorted({f for name in dropped for f in self._folders(name)}, reverse=True):
            with suppress(OSError):  # A folder that still holds something stays.
                folder.rmdir()
        self._listed = {*names, REPORT}
        self._manifest = _Manifest(seal=seal, crawl=crawl, files=sorted(self._listed))
        self.write(MANIFEST, self._manifest.model_dump_json(indent=2).encode() + b"\n")


@contextmanager
def open_output(folder: Path) -> Iterator[Output]:
    with claim(folder, "output"):
        output = Output(folder)
        output.clear_stage()
        try:
            yield output
        finally:
            output.clear_stage()
