"""Which URLs are one page, which are on a site, and which lie beneath a start page."""

import posixpath
import re
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from w3lib.url import canonicalize_url, safe_url_string

DEFAULT_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?|[0-9a-f.]*:[0-9a-f:.]+", re.ASCII)
_INDEX = re.compile(r"(?<=/)index\.html?$")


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
        host, number = parts.hostname or "", parts.port
    except ValueError:
        host = ""
    if not _HOST.fullmatch(host):
        raise ValueError(f"{url!r} has no valid host name")
    netloc = f"[{host}]" if ":" in host else host
    if number not in (None, DEFAULT_PORTS[parts.scheme]):
        netloc += f":{number}"
    return parts._replace(netloc=netloc, path=parts.path or "/", fragment="").geturl()


def page_key(url: str) -> str:
    """The same for all the spellings of one page of a site."""
    parts = urlsplit(canonicalize_url(url))
    return f"{_INDEX.sub('', parts.path)}?{parts.query}"


def stays_on_site(url: str, target: str) -> bool:
    """Whether a crawl at `url` may go on to `target`: its www and https forms count."""
    here, there = urlsplit(url), urlsplit(target)
    same_host = here.netloc.removeprefix("www.") == there.netloc.removeprefix("www.")
    return same_host and there.scheme in (here.scheme, "https")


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


@dataclass(frozen=True)
class Scope:
    """The pages beneath the URL that was named, and beneath the one that it redirected to."""

    named: str
    landed: str

    def __contains__(self, url: str) -> bool:
        return stays_on_site(self.landed, url) and (
            is_beneath(url, self.named) or is_beneath(url, self.landed)
        )

    def admit(self, link: str) -> str | None:
        """The URL to request for `link`, or None if it is out of scope."""
        try:
            url = check_url(link)
        except ValueError:
            return None
        if self.landed.startswith("https:"):  # Old pages still link to their site by http.
            url = re.sub("^http:", "https:", url)
        return url if url in self else None
