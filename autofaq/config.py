"""A command's values: those of its flags, else those of autofaq.toml, else the defaults."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

from autofaq import commands, toml_file
from autofaq.errors import UsageError
from autofaq.option import Option, resolve, suggestion
from autofaq.options import EDITS, RIVALS, SHARED
from autofaq.publishing import Publishing
from autofaq.settings import Settings
lazy from autofaq.source import Source

CONFIG_FILE = "autofaq.toml"
_MEGABYTES = 1


class Config:
    """Each option's value is an attribute: `config.out`, `config.max_pages`."""

    def __init__(self, options: Sequence[Option], given: Mapping[Option, Any], folder: Path):
        self.given = given
        self._values = {o.name: given[o] if o in given else _default(o, folder) for o in options}

    def __getattr__(self, name: str) -> Any:
        if name not in vars(self).get("_values", ()):
            raise AttributeError(f"There is no option {name!r} here.")
        return self._values[name]

    def source(self) -> Source:
        if not (self.url or self.paths):
            raise UsageError(f"Give either a URL or local paths to read, or an {CONFIG_FILE}.")
        return self._fill(Source)

    def settings(self) -> Settings:
        return self._fill(Settings)

    def publishing(self) -> Publishing:
        return self._fill(Publishing)

    def edits_file(self) -> Path | None:
        """None if no file was named and the usual one is not there. A named one must be."""
        return self.edits if EDITS in self.given or os.path.lexists(self.edits) else None

    def _fill[T: (Source, Settings, Publishing)](self, kind: type[T]) -> T:
        names = {field.name for field in fields(kind)}
        return kind(**{name: value for name, value in self._values.items() if name in names})


def load_config(path: str | Path = CONFIG_FILE) -> Config:
    """What `autofaq build --config path` would work with."""
    return configure(SHARED, {}, Path(path))


def configure(options: Sequence[Option], flags: Mapping[Option, Any], file: Path | None) -> Config:
    saved = _read(file) if file else {}
    for one, other in (*RIVALS, *(pair[::-1] for pair in RIVALS)):
        if one in flags:
            saved.pop(other, None)
    return Config(options, {**saved, **flags}, file.parent if file else Path())


def own_options() -> dict[str, list[Option]]:
    """The options that stand in a command's own table, such as [serve], by command."""
    tables = {
        name: [option for option in command.OPTIONS if option.saved and option not in SHARED]
        for name, command in commands.find().items()
    }
    return {name: options for name, options in tables.items() if options}


def _default(option: Option, folder: Path) -> Any:
    if option.default is not None:
        return option.read(option.default, folder)
    return () if option.many else False if option.kind is bool else None


def _read(file: Path) -> dict[Option, Any]:
    """Checks the whole file, whichever command runs, so that a mistake shows at once."""
    values: dict[Option, Any] = {}
    document = toml_file.parse(toml_file.read_text(file, _MEGABYTES), file)
    for key, option, given in _keys(document, file):
        try:
            if option in values:
                raise ValueError("is given twice")
            values[option] = option.read(given, file.parent)
        except ValueError as error:
            raise UsageError(f"{file}: {key} {error}.") from error
        # A writer is a model's name, unless the file has a folder of that name beside it.
        if key == "writer" and (folder := resolve(values[option], file.parent)).is_dir():
            values[option] = os.path.realpath(folder)
    for one, other in RIVALS:
        if values.get(one) and values.get(other):
            raise UsageError(f"{file}: {one.key} and {other.key} exclude each other.")
    return values


def _keys(document: Mapping[str, Any], file: Path) -> Iterator[tuple[str, Option, object]]:
    tables = own_options()
    known = {option.key: option for option in SHARED}
    known |= {f"{name}.{o.key}": o for name, options in tables.items() for o in options}
    for top, value in document.items():
        table = isinstance(value, dict) and top not in known
        pairs = [(f"{top}.{k}", v) for k, v in value.items()] if table else [(top, value)]
        for key, given in pairs:
            spelt = key.replace("_", "-")
            if spelt in known:
                yield key, known[spelt], given
            elif (bare := spelt.partition(".")[2]) in known:
                raise UsageError(f"{file}: {bare} belongs at the top, not under [{top}].")
            else:
                homes = [f"[{name}]" for name in tables if f"{name}.{spelt}" in known]
                hint = f"; put it under {' or '.join(homes)}." if homes else ""
                raise UsageError(f"{file}: {key} is no option{hint or suggestion(spelt, known)}")
