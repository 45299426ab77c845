import sys

from autofaq.config import Config
from autofaq.options import PAGE
from autofaq.printing import printable, unread_line
lazy from autofaq.source import read_pages
lazy from autofaq_crawler.errors import Unread

HELP = "print the text that would be read"
OPTIONS = PAGE


def run(config: Config) -> None:
    gap, unread = "", []
    for page in read_pages(config.source(), follow=False):
        if isinstance(page, Unread):
            unread.append(unread_line(page))
        else:
            print(gap + printable(page.plain()))
            gap = "\n\n"
    # Held back, since a run without any article ends in one sentence that says it all.
    for line in unread:
        print(line, file=sys.stderr)
