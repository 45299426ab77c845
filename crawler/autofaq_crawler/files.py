"""Articles from local files and folders."""

import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from io import BytesIO, TextIOWrapper
from itertools import chain
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from autofaq_crawler import macros
from autofaq_crawler.article import Article
from autofaq_crawler.directives import check_indexable
from autofaq_crawler.dom import check_size
from autofaq_crawler.errors import NotAnArticle, SourceError, Unread, unread
from autofaq_crawler.extract import extract_html
from autofaq_crawler.globs import Globs
from autofaq_crawler.marks import MANIFEST
from autofaq_crawler.reading import read
from autofaq_crawler.text import extract_text
from autofaq_crawler.visits import End, Known, Record, Unchanged, Visit, digest, method
lazy from autofaq_crawler.markdown import extract_markdown  # Slow to import.

_HTML = (".html", ".htm", ".xhtml")
_MARKDOWN = (".md", ".markdown")
_SUFFIXES = (*_HTML, *_MARKDOWN, ".txt")
# Sphinx's copies of each page's source and of its own assets, and Jekyll's unpublished posts.
_NOT_CONTENT = ("_sources", "_static", "_drafts", "node_modules")


def read_paths(
    paths: Sequence[Path],
    source_url: str | None = None,
    selector: str | None = None,
    *,
    include: Sequence[str] = (),
    exclude: Sequence[str] = (),
    passed_over: Sequence[Path] = (),
    known: Known = (),
    only: Sequence[Path] = (),
) -> Iterator[Visit | End]:
    """A Visit for each HTML, Markdown and text file in `paths`, and then the End.

    `source_url` is where readers find the files; `selector` applies to HTML. The folders in
    `passed_over` are not entered. With `only`, just those files of the folders are read. Raises
    SourceError, before anything is read, for a path that is missing or a file of another kind.
    """
    choice = _Choice(Globs(include), Globs(exclude), {folder.resolve() for folder in passed_over})
    base = f"{source_url.rstrip('/')}/" if source_url else ""
    names = _relative_names([*paths, *only], choice)
    urls = {file: base + quote(os.fsencode(name)) for file, name in names.items()}
    if source_url and not source_url.endswith("/") and len(paths) == 1 and paths[0].is_file():
        urls = dict.fromkeys(urls, source_url)
    if wanted := set(map(os.path.realpath, only)):
        urls = {file: url for file, url in urls.items() if os.path.realpath(file) in wanted}
    end = End(False, "only some files of the folder were named") if only else End(complete=True)
    return chain(_visits(urls, selector, dict(known)), [end])


@dataclass(frozen=True)
class _Choice:
    """Which of a folder's files are read."""

    include: Globs
    exclude: Globs
    passed_over: set[Path]

    def files(self, root: Path, typed: Path) -> list[Path]:
        def refuse(error: OSError) -> None:
            raise SourceError(f"The folder {error.filename} cannot be read: {error.strerror}.")

        ours = {file for folder in root.parents for file in _listed_as_ours(folder)}
        files: set[Path] = set()
        for folder, folders, names in os.walk(root, onerror=refuse):
            folders[:] = [name for name in folders if self._enters(Path(folder, name))]
            files.update(Path(folder, name) for name in names if not name.startswith("."))
            ours.update(_listed_as_ours(Path(folder)))
        return sorted(file for file in files - ours if self._wants(file.relative_to(root), typed))

    def _enters(self, folder: Path) -> bool:
        is_asked_for = any(folder.name in glob.split("/") for glob in self.include.globs)
        is_usual = not folder.name.startswith(".") and folder.name not in _NOT_CONTENT
        return (is_usual or is_asked_for) and folder.resolve() not in self.passed_over

    def _wants(self, name: Path, typed: Path) -> bool:
        # People write a pattern from the folder that they gave, or from where they stand.
        forms = [f"/{path.as_posix().lstrip('/')}" for path in (name, typed / name)]
        # The folders above the one given are no part of a page's name.
        is_included = self.include.match(forms[0]) or self.include.name(forms[1])
        is_excluded = self.exclude.match(forms[0]) or self.exclude.name(forms[1])
        is_readable = name.suffix.lower() in _SUFFIXES
        return is_readable and (is_included or not self.include) and not is_excluded


def _listed_as_ours(folder: Path) -> list[Path]:
    try:
        return [folder / name for name in json.loads((folder / MANIFEST).read_bytes())["files"]]
    except OSError, ValueError, LookupError, TypeError:
        return []  # The marks in the pages remain.


def _relative_names(paths: Sequence[Path], choice: _Choice) -> dict[Path, PurePosixPath]:
    """Each file once, named from the folder given, or from further up if names would clash."""
    found: dict[Path, tuple[Path, int]] = {}
    for path in paths:
        if not path.exists():
            raise SourceError(f"{path} does not exist.")
        if not path.is_dir() and path.suffix.lower() not in _SUFFIXES:
            raise SourceError(f"{path} is not an HTML, Markdown or text file.")
        root = Path(os.path.normpath(path.absolute()))
        for file in choice.files(root, path) if root.is_dir() else [root]:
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


def _visits(
    urls: dict[Path, str], selector: str | None, known: dict[str, bytes]
) -> Iterator[Visit]:
    for file, url in urls.items():
        try:
            visit = _visit(file, url, selector, Record.unpack(known[url]) if url in known else None)
        except OSError as error:
            visit = Visit(Unread(url, f"the file cannot be read ({error.strerror})", "failed"))
        except SourceError as error:
            visit = Visit(unread(url, error))
        yield visit


def _visit(file: Path, url: str, selector: str | None, last: Record | None) -> Visit:
    check_size(file.stat().st_size)
    if not file.is_file():
        raise NotAnArticle("it is not a regular file")
    content = file.read_bytes()
    article, record = None, Record(method(selector), digest(content))
    if last and (last.method, last.body) == (record.method, record.body):
        record = last
    else:
        article, record = read(lambda: _extract(file, content, url, selector), record)
    if not record.text:
        why = Unread(url, record.reason, record.kind)
        return Visit(why, None if why.failed else record.pack())
    return Visit(article or Unchanged(url), replace(record, given=True).pack())


def _extract(file: Path, content: bytes, url: str, selector: str | None) -> Article:
    if file.suffix.lower() in _HTML:
        check_indexable(content)
        beside = file.with_name(macros.SCRIPT)
        has_script = macros.SCRIPT_TAG.search(content) and beside.is_file()
        script = beside.read_text("utf-8", "replace") if has_script else ""
        return extract_html(content, url, selector, script)
    try:
        text = TextIOWrapper(BytesIO(content), "utf-8-sig").read()
    except UnicodeDecodeError as error:
        raise SourceError("the file is not UTF-8 text") from error
    if file.suffix.lower() not in _MARKDOWN:
        return extract_text(text, url)
    return extract_markdown(text, url)
