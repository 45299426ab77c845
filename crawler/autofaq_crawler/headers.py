"""Headers for private sites. They are secrets, so no message here quotes any part of them."""

import os
import re

from autofaq_crawler.errors import SourceError
from autofaq_crawler.scope import check_url, stays_on_site

VARIABLE = "AUTOFAQ_HEADERS"
_LINE = re.compile(r"(\S+)\s+([\w-]+) *:\s*([ -~]+)", re.ASCII)


class PrivateHeaders:
    """Each names its site, so a variable that stays set sends nothing to the next site crawled."""

    def __init__(self) -> None:
        lines = os.environ.get(VARIABLE, "").removeprefix("\ufeff").splitlines()
        self._headers = [_parse(line.strip(), n) for n, line in enumerate(lines, 1) if line.strip()]

    def to(self, url: str) -> dict[str, str]:
        return {name: value for site, name, value in self._headers if stays_on_site(site, url)}


def _parse(line: str, number: int) -> tuple[str, str, str]:
    try:
        if parts := _LINE.fullmatch(line):
            return check_url(parts[1]), parts[2], parts[3]
    except ValueError:
        pass
    raise SourceError(
        f"Line {number} of {VARIABLE} must be a site and then a header in ASCII, as in "
        "'https://docs.example.org Authorization: Bearer TOKEN'."
    )
