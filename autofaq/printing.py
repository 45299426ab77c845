"""Crawled text made safe for a terminal."""

import re

lazy from autofaq_crawler.errors import Unread

# Control characters other than tab and newline, and those that reorder a line.
_ACTIVE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return _ACTIVE.sub("", text)


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def page_line(status: str, url: str, detail: str) -> str:
    return f"{status:9}  {one_line(f'{url}: {detail}')}"


def unread_line(page: Unread) -> str:
    return page_line("failed" if page.failed else "skipped", page.url, page.reason)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
