"""One module for each command, named as the command is. All are imported for `autofaq --help`,
so each imports what it works with inside `run`."""

import pkgutil
from collections.abc import Sequence
from importlib import import_module
from typing import Protocol, cast

from autofaq.option import Option
lazy from autofaq.config import Config


class Command(Protocol):
    """`OPTIONS` are shared ones from `autofaq.options`, and the command's own.

    A module that sets `READS_CONFIG = False` gets its flags and the defaults alone.
    """

    HELP: str
    OPTIONS: Sequence[Option]

    def run(self, config: Config) -> None: ...


def find() -> dict[str, Command]:
    names = (module.name for module in pkgutil.iter_modules(__path__))
    return {name: cast(Command, import_module(f"{__name__}.{name}")) for name in names}
