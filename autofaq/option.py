"""How an option is declared: once, for its flag, its key in autofaq.toml and `autofaq init`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from difflib import get_close_matches
from os.path import expanduser
from pathlib import Path
from typing import Any

from autofaq.errors import UsageError

_KINDS = {
    str: "text in quotes",
    Path: "a path in quotes",
    int: "a whole number without quotes",
    bool: "true or false without quotes",
}


@dataclass(frozen=True, eq=False)
class Option:
    """`key` is the flag without its dashes. A command finds the value under `name`.

    `kind` is str, Path, int or bool. An option that takes `many` is repeatable and gives a tuple.
    `check` raises ValueError or UsageError for a bad value. `example` is what `init` shows where
    there is no default. An option that is not `saved` belongs to one call and not in the file.
    """

    key: str
    help: str
    _: KW_ONLY
    kind: type = str
    default: Any = None
    metavar: str | None = None
    choices: Sequence[str] = ()
    least: int | None = None
    most: int | None = None
    many: bool = False
    positional: bool = False
    check: Callable[[Any], object] | None = None
    example: Any = None
    saved: bool = True
    dest: str | None = None

    @property
    def name(self) -> str:
        return self.dest or self.key.replace("-", "_")

    @property
    def about(self) -> str:
        return f"{self.help}: {', '.join(self.choices)}" if self.choices else self.help

    def read(self, given: object, folder: Path = Path()) -> Any:
        """The value of a flag or key, with paths taken from `folder`.

        Raises ValueError with the rest of a sentence that starts with the option's name.
        """
        if not self.many:
            return self._one(given, folder)
        values = given if isinstance(given, list | tuple) else [given]
        return tuple(dict.fromkeys(self._one(value, folder) for value in values))

    def _one(self, value: Any, folder: Path) -> Any:
        given, wanted = type(value), str if self.kind is Path else self.kind
        if given is not wanted:
            raise ValueError(f"must be {_KINDS[self.kind]}")
        if wanted is str and not value.strip():
            raise ValueError("must not be empty")
        if self.kind is Path and any(character < " " for character in value):
            raise ValueError("holds a control character; write a path's backslashes as /")
        if self.choices and value not in self.choices:
            raise ValueError(f"must be one of {', '.join(self.choices)}, not {value!r}")
        if self.least is not None and value < self.least:
            raise ValueError(f"must be at least {self.least}, not {value}")
        if self.most is not None and value > self.most:
            raise ValueError(f"must be at most {self.most}, not {value}")
        try:
            if self.check:
                self.check(value)
        except (ValueError, UsageError) as error:
            raise ValueError(f"is wrong: {str(error).removesuffix('.')}") from error
        return resolve(value, folder) if self.kind is Path else value


def resolve(text: str, folder: Path) -> Path:
    return folder / expanduser(text)  # noqa: PTH111 - Path's own raises for a file named ~draft.


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of a sentence about an unknown `word`."""
    close = get_close_matches(word.lower(), list(known), n=1)
    return f"; did you mean {close[0]}?" if close else "."
