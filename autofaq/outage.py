"""Telling a site that changed from one that is out of order, before either does any harm.

The crawler knows the usual login and maintenance pages. This catches the rest, by comparing what
a crawl brings with what was there before.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from autofaq.errors import AutoFaqError
from autofaq.names import page_name
from autofaq.render.paths import ENTRIES
from autofaq.state import State, pack, unpack
from autofaq_crawler.article import Article
from autofaq_crawler.errors import Unread
from autofaq_crawler.visits import End, Unchanged, Visit

# A text that stands in for this many different pages is a notice.
NOTICE_COPIES = 3
# A cache in front of a broken site still serves a few pages, so a few do not prove it sound.
NEARLY_ALL, FEWEST_PAGES = 0.9, 10
_BREAK = re.compile(r"(?<=[.!?])\s+|\n+")


class Earlier:
    """A site's articles as the state has them or, if it was lost, as the file `entries` quotes."""

    def __init__(self, state: State, entries: Path | None) -> None:
        self._state, self.urls = state, state.urls()
        self._quoted: defaultdict[str, set[str]] = defaultdict(set)
        if entries and not any(state.published()):
            # The build restores a file that is missing or damaged.
            with suppress(OSError, ValueError, LookupError, TypeError), entries.open("rb") as lines:
                for entry in map(json.loads, lines):
                    name = page_name(entry["url"])
                    self._quoted[name].update(_BREAK.split(entry["answer"]))
                    self.urls.setdefault(name, entry["url"])

    def sentences(self, url: str) -> set[str]:
        article = self._state.article(url)
        return _sentences(article) if article else self._quoted.get(page_name(url), set())


def guarded(visits: Iterable[Visit | End], earlier: Earlier) -> Iterator[Visit | End]:
    """`visits`, with the doubtful articles held to the end. Raises if the site is out of order."""
    known = earlier.urls
    same, unread = set[str](), dict[str, Unread]()
    held: dict[str, tuple[bytes, bytes | None]] = {}
    fresh = 0  # Articles at new addresses that were let through.
    for visit in visits:
        if isinstance(visit, End):
            end = visit
            continue
        page = visit.page
        name = page_name(page.url)
        if isinstance(page, Unread):
            if name in known:
                unread[name] = page
        elif isinstance(page, Unchanged) or _alike(page, earlier.sentences(page.url)):
            same.add(name)
        elif name in known or (known and not same):
            held[name] = pack(page), visit.record
            continue
        else:
            fresh += 1
        yield visit

    notices = _notices({n: held[n][0] for n in held if n in known}, unread.values())
    articles = [packed for name, (packed, _) in held.items() if name not in notices]
    broken = notices | {name for name, page in unread.items() if page.kind != "skipped"}
    if same:
        nearly_all = len(known) >= FEWEST_PAGES and len(broken) >= NEARLY_ALL * len(known)
        if nearly_all and 2 * (fresh + len(articles)) < len(broken):
            raise _out_of_order(f"{len(broken)} of its {len(known)} articles failed or are gone")
    else:
        lost = [url for n, url in known.items() if end.complete or n in held or n in unread]
        if lost and not _replaces(articles, lost, earlier):
            raise _out_of_order("none of its earlier articles was found")

    for name, (packed, record) in held.items():
        article = unpack(packed)
        notice = Unread(article.url, "it now shows the same notice as other pages", "failed")
        yield Visit(notice) if name in notices else Visit(article, record)
    yield End(False, "some pages showed a notice") if notices else end


def _sentences(article: Article) -> set[str]:
    texts = (block.plain() for section in article.sections for block in section.blocks)
    return {sentence for text in texts for sentence in _BREAK.split(text)}


def _alike(article: Article, then: set[str]) -> bool:
    now = _sentences(article)
    return bool(then) and 2 * len(now & then) >= min(len(now), len(then))


def _notices(strangers: dict[str, bytes], unread: Iterable[Unread]) -> set[str]:
    """The pages whose new text is, for the most part, also the new text of others."""
    # The crawler gives only the first of several exact copies, and names it in the others' reason.
    copies = Counter(page.reason.rpartition(" ")[2] for page in unread if page.failed)
    pages: Counter[int] = Counter()
    for article in map(unpack, strangers.values()):
        pages.update(dict.fromkeys(map(hash, _sentences(article)), 1 + copies[article.url]))

    def is_notice(sentences: set[str]) -> bool:
        return 2 * sum(pages[hash(s)] >= NOTICE_COPIES for s in sentences) >= len(sentences)

    return {name for name, packed in strangers.items() if is_notice(_sentences(unpack(packed)))}


def _replaces(articles: list[bytes], lost: list[str], earlier: Earlier) -> bool:
    """Whether the site was moved or rewritten: it has several pages, and half as much to say."""
    new = {hash(s): len(s) for packed in articles for s in _sentences(unpack(packed))}
    old = {hash(s): len(s) for url in lost for s in earlier.sentences(url)}
    return len(articles) >= min(2, len(lost)) and 2 * sum(new.values()) >= sum(old.values())


def _out_of_order(sign: str) -> AutoFaqError:
    return AutoFaqError(
        f"The site seems to be out of order, since {sign}, so the FAQ was left as it is; "
        f"if the site is as it should be, delete the state folder and the output's {ENTRIES}, "
        "and build again."
    )
