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
    around = " ".join(block.text for block in passage.paragraph.section.blocks)
    if named & wanted and _is_a_person(subject, match["aside"], around):
        return f"Who {verb} {_name(title)}?"
    if named != wanted:
        return None
    # The capital may be the sentence's alone. The section shows how the word is otherwise written.
    first = subject.split()[0]
    uses = re.findall(rf"(?<=[a-z,] ){re.escape(first.removesuffix('s'))}(?=s?\b)", around, re.I)
    common = subject[1:].islower() and sum(use[0].islower() for use in uses) > len(uses) / 2
    if common or (first in ("The", "A", "An") and not title.startswith(f"{first} ")):
        subject = subject[0].lower() + subject[1:]
    return f"What {verb} {subject}?"


def introduces(question: str, title: str) -> bool:
    match = _ASKS.fullmatch(readable(question))
    if not match:
        return False
    asked, wanted = _words(match[1] or match[2]), _subject(title)
    return asked == wanted or (question.startswith("Who") and bool(asked) and asked <= wanted)


def _is_a_person(subject: str, aside: str, around: str) -> bool:
    """Whether `subject` is a name with a life's dates after it, or the section is about a "he"."""
    if subject.startswith("The ") or any(w[0].islower() and len(w) > 3 for w in subject.split()):
        return False
    years = [int(year) for year in re.findall(r"\b\d{3,4}\b", aside)]
    dated = years and abs(years[-1] - years[0]) in _LIFETIME_YEARS
    pronouns = re.findall(r"\. (He|His|She|Her|It|Its|They) ", around)
    personal = sum(word[0] in "HS" for word in pronouns) > len(pronouns) / 2
    born = re.search(r"\b(?:born|died|b\.|d\.) ", aside)
    return bool(
        dated or born or (personal and not re.search(rf"\b{re.escape(subject.lower())}\b", around))
    )


def _name(title: str) -> str:
    """A title without what tells it from others: "Mercury (planet)", "json — JSON encoder"."""
    return re.sub(r" ?[(\[][^)\]]*[)\]]", "", re.split(r" [—–-] |: ", title)[0])


def _subject(title: str) -> set[str]:
    return _words(_name(title))


def _words(text: str) -> set[str]:
    words = re.findall(r"\w+", anyascii(text).lower())
    return {word.removesuffix("s") for word in words if word not in _FILLER}
