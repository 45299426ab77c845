"""Hashes that tell whether earlier work still holds."""

import json
from dataclasses import asdict
from functools import cache
from hashlib import sha256
from pathlib import Path

from autofaq.models.store import REVISION, WEIGHTS
from autofaq.settings import Recipe, Settings
from autofaq_crawler.article import Article


def digest(*values: object) -> str:
    return sha256(json.dumps(values, default=str).encode()).hexdigest()


def text_hash(article: Article) -> str:
    """Leaves out the URL, so that a page that moves needs no model."""
    return digest(article.title, [asdict(section) for section in article.sections])


def recipe_hash(settings: Settings) -> str:
    """All that decides how entries are written, but for how many and where the models run."""
    choices = settings.recipe, bool(settings.languagetool), settings.writer, settings.endpoint
    return digest(choices, _writer_files(settings), models_hash(settings.recipe))


@cache
def models_hash(recipe: Recipe = "default") -> str:
    # A .checkpoint is a training run's scratch file, and is not shipped.
    files = sorted(f for f in WEIGHTS.rglob("*") if f.is_file() and f.suffix != ".checkpoint")
    files = [file for file in files if recipe == "paper" or file.stem != "spans"]
    return digest(REVISION, [sha256(file.read_bytes()).hexdigest() for file in files])


def _writer_files(settings: Settings) -> list[tuple[str, int, int]]:
    """A model folder can change under its name, and is too large to hash on every run."""
    if settings.endpoint or not settings.writer:
        return []
    files = sorted(file for file in Path(settings.writer).glob("*") if file.is_file())
    return [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files]
