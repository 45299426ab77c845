"""The published folder. A manifest lists our files, and no other is overwritten or deleted."""

import json
import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, StringConstraints, ValidationError

from autofaq.errors import AutoFaqError
from autofaq.folders import claim

MANIFEST = ".autofaq-manifest.json"


class _Manifest(BaseModel):
    # Bare names only, so that an edited manifest cannot point outside the folder.
    files: set[Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9.-]*$")]]


class Output:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._listed: set[str] = set()
        manifest = folder / MANIFEST
        try:
            if os.path.lexists(manifest):
                self._listed = _Manifest.model_validate_json(manifest.read_bytes()).files
        except (OSError, ValidationError) as error:
            raise AutoFaqError(
                f"The manifest {manifest} is damaged; choose another output folder."
            ) from error

    def check(self, names: Iterable[str]) -> None:
        """Raises if writing any of `names` would replace what is not ours."""
        for name in names:
            if os.path.lexists(self._folder / name) and not self._is_ours(name):
                raise AutoFaqError(
                    f"{self._folder / name} was not written by AutoFAQ; "
                    "move it, or choose another output folder."
                )

    def publish(self, files: Mapping[str, str], later: Collection[str] = ()) -> None:
        """Writes `files` in order, then deletes our others, except those `write` will get `later`.

        A file is listed before it is written, so a run that is killed strands nothing.
        """
        names = {*files, *later}
        self.check(sorted(names))
        self._list(self._listed | names)
        for name, text in files.items():
            self.write(name, text)
        for name in filter(self._is_ours, self._listed - names):
            (self._folder / name).unlink()
        self._list(names)

    def write(self, name: str, text: str) -> None:
        """Replaces a file in one step, unless it already holds `text`."""
        path, partial = self._folder / name, self._folder / ".autofaq.partial"
        data = text.encode(errors="replace")
        try:
            partial.unlink(missing_ok=True)
            if path.is_file() and path.read_bytes() == data:
                return
            with partial.open("xb") as file:
                file.write(data)
            partial.replace(path)
        except OSError as error:
            partial.unlink(missing_ok=True)
            raise AutoFaqError(f"{path} cannot be written: {error.strerror}.") from error

    def _is_ours(self, name: str) -> bool:
        path = self._folder / name
        return name in self._listed and path.is_file() and not path.is_symlink()

    def _list(self, names: set[str]) -> None:
        self.write(MANIFEST, json.dumps({"files": sorted(names)}, indent=2) + "\n")
        self._listed = names


@contextmanager
def open_output(folder: Path) -> Iterator[Output]:
    with claim(folder, "output"):
        yield Output(folder)
