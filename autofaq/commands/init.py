import os
from pathlib import Path

from autofaq.config import CONFIG_FILE, Config
from autofaq.errors import AutoFaqError
from autofaq.options import SHARED
lazy from autofaq.starter_files import EDITS, config_text

HELP = f"write an {CONFIG_FILE} with the options given, and an edits file"
OPTIONS = SHARED
READS_CONFIG = False


def run(config: Config) -> None:
    if os.path.lexists(CONFIG_FILE):
        raise AutoFaqError(f"{CONFIG_FILE} is already there; edit it, or move it away.")
    config.settings(), config.publishing()
    source = config.source() if config.url or config.paths else None
    text = config_text(config.given)
    if not os.path.lexists(config.edits):
        _create(config.edits, EDITS)
    _create(Path(CONFIG_FILE), text)
    print("Now run: autofaq build" if source else "Set url or paths, then run: autofaq build")


def _create(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        file.write(text.encode())
    print(f"Wrote {path}.")
