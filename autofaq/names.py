"""A page's name in the state and in the output, which depends on its URL alone."""

import re
from hashlib import sha256
from urllib.parse import unquote, urlsplit

from anyascii import anyascii

_ENDING = re.compile(r"(/index)?\.(x?html?|md|markdown|txt|php)$", re.IGNORECASE)
_LONGEST_SLUG = 60


def page_name(url: str) -> str:
    """A slug, then a hash that parts URLs with one slug, such as /wiki/RED and /wiki/Red.

    The host is left out: a source is one site, whose www and https forms have the same pages.
    """
    parts = urlsplit(url)
    words = anyascii(unquote(f"{_ENDING.sub('', parts.path)} {parts.query}")).lower()
    slug = "-".join(re.findall("[a-z0-9]+", words))[-_LONGEST_SLUG:].lstrip("-")
    digest = sha256(f"{parts.path}?{parts.query}".encode()).hexdigest()
    return f"{slug or 'home'}-{digest[:12]}"
