"""The entry that opens a page: "What is X?" or "Who was X?", where the article says."""

import re

from anyascii import anyascii

from autofaq.passages import Passage, readable
from autofaq_crawler.markup import masked

_ASKS = re.compile(
    r"(?:What|Who) (?:is|are|was|were) (.+?)(?: for| used for)?\?|What does (.+) do\?"
)
_ASIDE = r"(?: \((?:[^()]|\([^()]*\))*\))?"
_DEFINES = re.compile(
    rf"(?P<subject>[^,;:()]{{2,70}}?)(?P<aside>{_ASIDE})(?:, [^;]{{1,160}}?,)?{_ASIDE} "
    r"(?P<verb>(?:is|are|was|were)(?= (?:an?|the|one of|any|among|\w+s\b))|refers to|denotes) "
)
_LIFETIME_YEARS = range(18, 110)
_FILLER = frozenset(("the", "a", "an", "module", "package", "library", "of", "s"))


def question_for(passage: Passage) -> str | None:
    """The question that `passage` answers if it opens by defining the article's subject."""
    text = passage.sentences[0].blocks[0].text
    match = _DEFINES.match(masked(text))
    if not match or passage.term:
        return None
    title, subject = passage.paragraph.title, text[: match.end("subject")]
    verb = match["verb"] if match["verb"] in ("is", "are", "was", "were") else "is"
    named, wanted = _words(readable(subject)), _subject(title)
    capitals = all(word[0].isupper() or len(word) < 4 for word in subject.split())
    if _is_a_life(match["aside"]) and capitals and not subject.startswith("The "):
        return f"Who {verb} {_name(title)}?" if named & wanted else None
    if named != wanted:
        return None
    first = subject.split()[0]
    # The capital may be the sentence's alone. The passage shows how the word is otherwise written.
    section = " ".join(block.text for block in passage.paragraph.section.blocks)
    if first in ("The", "A", "An") or re.search(rf"\b{re.escape(first.lower())}\b", section):
        subject = subject[0].lower() + subject[1:]
    return f"What {verb} {subject}?"


def introduces(question: str, title: str) -> bool:
    match = _ASKS.fullmatch(readable(question))
    if not match:
        return False
    asked, wanted = _words(match[1] or match[2]), _subject(title)
    return asked == wanted or (question.startswith("Who") and bool(asked) and asked <= wanted)


def _is_a_life(aside: str) -> bool:
    years = [int(year) for year in re.findall(r"\b\d{3,4}\b", aside)]
    span = abs(years[-1] - years[0]) if years else 0
    return span in _LIFETIME_YEARS or bool(re.search(r"\b(?:born|died|b\.|d\.) ", aside))


def _name(title: str) -> str:
    """A title without what tells it from others: "Mercury (planet)", "json — JSON encoder"."""
    return re.sub(r" ?[(\[][^)\]]*[)\]]", "", re.split(r" [—–-] |: ", title)[0])


def _subject(title: str) -> set[str]:
    return _words(_name(title))


def _words(text: str) -> set[str]:
    words = re.findall(r"\w+", anyascii(text).lower())
    return {word.removesuffix("s") for word in words if word not in _FILLER}
