"""A page's name in the state and in the output, which depends on its URL alone."""

import re
from functools import lru_cache
from hashlib import sha256
from urllib.parse import unquote, urlsplit

from anyascii import anyascii
from w3lib.url import canonicalize_url

_ENDING = re.compile(r"(/index)?\.(x?html?|md|markdown|txt|php)$", re.IGNORECASE)
_LONGEST_SLUG = 60


@lru_cache(maxsize=1 << 16)
def page_name(url: str) -> str:
    """A slug, then a hash that parts URLs with one slug, such as /wiki/RED and /wiki/Red.

    The host is left out: a source is one site, whose www and https forms have the same pages.
    So is whatever else depends on which link a crawl happened to meet first.
    """
    parts = urlsplit(canonicalize_url(url))
    path = re.sub(r"(?<=/)index\.html$", "", parts.path)
    words = anyascii(unquote(f"{_ENDING.sub('', parts.path)} {parts.query}")).lower()
    slug = "-".join(re.findall("[a-z0-9]+", words))[-_LONGEST_SLUG:].lstrip("-")
    digest = sha256(f"{path}?{parts.query}".encode()).hexdigest()
    return f"{slug or 'home'}-{digest[:12]}"
