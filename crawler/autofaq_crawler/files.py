"""Articles from local files and folders."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from autofaq_crawler.article import Article
from autofaq_crawler.dom import check_size
from autofaq_crawler.errors import NotAnArticle, SourceError, Unread
from autofaq_crawler.extract import extract_html
from autofaq_crawler.markdown import extract_markdown
from autofaq_crawler.text import extract_text

_HTML = (".html", ".htm", ".xhtml")
_MARKDOWN = (".md", ".markdown")
_SUFFIXES = (*_HTML, *_MARKDOWN, ".txt")
# Sphinx copies each page's source and its own assets into the built site.
_BY_PRODUCTS = ("_sources", "_static", "node_modules")


def read_paths(
    paths: Sequence[Path],
    source_url: str | None = None,
    selector: str | None = None,
    exclude: Sequence[Path] = (),
) -> Iterator[Article | Unread]:
    """An Article or the reason for none, for each HTML, Markdown and text file in `paths`.

    `source_url` is where readers find the files; `selector` applies to HTML. Raises SourceError,
    before anything is read, for a path that is missing or a file of another kind.
    """
    files = _relative_names(paths, {folder.resolve() for folder in exclude})
    if source_url and not source_url.endswith("/") and len(paths) == 1 and paths[0].is_file():
        return iter([_read(paths[0], source_url, selector)])
    base = f"{source_url.rstrip('/')}/" if source_url else ""
    return (_read(file, base + quote(os.fsencode(name)), selector) for file, name in files.items())


def _relative_names(paths: Sequence[Path], excluded: set[Path]) -> dict[Path, PurePosixPath]:
    """Each file once, named from the folder given, or from further up if names would clash."""
    found: dict[Path, tuple[Path, int]] = {}
    for path in paths:
        if not path.exists():
            raise SourceError(f"{path} does not exist.")
        if not path.is_dir() and path.suffix.lower() not in _SUFFIXES:
            raise SourceError(f"{path} is not an HTML, Markdown or text file.")
        root = Path(os.path.normpath(path.absolute()))
        for file in _walk(root, excluded) if root.is_dir() else [root]:
            found.setdefault(
                Path(os.path.realpath(file)), (file, len(file.relative_to(root).parts))
            )
    above = 0
    while True:
        names = {
            file: PurePosixPath(*file.parts[1:][-(max(depth, 1) + above) :])
            for file, depth in found.values()
        }
        if len(set(names.values())) == len(names) or all(above > len(f.parts) for f in names):
            return names
        above += 1


def _walk(root: Path, excluded: set[Path]) -> list[Path]:
    def refuse(error: OSError) -> None:
        raise SourceError(f"The folder {error.filename} cannot be read: {error.strerror}.")

    files: list[Path] = []
    for folder, folders, names in os.walk(root, onerror=refuse):
        folders[:] = [
            name
            for name in folders
            if not name.startswith(".")
            and name not in _BY_PRODUCTS
            and Path(folder, name).resolve() not in excluded
        ]
        files += (Path(folder, name) for name in names if not name.startswith("."))
    return sorted(file for file in files if file.suffix.lower() in _SUFFIXES)


def _read(file: Path, url: str, selector: str | None) -> Article | Unread:
    try:
        check_size(file.stat().st_size)
        if not file.is_file():
            raise NotAnArticle("it is not a regular file")
        if file.suffix.lower() in _HTML:
            return extract_html(file.read_bytes(), url, selector)
        extract = extract_markdown if file.suffix.lower() in _MARKDOWN else extract_text
        return extract(file.read_text(encoding="utf-8-sig"), url)
    except NotAnArticle as skipped:
        return Unread(url, str(skipped), failed=False)
    except UnicodeDecodeError:
        return Unread(url, "the file is not UTF-8 text", failed=True)
    except OSError as error:
        return Unread(url, f"the file cannot be read ({error.strerror})", failed=True)
