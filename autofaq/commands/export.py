import sys
from pathlib import Path

from autofaq.config import Config
from autofaq.option import Option
from autofaq.options import STATE
lazy from autofaq.exports import export
lazy from autofaq.stored import open_stored

HELP = "write the entries of the last build as one file"
OPTIONS = (
    Option("format", "what to write", choices=("csv", "json", "dialogflow"), default="csv"),
    Option(
        "output",
        "write this file, not standard output",
        kind=Path,
        metavar="FILE",
        example="faq.csv",
    ),
    STATE,
)


def run(config: Config) -> None:
    with open_stored(config.state) as stored:
        data = export(stored.published(), config.format)
    if config.output:
        config.output.write_bytes(data)
    else:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
