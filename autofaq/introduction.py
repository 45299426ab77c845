"""The entry that opens a page: "What is X?" or "Who was X?", where the article says."""

import re

from anyascii import anyascii

from autofaq.passages import Passage, readable
from autofaq_crawler.markup import masked

_ASKS = re.compile(
    r"(?:What|Who) (?:is|are|was|were) (.+?)(?: for| used for)?\?"
    r"|What does (.+ (?:module|package|library|framework)) do\?"
)
_ASIDE = r"(?: \((?:[^()]|\([^()]*\))*\))?"
DEFINES = re.compile(
    rf"(?P<subject>[^,;:()]{{2,70}}?)(?P<aside>{_ASIDE})(?:, [^;]{{1,160}}?,)?{_ASIDE} "
    r"(?P<verb>(?:is|are|was|were)(?= (?:an?|the|one of|any|among|\w+s\b))|refers to|denotes) "
)
# The account of a work is full of "he" and "she" too.
_WORK = re.compile(
    r"(?:(?!and |who |of |in |for )\S+ ){1,8}?(?:novel|book|play|poem|film|opera|song|album|series"
    r"|game|painting|story|dialogue|treatise|essay)(?=[,.]| (?:by|about|that|in|of|\w+(?:ed|en))\b)"
)
_NEARBY = 2000
_FILLER = frozenset(("the", "a", "an", "module", "package", "library", "framework", "of", "s"))


def question_for(passage: Passage) -> str | None:
    """The question that `passage` answers if it opens by defining the article's subject."""
    text = passage.sentences[0].blocks[0].text
    match = DEFINES.match(masked(text))
    if not match or passage.term:
        return None
    title, subject = passage.paragraph.title, text[: match.end("subject")]
    verb = match["verb"] if match["verb"] in ("is", "are", "was", "were") else "is"
    named, wanted = _words(readable(subject)), _subject(title)
    if not wanted <= named:
        return None
    is_a_work = _WORK.match(text, match.end())
    if not is_a_work and _is_a_person(subject, match["aside"], passage):
        return f"Who {verb} {subject_name(title)}?"
    if named != wanted:
        return None
    first = subject.split()[0]
    if first in ("The", "A", "An") and not title.startswith(f"{first} "):
        subject = subject[0].lower() + subject[1:]
    return f"What {verb} {subject}?"


def introduces(question: str, title: str) -> bool:
    match = _ASKS.fullmatch(readable(question))
    if not match:
        return False
    asked, wanted = _words(match[1] or match[2]), _subject(title)
    return asked == wanted or (question.startswith("Who") and bool(asked) and asked <= wanted)


def takes_a_thing_for_a_person(question: str, passage: Passage) -> bool:
    """As "Who is Enlightenment?" does."""
    title = passage.paragraph.title
    if not (question.startswith("Who") and introduces(question, title)):
        return False
    if defined := question_for(passage):
        return defined.startswith("What")
    return not _is_a_person(question.removesuffix("?").split()[-1], "", passage)


def _is_a_person(subject: str, aside: str, passage: Passage) -> bool:
    """Whether `subject` is a name with a birth after it, or its section is about a he or she."""
    around = " ".join(block.text[:_NEARBY] for block in passage.paragraph.section.blocks[:10])
    lower = any(word[0].islower() and len(word) > 3 for word in subject.split())
    if lower or subject.startswith(("The ", "A ", "An ")) or f" {subject.lower()} " in around:
        return False
    pronouns = re.findall(r"\b(?:he|his|she|her|it|its)\b", around.lower())
    personal = sum(word[0] in "hs" for word in pronouns) > len(pronouns) / 2
    return personal or bool(re.search(r"\b(?:born|died|b\.|d\.) ", aside))


def subject_name(title: str) -> str:
    """A title without what tells it from others: "Mercury (planet)", "json — JSON encoder"."""
    return re.sub(r" ?[(\[][^)\]]*[)\]]", "", re.split(r" [—–-] |: ", title)[0])


def _subject(title: str) -> set[str]:
    return _words(subject_name(title))


def _words(text: str) -> set[str]:
    words = re.findall(r"\w+", anyascii(text).lower())
    return {word.removesuffix("s") for word in words if word not in _FILLER}
