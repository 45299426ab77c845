"""The templates and assets, built in and the user's own. Cheap to import."""

import re
import traceback
from hashlib import sha256
from pathlib import Path

lazy import jinja2
lazy from jinja2 import Environment, TemplateError, TemplateNotFound

from autofaq.errors import UsageError
lazy from autofaq.render.pages import rehearse

_PACKAGE = Path(__file__).parent
BUILT_IN = _PACKAGE / "templates"
ASSETS = "assets/"

_LITTER = re.compile(r"(?:^|/)(?:\.|__pycache__/|Thumbs\.db$|desktop\.ini$)|~$")
_ASSET = re.compile(r"assets(?:/\w[\w.-]*)+", re.ASCII)


def looks_digest(templates: Path | None) -> str:
    """A hash of what decides the published bytes, besides the FAQs and `Publishing`."""
    digest = sha256()
    for name, data in [*_files(_PACKAGE).items(), *user_files(templates).items()]:
        digest.update(sha256(name.encode()).digest() + sha256(data).digest())
    return digest.hexdigest()


def check_templates(templates: Path | None) -> None:
    """Raises UsageError, naming the file and line, if a user's template would fail."""
    if templates is not None:
        rehearse(templates)


def user_files(templates: Path | None) -> dict[str, bytes]:
    """By path in the folder. A file that would do nothing is refused: its name may be misspelt."""
    if templates is None:
        return {}
    if not templates.is_dir():
        raise UsageError(f"The templates folder {templates} does not exist.")
    files, known = _files(templates), sorted(path.name for path in BUILT_IN.iterdir())
    for name, data in files.items():
        if name.startswith(ASSETS):
            if not _ASSET.fullmatch(name):
                raise UsageError(f"Name {templates / name} with only A-Z, a-z, 0-9, _, - and dots.")
            continue
        if name not in known and not name.startswith("_"):
            raise UsageError(
                f"{templates / name} replaces no template ({', '.join(known)}); "
                f"start a partial's name with _, and put files to publish in {ASSETS}."
            )
        try:
            data.decode()
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            raise UsageError(f"{templates / name}, line {line}: save the file as UTF-8.") from None
    return files


def environment(templates: Path | None) -> Environment:
    """Finds the user's templates first. "autofaq/NAME" is always ours, for theirs to extend."""
    ours = jinja2.FileSystemLoader(BUILT_IN)
    theirs = [jinja2.FileSystemLoader(templates, encoding="utf-8-sig")] if templates else []
    return jinja2.Environment(
        loader=jinja2.ChoiceLoader([*theirs, ours, jinja2.PrefixLoader({"autofaq": ours})]),
        autoescape=jinja2.select_autoescape(),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )


def fill(environment: Environment, name: str, /, **values: object) -> str:
    """Renders a template. A failure in one of the user's is a UsageError with its file and line."""
    try:
        return environment.get_template(name).render(values)
    except Exception as error:
        # Jinja gives templates frames of their own. Ours fail too, if theirs lack what ours use.
        frames = traceback.extract_tb(error.__traceback__)
        frames_in_templates = [f for f in frames if not f.filename.endswith((".py", ">"))]
        theirs = [f for f in frames_in_templates if Path(f.filename).parent != BUILT_IN]
        if not (blamed := theirs or (isinstance(error, TemplateError) and frames_in_templates)):
            raise
        place = f"{blamed[-1].filename}, line {blamed[-1].lineno}"
        raise UsageError(f"{place}: {_why(error)}") from None


def _why(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return 'the template uses itself; the built-in one is "autofaq/" and its name.'
    if isinstance(error, TemplateNotFound):
        return f"there is no template {error.name}."
    return str(error).partition("\n")[0].rstrip(".") + "."


def _files(folder: Path) -> dict[str, bytes]:
    paths = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}
    try:
        return {
            n: p.read_bytes() for n, p in paths.items() if not (_LITTER.search(n) or p.is_dir())
        }
    except OSError as error:
        raise UsageError(f"{error.filename} cannot be read: {error.strerror}.") from None
