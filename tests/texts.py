"""Small articles for tests."""

from autofaq.passages import Passage, paragraphs
from autofaq_crawler.article import Article, Block, Section


def article(*blocks, title="Tides", heading="", term=""):
    """One section. A string is a paragraph."""
    blocks = tuple(Block("paragraph", b) if isinstance(b, str) else b for b in blocks)
    return Article("page", title, (Section(heading, "", 2 if heading else 1, blocks, term),))


def paragraph(*blocks, **place):
    return paragraphs(article(*blocks, **place))[0]


def passage(*blocks, **place):
    whole = paragraph(*blocks, **place)
    return Passage(whole, 0, len(whole.sentences))
