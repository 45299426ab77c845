"""How an editor names an entry or a page. A page is known by the hash that ends its name."""

import re
from urllib.parse import urlsplit

from w3lib.url import safe_url_string

from autofaq.faq import Entry
from autofaq.names import page_name

_ID = re.compile(r"(?:^|-)([0-9a-f]{12})-(?:q-)?([0-9a-f]{16})$")
_LINK = re.compile(r"([^#]+)#(?:.*-)?q-([0-9a-f]{16})")
_OUR_PAGE = re.compile(r"-([0-9a-f]{12})(?:\.html|\.md|/|/index\.html)?$")


def entry_id(url: str, entry: Entry) -> str:
    """The id that faq.jsonl shows."""
    return f"{page_name(url)}-{entry.id}"


def page_hash(url: str) -> str:
    return page_name(url).rpartition("-")[2]


def read_id(text: str) -> tuple[frozenset[str], str]:
    """The pages that an id or a link to an entry may mean, and the entry's `id` on its page."""
    if found := _ID.search(text.lower()):
        return frozenset([found[1]]), found[2]
    if found := _LINK.fullmatch(text):
        return read_page(found[1]), found[2]
    raise ValueError("id must be a whole id from faq.jsonl, or the whole link to a question")


def read_page(text: str) -> frozenset[str]:
    """The pages that an address may mean: an article's, however it is spelt, or its FAQ's."""
    try:
        parts = urlsplit(text.removeprefix("./"))
        paths = {parts.path, urlsplit(safe_url_string(parts.geturl())).path}
    except ValueError as error:
        raise ValueError("its page is no valid address") from error
    stems = {path.removesuffix("index.html").removesuffix("/") for path in paths}
    paths |= {stem + ending for stem in stems for ending in ("", "/", "/index.html")}
    hashes = {page_hash(parts._replace(path=path).geturl()) for path in paths}
    return frozenset(hashes.union(_OUR_PAGE.findall(parts.path)))
