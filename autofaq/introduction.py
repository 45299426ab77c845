"""The entry that opens a page: "What is X?" or "Who was X?", where the article says."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from autofaq.definitions import PROGRAM, question_for
from autofaq.passages import Paragraph, Passage, Sentence, readable
from autofaq.subject import KINDS, Subject, bare_name, is_named, words

_ASIDE = r"(?: \((?:[^()]|\([^()]*\))*\))?"
DEFINES = re.compile(
    rf"(?P<subject>[^,;:()]{{2,70}}?)(?P<aside>{_ASIDE})(?:, [^;]{{1,160}}?,)?{_ASIDE} "
    r"(?P<verb>(?:is|are|was|were)(?= (?:an?|the|one of|any|among|\w+s\b))|refers to|denotes) "
)

_ASKS = re.compile(
    r"(?:What|Who) (?:is|are|was|were) (?P<thing>.+?)(?: for| used for)?\?"
    r"|What does (?P<program>.+) do\?"
)
# A definition is looked for in so many sentences of the lead, and of an early section whose
# heading promises one.
_LEAD_SENTENCES, _SECTION_SENTENCES, _EARLY_PARTS = 20, 6, 3
_PROMISES = re.compile(
    r"(?i)description|summary|overview|introduction|abstract|about|preliminaries"
    r"|.*\bdefin(?:itions?|ing|ed)\b.*|the (?:concept|nature|idea) of .*"
)


def definitions(text: Sequence[Paragraph]) -> dict[int, str]:
    """The position of each sentence that says what the subject is, and its question."""
    subject = Subject(text)
    found = {
        position: question_for(sentence.blocks[0].text, subject, place)
        for section in _openings(text)
        for place, (position, sentence) in enumerate(section)
    }
    return {position: question for position, question in found.items() if question}


def introduces(question: str, title: str) -> bool:
    """Whether `question` asks what or who the subject of the article called `title` is."""
    match = _ASKS.fullmatch(readable(question))
    if not match:
        return False
    if program := match["program"]:
        is_one = PROGRAM.fullmatch(bare_name(title)) or re.search(f" (?:{KINDS})$", program)
        return bool(is_one) and is_named(program, title)
    asked = set(words(match["thing"]))
    is_a_surname = (
        question.startswith("Who") and bool(asked) and asked <= set(words(bare_name(title)))
    )
    return is_a_surname or is_named(match["thing"], title)


def mistakes_the_subject(question: str, subject: Subject) -> bool:
    """As "Who is Enlightenment?", "What is Auguste Comte?" and "Who is Kepler?" do."""
    if not introduces(question, subject.title):
        return False
    if question.startswith("Who") != subject.is_a_person:
        return True
    return question.startswith("Who is") and subject.has_died


def misses_the_term(question: str, passage: Passage) -> bool:
    """Whether it asks what a reference entry's function does, of a detail further down."""
    match = _ASKS.fullmatch(readable(question))
    if not (match and passage.term) or (passage.paragraph.opens_section and passage.start == 0):
        return False
    name = _last_name(passage.paragraph.heading)
    is_asked = _last_name(match["thing"] or match["program"]) == name
    return is_asked and name not in re.findall(r"\w+", passage.sentences[0].text.lower())


def _last_name(phrase: str) -> str:
    """The last part of a dotted name: "the Socket.ping() method" gives "ping"."""
    bare = re.sub(rf"\(.*| (?:{KINDS}|method|object|option)$", "", phrase.lower())
    return re.split(r"[ .]", bare)[-1]


def _openings(text: Sequence[Paragraph]) -> Iterator[list[tuple[int, Sentence]]]:
    """The first whole sentences, and their positions, of each section that may define."""
    early = (p for p in text if p.part <= _EARLY_PARTS and not p.section.term)
    has_begun = False
    for heading, group in groupby(early, key=lambda paragraph: paragraph.heading):
        is_about = introduces(heading, text[0].title) or is_named(heading, text[0].title)
        if has_begun and not (is_about or _PROMISES.fullmatch(heading)):
            continue
        whole = (
            (paragraph.position + n, sentence)
            for paragraph in group
            for n, sentence in enumerate(paragraph.sentences)
            if sentence.finished
        )
        if first := list(islice(whole, _SECTION_SENTENCES if heading else _LEAD_SENTENCES)):
            has_begun = True
            yield first
