"""The URLs that a site lists in its sitemaps."""

import gzip
import re
import zlib
from codecs import BOM_UTF8
from collections import deque
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from io import BytesIO
from urllib.parse import urljoin, urlsplit

from lxml import etree

from autofaq_crawler.download import status_cause
from autofaq_crawler.errors import NotAnArticle, SourceError, Unread, unread
from autofaq_crawler.fetch import Fetcher
from autofaq_crawler.scope import Scope

MAX_MEGABYTES = 50  # As in the sitemap protocol.
MAX_SITEMAPS = 500
MAX_ENTRIES = 250_000

_ROOT = re.compile(rb"<(?:\w+:)?(?:urlset|sitemapindex)\b")


class NoSitemap(NotAnArticle):
    """The answer is no sitemap, but does not say that there is none."""


def is_sitemap(url: str) -> bool:
    return urlsplit(url).path.endswith((".xml", ".xml.gz"))


async def listed(
    fetcher: Fetcher, scope: Scope, start: str, *, expected: bool
) -> AsyncIterator[str | Unread]:
    """Each page's URL, or an Unread for a sitemap that may hold more than was read.

    That a guessed address gives no sitemap is worth a word only if one is `expected`.
    """
    named, guessed = [start], []
    if not is_sitemap(start):
        named = await fetcher.sitemaps(scope.landed)
        # A manual in a folder, as MkDocs builds it, has its sitemap there.
        paths = ["sitemap.xml"] if named else ["/sitemap.xml", "sitemap.xml"]
        guessed = [u for u in (urljoin(scope.landed, path) for path in paths) if u not in named]
    queue, seen, count = deque(named + guessed), set[str](), 0
    refused: list[Unread] = []
    while queue and not fetcher.gave_up:
        if not (url := scope.on_site(queue.popleft())) or url in seen:
            continue
        seen.add(url)
        if len(seen) > MAX_SITEMAPS:
            yield Unread(url, f"no more than {MAX_SITEMAPS} sitemaps are read", "skipped")
            return
        try:
            for entry, is_index in entries(*await _download(fetcher, url)):
                if (count := count + 1) > MAX_ENTRIES:
                    yield Unread(url, f"sitemaps are read to {MAX_ENTRIES:,} entries", "skipped")
                    return
                if is_index:
                    queue.append(entry)
                else:
                    yield entry
        except NoSitemap as error:
            if url in guessed:
                refused.append(unread(url, error))
            else:
                yield unread(url, error)
        except SourceError as error:
            if url == start or error.kind == "failed":
                yield unread(url, error)
    if refused and expected and not count:
        yield refused[0]


async def _download(fetcher: Fetcher, url: str) -> tuple[bytes, str]:
    response = await fetcher.file(url, MAX_MEGABYTES)
    if response.status in (404, 410):
        raise NotAnArticle(status_cause(response))
    if response.status in (401, 403):  # As some hosts answer for any file that they lack.
        raise NoSitemap(status_cause(response))
    if response.status != 200:
        raise SourceError(status_cause(response))
    return response.body, response.url


def entries(body: bytes, url: str) -> Iterator[tuple[str, bool]]:
    """Each URL in an XML or text sitemap, and whether it is that of another sitemap."""
    body = _unzipped(body).removeprefix(BOM_UTF8).lstrip()
    if re.match(rb"https?://", body):
        yield from ((line.decode(errors="replace").strip(), False) for line in BytesIO(body))
        return
    if not _ROOT.search(body[:10_000]):
        raise NoSitemap("it is not a sitemap")
    try:
        for _, element in etree.iterparse(BytesIO(body), resolve_entities=False):
            if (name := element.tag.rpartition("}")[2]) in ("url", "sitemap"):
                if location := element.findtext("{*}loc", "").strip():
                    with suppress(ValueError):
                        yield urljoin(url, location), name == "sitemap"
                element.clear()
    except etree.XMLSyntaxError as error:
        raise SourceError(f"the sitemap's XML breaks at line {error.lineno}") from error


def _unzipped(body: bytes) -> bytes:
    if not body.startswith(b"\x1f\x8b"):
        return body
    try:
        body = gzip.GzipFile(fileobj=BytesIO(body)).read(MAX_MEGABYTES * 10**6 + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise SourceError("the sitemap's compression is broken") from error
    if len(body) > MAX_MEGABYTES * 10**6:
        raise SourceError(f"the sitemap is larger than {MAX_MEGABYTES} MB")
    return body
