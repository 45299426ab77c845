"""The MkDocs plugin: each page gets its own FAQ at its foot."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment
from mkdocs.config import base, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, get_plugin_logger
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink

from autofaq.build import faqs_of
from autofaq.config import CONFIG_FILE, Config, load_config
from autofaq.errors import AutoFaqError
from autofaq.faq import Faq
from autofaq.options import SHARED
from autofaq.printing import one_line
from autofaq.progress import Progress
from autofaq.render.layout import entry_anchor
from autofaq.render.looks import check_templates
from autofaq.render.pages import Pages
from autofaq.state import open_state
from autofaq_crawler.article import Article
from autofaq_crawler.errors import NotAnArticle
from autofaq_crawler.extract import extract_html

_log = get_plugin_logger("autofaq")
_STATE_NAME = "mkdocs"
_PAGE = "<title>{}</title><body><main>{}</main>"
# Those of the fragment's heading.
_ANCHOR, _HEADING = "faq", "Frequently asked questions"


class PluginConfig(base.Config):  # type: ignore[no-untyped-call]
    config_file = config_options.Optional(config_options.File(exists=True))
    exclude = config_options.Optional(config_options.PathSpec())


class AutoFaqPlugin(BasePlugin[PluginConfig]):  # type: ignore[no-untyped-call]
    def on_config(self, config: MkDocsConfig, /) -> None:
        """Reads autofaq.toml, so that a mistake in it shows before any page is built."""
        folder = Path(config.config_file_path).parent
        self._file = Path(self.config.config_file or folder / CONFIG_FILE)
        with _in_mkdocs():
            exists = self._file.exists()
            self._options = load_config(self._file) if exists else Config(SHARED, {}, folder)
            check_templates(self._options.templates)

    def on_serve(self, server: LiveReloadServer, /, **_: object) -> None:
        for path in (self._file, self._options.edits, self._options.templates):
            if path and path.exists():
                server.watch(str(path))

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        """The one moment when every page's Markdown is HTML, and no page is written yet."""
        options = self._options
        found = (file.page for file in files.documentation_pages() if file.page)
        pages = {self._address(page): page for page in found if self._is_wanted(page)}
        with _in_mkdocs():
            faqs = faqs_of(
                list(self._articles(pages)),
                options.settings(),
                state=options.state,
                name=_STATE_NAME,
                edits=options.edits_file(),
                approved_only=options.approved_only,
                progress=_Progress(),
            )
            fragments = Pages(options.publishing())
            for faq in faqs:
                if faq.entries and (page := pages.get(faq.url)) and page.content:
                    _append(page, faq, fragments.article("fragment", replace(faq, url="")).decode())

    def _is_wanted(self, page: Page) -> bool:
        wanted = page.meta.get("autofaq", True)
        if not isinstance(wanted, bool):
            raise PluginError(
                f"{page.file.src_uri}: autofaq must be true or false, without quotes."
            )
        exclude = self.config.exclude
        return wanted and not (exclude and exclude.match_file(page.file.src_uri))

    def _address(self, page: Page) -> str:
        """The page as `autofaq build` would name it, so that one edits file serves both."""
        if not self._options.paths:
            return page.abs_url or f"/{page.url}"
        base = self._options.source_url
        return (f"{base.rstrip('/')}/" if base else "") + quote(page.file.src_uri)

    def _articles(self, pages: Mapping[str, Page]) -> Iterator[Article]:
        unread = []
        for url, page in pages.items():
            if page.content is None:
                unread.append(url)
                continue
            # A title is HTML already.
            try:
                yield extract_html(_PAGE.format(page.title, page.content), url, "body > main")
            except NotAnArticle as reason:
                _log.debug("%s gets no FAQ: %s", page.file.src_uri, reason)
        # With --dirty, MkDocs does not read unchanged pages. Left out, they would be forgotten.
        if unread:
            with open_state(self._options.state, _STATE_NAME) as state:
                yield from filter(None, map(state.article, unread))


class _Progress(Progress):
    def loading(self) -> None:
        _log.info("Loading the models, which are downloaded on first use")

    def writing(self, title: str) -> None:
        _log.info("Writing questions for %s", one_line(title))


def _append(page: Page, faq: Faq, fragment: str) -> None:
    taken = page.present_anchor_ids or set()
    anchor = "autofaq" if _ANCHOR in taken else _ANCHOR  # The page may have an FAQ of its own.
    page.content = f"{page.content}\n" + fragment.replace(f'id="{_ANCHOR}"', f'id="{anchor}"', 1)
    page.present_anchor_ids = {*taken, anchor, *map(entry_anchor, faq.entries)}
    top = page.toc.items
    under_title = len(top) == 1 and top[0].level == 1
    (top[0].children if under_title else top).append(AnchorLink(_HEADING, anchor, 2))


@contextmanager
def _in_mkdocs() -> Iterator[None]:
    """Our warnings become MkDocs', which --strict counts, and our errors end its build."""
    log = logging.getLogger("autofaq")
    before, log.parent = log.parent, logging.getLogger("mkdocs.plugins")
    try:
        yield
    except AutoFaqError as error:
        raise PluginError(f"autofaq: {one_line(str(error))}") from error
    finally:
        log.parent = before
