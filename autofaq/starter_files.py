"""The commented files that `autofaq init` writes."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from textwrap import wrap
from typing import Any

import tomlkit

from autofaq.config import own_options
from autofaq.option import Option
from autofaq.options import EDITS as EDITS_OPTION
from autofaq.options import GROUPS

_HEAD = """\
# AutoFAQ's options. A flag of the same name wins over a key here, and paths are relative to this
# file. To set an option, take the # from the start of its line.
"""

EDITS = """\
# The editors' decisions, which every build applies. Type them here, or run: autofaq review
#
# [[entry]]
# id = "an id from faq.jsonl, or the link to a question"
# status = "hidden"
#
# [[entry]]
# id = "another id or link"
# question = "A better wording?"
# pin = true
#
# [[entry]]
# page = "https://example.org/docs/install.html"
# question = "A question of your own?"
# quote = "Words from that page. For your own words, write answer in place of quote."
"""


def config_text(given: Mapping[Option, Any]) -> str:
    """Every option, switched off unless it is `given`."""
    # Named, so that a build stops if the file is lost and publishes nothing that was hidden.
    given = {EDITS_OPTION: EDITS_OPTION.default, **given}
    groups = [(f"# --- {name} ---", options) for name, options in GROUPS.items()]
    tables = [(f"[{name}]", options) for name, options in own_options().items()]
    parts = (part for group in (*groups, *tables) for part in _group(*group, given))
    return "\n".join([_HEAD, *parts])


def _group(heading: str, options: Sequence[Option], given: Mapping[Option, Any]) -> Iterator[str]:
    yield f"{heading}\n"
    for option in options:
        example = option not in given and option.example is not None
        about = f"{option.about[0].upper()}{option.about[1:]}.{' For example:' if example else ''}"
        blank = False if option.kind is bool else "..."
        values = (given.get(option), option.example, option.default, blank)
        line = tomlkit.dumps({option.key: _plain(next(v for v in values if v is not None))})
        comment = "".join(f"# {text}\n" for text in wrap(about, 98))
        yield comment + (line if option in given else f"#{line}")


def _plain(value: object) -> object:
    if isinstance(value, tuple | list):
        return list(map(_plain, value))
    return value.as_posix() if isinstance(value, Path) else value
