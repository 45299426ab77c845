"""The command line's parser, and its exit codes. Nothing heavy is imported before it parses."""

import argparse
import io
import logging
import os
import sys
import warnings
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any, NoReturn

from autofaq import commands
from autofaq.config import CONFIG_FILE, configure
from autofaq.errors import AutoFaqError, UsageError
from autofaq.option import Option, suggestion
from autofaq.printing import one_line

_CONFIG = Option("config", f"read this in place of ./{CONFIG_FILE}", kind=Path, metavar="FILE")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see {self.prog} --help).")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="autofaq", description="Turns a website into ranked FAQ pages.")
    parser.add_argument("--version", action="version", version=f"autofaq {version('autofaq')}")
    subparsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, command in commands.find().items():
        does = command.HELP
        # An abbreviation in someone's cron job would break when an option is added.
        sub = subparsers.add_parser(name, help=does, description=does, allow_abbrev=False)
        for option in _options(command):
            _add(sub, option)
    return parser


def _options(command: commands.Command) -> list[Option]:
    return [*command.OPTIONS, *([_CONFIG] if getattr(command, "READS_CONFIG", True) else [])]


def _add(parser: argparse.ArgumentParser, option: Option) -> None:
    notes = [option.about]
    if option.many and not option.positional:
        notes.append("; repeatable")
    if option.default is not None:
        notes.append(f" ({', '.join(option.default) if option.many else option.default})")
    # With no default here, only the flags that were given take the place of the file's values.
    how: dict[str, Any] = {"help": "".join(notes).replace("%", "%%"), "default": None}
    if option.kind is bool:
        how["action"] = argparse.BooleanOptionalAction if option.saved else "store_true"
    elif option.kind is int:
        how |= {"type": int, "metavar": option.metavar or "N"}
    else:
        how["metavar"] = option.metavar or option.key.upper()
    if option.positional:
        parser.add_argument(option.name, nargs="*" if option.many else None, **how)
    else:
        how |= {"action": "append"} if option.many else {}
        parser.add_argument(f"--{option.key}", dest=option.name, **how)


def _run(argv: Sequence[str] | None) -> None:
    arguments, unknown = _parser().parse_known_args(argv)
    command = commands.find()[arguments.command]
    options = _options(command)
    if unknown:
        word, known = unknown[0].partition("=")[0], (f"--{o.key}" for o in options)
        raise UsageError(f"autofaq {arguments.command} takes no {word}{suggestion(word, known)}")
    flags = {}
    for option in options:
        if (given := getattr(arguments, option.name)) not in (None, []):
            try:
                flags[option] = option.read(given)
            except ValueError as error:
                flag = option.metavar if option.positional else f"--{option.key}"
                raise UsageError(f"{flag} {error}.") from error
    file = flags.pop(_CONFIG, None)
    if not file and _CONFIG in options and os.path.lexists(CONFIG_FILE):
        file = Path(CONFIG_FILE)
    log = logging.getLogger("autofaq")
    log.handlers, log.propagate = [logging.StreamHandler()], False
    log.setLevel(logging.INFO)
    command.run(configure(command.OPTIONS, flags, file))


def main(argv: Sequence[str] | None = None) -> int:
    if not sys.warnoptions:
        warnings.simplefilter("ignore")  # Our libraries speak to their developers, not our users.
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Only a terminal is bound to the locale's characters; a file or a pipe must lose none.
        encoding = sys.stdout.encoding if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace", line_buffering=True)
    try:
        _run(argv)
    except AutoFaqError as error:
        return _fail(str(error), 2 if isinstance(error, UsageError) else 1)
    except KeyboardInterrupt:
        return _fail("Interrupted.")
    except OSError as error:
        # If it was stdout that failed, Python would try it again on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _fail(f"{error.filename or 'Input or output failed'}: {error.strerror or error}.")
    return 0


def _fail(message: str, status: int = 1) -> int:
    print(f"autofaq: {one_line(message)}", file=sys.stderr)
    return status
