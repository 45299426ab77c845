"""Putting a page's specific questions under the general one that leads to them.

It only arranges entries that are already on the page, by their words and their places.
"""

import re
from collections import Counter
from dataclasses import replace

from autofaq.faq import Entry, Faq
from autofaq.introduction import introduces
from autofaq.passages import readable
from autofaq.subject import bare_name
from autofaq.words import holds, stems
from autofaq_crawler.markup import masked

# A weak entry is worse under a question that promises more. Set on rated development pages.
LEAST_SCORE = 0.66
MOST_FOLLOW_UPS = 3
# In sentences of the article: the same point, the next section, and the same topic.
_NEXT, _SOON, _NEAR = 12, 25, 70
# A question that adds more words than this to its parent's skips a step.
_MOST_NEW_WORDS, _COST_OF_A_WORD = 3, 0.03

_ASKS_WHAT_IT_IS = re.compile(
    r"(?:What|Who) (?:is|are|was|were) (?P<term>(?:(?! (?:of|between|for|about|to|on) ).)+?)"
    r"(?: used for| for| about| concerned with)?\?"
    r"|(?:What|How) (?:does|do) (?!I )(?P<subject>.+) (?:do|mean|study|refer to|work)\?"
)
_ASKS_FOR_A_DEFINITION = re.compile(r"What (?:is|are) (?:an? |the )?[\w-]+(?: [\w-]+)?\?")
_ASKS_FOR_A_LIST = re.compile(
    r"(?:What|Which) (?:(?:are|were) the (?:\w+ )?)?(?:types|kinds|classes|forms|varieties) of "
    r"(?P<many>.+?)(?: are there| exist)?\?"
)
# Words that frame a question without narrowing it.
_FRAME = frozenset(
    stems(
        "mean meant main role use say think argue claim believe view work concerned study "
        "refer involve define definition understand important happen make relate known focus "
        "treat approach idea concept notion"
    )
)
_NAME = re.compile(r"(?<= )[A-Z][a-z]+\b")
_POINTS_BACK = re.compile(r"(?i)\b(?:this|these|those|such(?! as)|the (?:same|former|latter))\b")
_DEFINES = re.compile(
    r" (?:is|are|was|were)(?: \w+ly)? (?:an?|the|one|any|used|defined|\w+s)\b"
    r"| (?:refers? to|means|denotes|consists|occurs|\w+s that) "
)


def nested(faq: Faq) -> Faq:
    """`faq` with a `parent` for each follow-up. The tree has two levels, and no rank changes."""
    entries = sorted((e for e in faq.entries if e.kind == "passage"), key=lambda e: e.position)
    opening = next((e for e in faq.entries if introduces(e.question, faq.title)), None)
    known = _FRAME.union(stems(faq.title))
    sound = {e.id: e for e in entries if e is not opening and _is_sound(e, known)}
    parents, taken = dict[str, str](), Counter[str]()

    def adopt(parent: Entry, entry: Entry) -> None:
        is_free = parent.id not in parents and not (entry.id in parents or taken[entry.id])
        if is_free and taken[parent.id] < MOST_FOLLOW_UPS and _is_a_step(entry, parent, known):
            parents[entry.id] = parent.id
            taken[parent.id] += 1

    def promise(entry: Entry) -> float:
        return entry.score - _COST_OF_A_WORD * len(_topic(entry, known))

    for n, entry in enumerate(entries):
        for earlier in reversed(entries[max(0, n - _NEAR) : n] if entry.id in sound else ()):
            if earlier is not opening and _narrows(entry, earlier, known):
                adopt(earlier, entry)
    for entry in sorted(sound.values(), key=promise, reverse=True):
        if opening and _goes_on_from(entry, opening, faq.title):
            adopt(opening, entry)
    return replace(
        faq, entries=tuple(replace(e, parent=parents.get(e.id, "")) for e in faq.entries)
    )


def _is_sound(entry: Entry, known: frozenset[str]) -> bool:
    """Whether the answer starts on the question. Under another, "this" would point at that."""
    if entry.pinned:
        return False
    if entry.edited:
        return True
    first, topic = _start(entry), _topic(entry, known)
    is_on_topic = 2 * len(topic.intersection(stems(first))) >= len(topic)
    if _ASKS_FOR_A_DEFINITION.fullmatch(readable(entry.question)) and not _defines(entry):
        return False
    return entry.score >= LEAST_SCORE and is_on_topic and not _POINTS_BACK.search(first)


def _is_a_step(entry: Entry, general: Entry, known: frozenset[str]) -> bool:
    """Whether `entry` asks a little more than `general`, and more than its answer tells."""
    new = _topic(entry, known) - _topic(general, known)
    is_told = new <= set(stems(general.plain_answer())) and not _defines(entry)
    return 0 < len(new) <= _MOST_NEW_WORDS and not is_told


def _narrows(entry: Entry, general: Entry, known: frozenset[str]) -> bool:
    """Whether `entry` stays with the topic of the earlier `general`."""
    gap = entry.position - general.position
    wide, narrow = _topic(general, known), _topic(entry, known)
    if not wide or gap > (_NEAR if entry.part == general.part else _SOON):
        return False
    if many := _ASKS_FOR_A_LIST.fullmatch(readable(general.question)):
        return holds(entry.question, many["many"])
    term = _term(general)
    if term and holds(entry.question, term):
        return True
    is_next = gap <= _NEXT and entry.anchor == general.anchor
    return is_next and (wide < narrow or bool(term and _takes_up(entry, general)))


def _goes_on_from(entry: Entry, opening: Entry, title: str) -> bool:
    """Whether `entry` asks more of the article's subject, or of the person in its title."""
    heard = set(stems(f"{title} {opening.plain_answer()}"))
    # Nobody asks next about someone of whom they have not heard.
    if not heard.issuperset(stems(" ".join(_NAME.findall(masked(entry.question))))):
        return False
    name = re.split("['’]s ", bare_name(title))[0]
    is_a_person = opening.question.startswith("Who") or name != bare_name(title)
    subject = name.rpartition(" ")[2] if is_a_person else name
    return holds(entry.question, subject) or _takes_up(entry, opening)


def _takes_up(entry: Entry, general: Entry) -> bool:
    """Whether `entry` defines a term that the answer of `general` brings up."""
    return _defines(entry) and holds(general.plain_answer(), _term(entry))


def _defines(entry: Entry) -> bool:
    is_asked = bool(_term(entry)) and not entry.question.endswith(" mean?")
    return is_asked and bool(_DEFINES.search(_start(entry)))


def _start(entry: Entry) -> str:
    return "".join(piece.block.plain() for piece in entry.answer[:1])


def _term(entry: Entry) -> str:
    match = _ASKS_WHAT_IT_IS.fullmatch(readable(entry.question))
    return (match["term"] or match["subject"]) if match else ""


def _topic(entry: Entry, known: frozenset[str]) -> set[str]:
    return set(stems(entry.question)) - known
