"""Crawled text made safe for a terminal."""

import re

# Control characters other than tab and newline, and those that reorder a line.
_ACTIVE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return _ACTIVE.sub("", text)


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))
