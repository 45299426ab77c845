"""One form for all the inflections of a lower-case word. It need not be a word.

A search may use Snowball's stems. A filter cannot, as they make "nationalism" a "nation".
"""

import re
from functools import lru_cache

_ENDING = re.compile(r"(?:i?ed|y?ing|(?<=al)ly|e|y)$")


@lru_cache(maxsize=1 << 16)
def singular(word: str) -> str:
    """The same for a noun and its plural, but not for "program" and "programming"."""
    if len(word) < 4:
        return word
    word = re.sub(r"(?<![su])s$", "", word)
    return re.sub(r"(?<=[sxzho])e$", "", re.sub(r"(?<=..)ie$", "y", word))


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """The same for the forms of a regular verb too."""
    word = singular(word)
    rest = _ENDING.sub("", word)
    return rest if len(rest) > 1 and re.search("[aeiouy]", rest) else word
