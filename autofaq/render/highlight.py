"""A listing's tokens, if its language is plain to see."""

import re
from functools import cache

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import STANDARD_TYPES

from autofaq_crawler.errors import PastLimit
from autofaq_crawler.reading import time_limit

# Some lexers take more than linear time on text that is not of their language.
_LONGEST_LISTING = 4000
# A hundred times what such a listing takes.
MAX_SECONDS = 1.0
# Pygments' traceback lexer, which that of sessions calls, never ends on some lines of this kind.
# The time limit, which only the main thread has, is for the lines that nobody has met yet.
_TRACEBACK = re.compile(r'File "[^"]+", line \d')
# The first that is found decides. Pygments' own guess loads every lexer, and takes a few lines
# of Python or shell for an exotic language more often than not.
_SIGNS = {
    "pycon": r"^>>> ",
    "console": r"\A(?:#.*\n)*(?:\(\w+\) )?\$ ",
    "html+django": r"\A\s*(?:\{[%{#]|<[!?]?\w)",
    "json": r'\A[\[{\s]+"[^"\n]*": ',
    "cpp": r"^#include |^(?:static )?(?:int|void|char|struct) \*?\w+ ?[({]",
    "go": r"^func .*\{$|^package \w+$",
    "rust": r"^ *(?:pub )?fn \w+|\blet mut ",
    "java": r"^ *(?:public|private) .*[{;]$",
    "typescript": r"^ *(?:const|let|var|function|export) .*[=({]|^import .* from ['\"]",
    "sql": r"\A(?:SELECT|INSERT|UPDATE|DELETE|CREATE|ALTER|BEGIN)\b",
    "ini": r"\A(?:#.*\n)*\[[\w. \"-]+\]$",
    "bash": r"\A#!.*sh\b|^(?:sudo|git|pip|npm|apt|curl|docker|cd|export|make|python3?) [^=]",
    "python": r"^ *(?:def|class|async|import|from|for|if|with|try)\b.*(?::|\bimport .*)$"
    r"|^import |^ *[A-Za-z_][\w.]*(?: = |\()",
    "css": r"\A[\w.#:@][^{\n]*\{\s+[\w-]+: ",
    "yaml": r"\A(?:(?:#.*|---)\n)*(?:- )?[a-z_][\w-]*:(?: |$)",
}


def language(listing: str) -> str | None:
    """Its name in Pygments."""
    signs = _SIGNS.items() if len(listing) <= _LONGEST_LISTING else ()
    return next((name for name, sign in signs if re.search(sign, listing, re.MULTILINE)), None)


def tokens(listing: str) -> list[tuple[str, str]]:
    """Pygments' short class name, or none, for each stretch of `listing`."""
    written_in = language(listing)
    if written_in and not (written_in == "pycon" and _TRACEBACK.search(listing)):
        lexed = _lexer(written_in).get_tokens_unprocessed(listing + "\n")
        try:
            with time_limit(MAX_SECONDS):
                found = [(STANDARD_TYPES.get(t, ""), text) for _, t, text in lexed if text]
        except PastLimit:
            found = []
        found[-1:] = [(name, text[:-1]) for name, text in found[-1:]]
        # Lexers of sessions drop lines that they do not expect.
        if "".join(text for _, text in found) == listing:
            return [("" if name in ("w", "n", "p", "err") else name, text) for name, text in found]
    return [("", listing)]


@cache
def _lexer(name: str) -> Lexer:
    return get_lexer_by_name(name)
