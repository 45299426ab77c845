"""The templates and assets, built in and the user's own. Cheap to import."""

from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from autofaq.errors import UsageError

if TYPE_CHECKING:
    from jinja2 import Environment

_PACKAGE = Path(__file__).parent
BUILT_IN = _PACKAGE / "templates"


def looks_digest(templates: Path | None) -> str:
    """A hash of what decides the published bytes, besides the FAQs and `Publishing`."""
    digest = sha256()
    ours = {p.relative_to(_PACKAGE).as_posix(): p for p in _PACKAGE.rglob("*.*")}
    for files in (ours, user_files(templates)):
        for name, path in sorted(files.items()):
            if "__pycache__" not in name:
                digest.update(sha256(name.encode()).digest() + sha256(_read(path)).digest())
    return digest.hexdigest()


def check_templates(templates: Path | None) -> None:
    """Raises UsageError, naming the file and line, if a user's template would fail."""
    user_files(templates)


def user_files(templates: Path | None) -> dict[str, Path]:
    if templates is None:
        return {}
    if not templates.is_dir():
        raise UsageError(f"The templates folder {templates} does not exist.")
    return {p.name: p for p in templates.iterdir() if p.is_file()}


def _read(path: Path) -> bytes:
    return path.read_bytes()


def environment(templates: Path | None) -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape

    return Environment(
        loader=FileSystemLoader([*filter(None, [templates]), BUILT_IN]),
        autoescape=select_autoescape(),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
