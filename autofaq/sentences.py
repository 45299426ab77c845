"""Splitting prose into sentences, without ever cutting code, a formula, a quotation or an aside."""

import re
from bisect import bisect

from autofaq_crawler.markup import MATH_CLOSE, masked

# A full stop after one of these does not end a sentence, even before a capital or a number.
_ABBREVIATION = re.compile(
    r"(?<![\w’'])(?:[A-Z]|(?:[A-Za-z]\.){1,3}[A-Za-z]|Mrs?|Ms|Dr|Prof|St|Mt|Ft|Sr|Jr|Fr|Rev|Gen|Col"
    r"|Lt|Sgt|Capt|Gov|Sen|Rep|Nos?|nos|Ph\.D|[Vv]ols?|[Cc]h(?:ap)?|[Ff]igs?|[Ss]ect?|[Ee]qs?|[Bb]k"
    r"|Art|Prop|pp?|vs?|viz|[Cc]f|ca?|d|b|r|fl|al|eds?|trans|approx|esp|lit|resp|Inc|Ltd|Co|Corp"
    r"|Bros|Jan|Feb|Aug|Sept?|Oct|Nov|Dec)\.$"
)
# ...unless the next word is one that only a sentence starts with: "in the U.S. The next year".
_STARTER = re.compile(
    r"(?:The|This|That|These|Those|There|It|Its|He|His|She|They|Their|We|You|In|On|As|For|But|If"
    r"|When|However|Thus|Then|So|After|Since|Although|While|Such)[ ,]"
)
_LEADS_ON = re.compile(r"(?:e\.g|i\.e|[Cc]f|viz|vs)\.$")
_MARK = re.compile(r"""[(\[“)\]”"]|[.?!](?=["'”’)\]]{0,3} )""")
_BREAK = re.compile(r"""["'”’)\]]{0,3} +(?=["'“‘(\[]?(\w))""")
_CLOSERS = {")": "(", "]": "[", "”": "“", '"': '"'}
# An opening mark with no partner this near is a typing slip, and must not swallow what follows.
_LONGEST_ASIDE = 700


def split(text: str) -> list[str]:
    """The sentences of one paragraph. Joined by spaces they give the paragraph back."""
    # Mathematicians put a sentence's full stop inside its last formula.
    prose = masked(text.replace(f".{MATH_CLOSE}", f"{MATH_CLOSE}."))
    stops: list[int] = []
    opened: list[tuple[str, int]] = []
    for mark in _MARK.finditer(prose):
        char, at = mark[0], mark.start()
        while opened and at - opened[-1][1] > _LONGEST_ASIDE:
            opened.pop()
        if char in ".?!":
            stops.append(at)
        elif opened and opened[-1][0] == _CLOSERS.get(char):
            start = opened.pop()[1]
            # Of the stops inside, only one right before the closing mark can end the sentence.
            inside = stops[bisect(stops, start) :]
            stops[len(stops) - len(inside) :] = [stop for stop in inside if stop >= at - 2]
        elif char in '([“"':
            opened.append((char, at))

    sentences, start = [], 0
    for stop in stops:
        gap = _BREAK.match(prose, stop + 1)
        if gap and _ends_sentence(prose[max(0, stop - 12) : stop + 1], prose, gap):
            sentences.append(text[start : gap.end()].strip())
            start = gap.end()
    return [sentence for sentence in [*sentences, text[start:].strip()] if sentence]


def _ends_sentence(before: str, prose: str, gap: re.Match[str]) -> bool:
    if gap[1].islower() or before.endswith(("...", ". .")) or _LEADS_ON.search(before):
        return False
    return not _ABBREVIATION.search(before) or bool(_STARTER.match(prose, gap.end()))
