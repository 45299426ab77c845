"""Which URLs are one page, which are on a site, and which lie beneath a start page."""

import posixpath
import re
from dataclasses import dataclass, field
from functools import lru_cache
from urllib.parse import unquote, urlsplit

from w3lib.url import canonicalize_url, safe_url_string

from autofaq_crawler.globs import Globs

DEFAULT_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?|[0-9a-f.]*:[0-9a-f:.]+", re.ASCII)
_INDEX = re.compile(r"(?<=/)index\.html?$")
# A site's menus repeat the same links on every page.
_remembered = lru_cache(maxsize=50_000)


@_remembered
def check_url(url: str) -> str:
    """`url` as it is requested. Raises ValueError, naming the cause, if it cannot be crawled."""
    url = url.strip()
    # Checked first, and never echoed: the messages below would put a password in a log.
    if re.match(r"([^/?#]*//)?[^/?#]*@", url):
        raise ValueError("a URL must not hold credentials (a user name or password)")
    scheme, slashes, _ = url.partition("://")
    if not slashes:
        raise ValueError(f"{url!r} has no scheme: start it with https:// or http://")
    if scheme.lower() not in DEFAULT_PORTS:
        raise ValueError(f"{url!r} is not an http or https URL")
    port = re.match(r"[^/]*//(?:\[[^]]*]|[^\[/?#:]*):([^/?#]+)", url)
    if port and not (re.fullmatch("[0-9]{1,5}", port[1]) and 0 < int(port[1]) < 65536):
        raise ValueError(f"{url!r} has a bad port: it must be a number from 1 to 65535")
    try:
        parts = urlsplit(safe_url_string(url))
        name, number = parts.hostname or "", parts.port
    except ValueError:
        name = ""
    if not _HOST.fullmatch(name):
        raise ValueError(f"{url!r} has no valid host name")
    netloc = f"[{name}]" if ":" in name else name
    if number not in (None, DEFAULT_PORTS[parts.scheme]):
        netloc += f":{number}"
    return parts._replace(netloc=netloc, path=parts.path or "/", fragment="").geturl()


@_remembered
def page_key(url: str) -> str:
    """The same for all the spellings of one page of a site."""
    parts = urlsplit(canonicalize_url(url))
    return f"{_INDEX.sub('', parts.path)}?{parts.query}"


def host(url: str) -> str:
    """With its port and without www."""
    return urlsplit(url).netloc.removeprefix("www.")


def stays_on_site(url: str, target: str) -> bool:
    """Whether a crawl at `url` may go on to `target`: its www and https forms count."""
    return host(url) == host(target) and urlsplit(target).scheme in (urlsplit(url).scheme, "https")


def segments(url: str) -> list[str]:
    """The path as a server would resolve it, so that `%2e%2e` cannot climb out of a scope."""
    path = posixpath.normpath(_INDEX.sub("", unquote(urlsplit(url).path)))
    return [segment for segment in path.split("/") if segment]


def is_beneath(url: str, root: str) -> bool:
    path, prefix = segments(url), segments(root)
    if path == prefix and urlsplit(root).query:
        # With `/index.php?title=Kant`, the query names the page, and other queries its siblings.
        return page_key(url) == page_key(root)
    return path[: len(prefix)] == prefix


def _glob_forms(url: str) -> list[str]:
    """The ways in which someone who writes a pattern may think of `url`."""
    parts = urlsplit(url)
    path = posixpath.normpath(unquote(parts.path))
    page = "/" + "/".join(segments(url))
    is_file = page == path and "." in posixpath.basename(page) and not parts.path.endswith("/")
    paths = [path] if is_file else [path, page, f"{page.rstrip('/')}/"]
    return [*paths, *(f"{path}?{unquote(parts.query)}" for path in paths if parts.query)]


@dataclass(frozen=True)
class Scope:
    """The pages that may be requested.

    They lie beneath the URL that was named or the one that it redirected to, or `include` names
    them; and `exclude` does not match them.
    """

    named: str
    landed: str
    include: Globs = field(default_factory=Globs)
    exclude: Globs = field(default_factory=Globs)

    def __contains__(self, url: str) -> bool:
        if not stays_on_site(self.landed, url) or self.exclude.match(*(forms := _glob_forms(url))):
            return False
        roots = (self.named, self.landed)
        return any(is_beneath(url, root) for root in roots) or self.include.name(*forms)

    def wants(self, url: str) -> bool:
        """Whether the page may be an article. Others in scope are read for their links."""
        forms = _glob_forms(url)
        return (not self.include or self.include.match(*forms)) and not self.exclude.match(*forms)

    def on_site(self, link: str) -> str | None:
        """The URL to request for `link`, or None if it is off the site."""
        try:
            url = check_url(link)
        except ValueError:
            return None
        if self.landed.startswith("https:"):  # Old pages still link to their site by http.
            url = re.sub("^http:", "https:", url)
        return url if stays_on_site(self.landed, url) else None

    def admit(self, link: str) -> str | None:
        """The URL to request for `link`, or None if it is out of scope."""
        return _admit(self, link)


@_remembered
def _admit(scope: Scope, link: str) -> str | None:
    url = scope.on_site(link)
    return url if url and url in scope else None
