"""The command line's options, and its exit codes. Nothing heavy is imported before they parse."""

import argparse
import io
import os
import sys
import warnings
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn, get_args

from autofaq.errors import AutoFaqError, UsageError
from autofaq.printing import one_line
from autofaq.settings import Recipe, Settings


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see {self.prog} --help).")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="autofaq", description="Turns a website into ranked FAQ pages.")
    parser.add_argument("--version", action="version", version=f"autofaq {version('autofaq')}")
    parser.set_defaults(source_url=None, max_pages=None)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, does: str, url: str) -> argparse.ArgumentParser:
        # An abbreviation in someone's cron job would break when an option is added.
        sub = commands.add_parser(name, help=does, description=does, allow_abbrev=False)
        add = sub.add_argument
        add("paths", nargs="*", metavar="PATH", help="an HTML, Markdown or text file, or a folder")
        add("--url", help=url)
        add("--selector", metavar="CSS", help="where an article's body is, if it is not found")
        return sub

    build = command("build", "write the FAQ pages of a site", "read this page and those beneath it")
    command("extract", "print the text that would be read", "read this page")
    explain = command("explain", "show why each question was kept or dropped", "read this page")

    add = build.add_argument
    add("--out", type=Path, default="faq", metavar="DIR", help="where the pages go (%(default)s)")
    add(
        "--state",
        type=Path,
        default=".autofaq",
        metavar="DIR",
        help="where finished work is kept between runs (%(default)s)",
    )
    add("--max-pages", type=int, metavar="N", help="stop after this many articles")
    add("--source-url", metavar="URL", help="where readers find the local files, for the links")
    add("--dry-run", action="store_true", help="list the pages; load no model and write nothing")
    explain.add_argument("--json", action="store_true", help="print JSON")
    for add in (build.add_argument, explain.add_argument):
        add(
            "--questions",
            type=int,
            default=Settings.questions,
            metavar="N",
            help="at most this many for an article (%(default)s)",
        )
        add(
            "--recipe",
            choices=get_args(Recipe),
            default=Settings.recipe,
            help="paper runs the stages with the AutoFAQ paper's settings",
        )
        add("--languagetool", metavar="local|URL", help="check grammar with LanguageTool")
        add("--writer", metavar="MODEL", help="write the questions with this model or folder")
        add("--endpoint", metavar="URL", help="the OpenAI-compatible server that runs the writer")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    if not sys.warnoptions:
        warnings.simplefilter("ignore")  # Our libraries speak to their developers, not our users.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        arguments = _parser().parse_args(argv)
        from autofaq.commands import run

        run(arguments)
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
