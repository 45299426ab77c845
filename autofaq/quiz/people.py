"""Cards for what the people that an article dwells on held or did."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import dropwhile

from autofaq.quiz.card import Card
from autofaq.quiz.facts import Fact
from autofaq.quiz.nouns import REMARK, is_modifier
from autofaq.quiz.usage import Usage
from autofaq.quiz.words import clues

# Mentions that make someone a figure of the article, and not a writer cited in passing.
MIN_FOR_A_VIEW, MIN_FOR_A_DEED = 8, 3
MIN_VIEW_CLUES, MIN_DEED_CLUES = 9, 5

_SURNAME = r"[A-Z][^\W\dA-Z_]{2,}(?:-?[A-Z][^\W\d_]+)?"
_GIVEN = rf"(?:(?:{_SURNAME}|[A-Z]\.) ){{1,3}}(?:(?:von|van|de) )?"
_HOLDS = (
    "argue[sd]|holds|held|claim(?:s|ed)|maintain(?:s|ed)|contend(?:s|ed)|believe[sd]|propose[sd]"
    "|thinks|thought|insist(?:s|ed)|conclude[sd]|denie[sd]|assert(?:s|ed)"
)
_DID = (
    "founded|invented|discovered|coined|introduced|developed|formulated|proved|devised|pioneered"
    "|established|designed"
)
_SPEAKER = re.compile(
    rf"(?<![\w’'-])(?P<the>[Tt]he )?(?:{_GIVEN})?(?P<surname>{_SURNAME})"
    rf" (?:{_HOLDS}|{_DID}|writes|wrote|says|said|suggest(?:s|ed)|rejects)\b"
)
_TITLE = re.compile(
    r"Professor|Sir|Lord|Saint|President|Doctor|Father|Bishop|Philosopher|German|French"
    r"|Greek|[\w-]+(?:ican|ish|ese|ing)"
)
_NAME = rf"(?P<name>(?:{_GIVEN})?(?P<surname>{_SURNAME}))"
_VIEW = re.compile(
    rf"{_NAME}(?P<after> (?:(?:{_HOLDS}) that"
    r"|(?:define[sd]|regard(?:s|ed)|conceive[sd]) [^,]+ as) .+)"
)
_ACCORDING = re.compile(rf"(?:According to|For) {_NAME}, (?P<said>.+)")
_DEED = re.compile(rf"(?P<before>In \d{{4}},? )?{_NAME}(?P<after> (?:first )?(?:{_DID}) .+)")
_BY = re.compile(
    rf"(?P<before>[^,]+ (?:was|were) (?:first )?(?:{_DID}) (?:in \d{{4}} )?by ){_NAME}"
    r"(?P<after>(?: in \d{4})?)(?: (?:in|as|at|to|who)\b.*|, who .*)?"
)
# A view that is told with these needs the debate around it.
_LEANS = re.compile(
    r"\b(?:he|his|him|she|her|their|both|other|another|even|still|would|could|a number of|our)\b"
    r"|[“\"‘]"
)


def people(usage: Usage) -> dict[str, str]:
    """The fullest name of each person who says or does something, by surname."""
    found = list(_SPEAKER.finditer(usage.prose))
    surnames = dict.fromkeys(m["surname"] for m in found if not m["the"])
    given: dict[str, Counter[str]] = {surname: Counter() for surname in surnames}
    for name in re.finditer(rf"(?<![\w’'.-]){_GIVEN}({_SURNAME})", usage.prose):
        spelt = [*dropwhile(lambda word: _is_no_name(word, usage), name[0].split())]
        # "In the Prior Analytics Aristotle says..."
        is_a_work = usage.prose.endswith(("The ", "the "), 0, name.start())
        if name[1] in given and len(spelt) > 1 and not is_a_work:
            given[name[1]][" ".join(spelt)] += 1
    named = {}
    for surname, names in given.items():
        is_thing = surname.endswith(("ism", "ists", "ians", "ics")) or not is_modifier(surname)
        takes_the = usage.count(f"the {surname}") * 4 > usage.count(surname)
        is_a_name = usage.is_name(surname) and not (is_thing or takes_the or usage.is_word(surname))
        # A lone name may be a firm's or a place's, and two people may share a surname.
        if is_a_name and len({name[0] for name in names}) == 1:
            named[surname] = names.most_common(1)[0][0]
    firsts = {name.split()[0] for name in named.values()}
    return {surname: name for surname, name in named.items() if surname not in firsts}


def _is_no_name(word: str, usage: Usage) -> bool:
    """A title, or a word that has its capital from opening a sentence."""
    return bool(_TITLE.fullmatch(word)) or not is_modifier(word) or usage.is_word(word)


def person_cards(found: Sequence[Fact], usage: Usage, known: dict[str, str]) -> Iterator[Card]:
    for fact in found:
        match = next(
            filter(None, (p.fullmatch(fact.text) for p in (_VIEW, _ACCORDING, _DEED, _BY))), None
        )
        if not match or (surname := match["surname"]) not in known:
            continue
        if not clues(match["name"]) <= clues(known[surname]):
            continue
        parts, is_view = match.groupdict(), match.re in (_VIEW, _ACCORDING)
        before = parts.get("before") or ""
        after = f" holds that {parts['said']}" if "said" in parts else parts["after"]
        uses, told = usage.count(surname), clues(before + after) - clues(usage.title)
        if is_view:
            # What one writer makes of another is seldom the article's point.
            others = re.search(r" (?!God)[A-Z\d]", after)
            sure = uses >= MIN_FOR_A_VIEW and len(told) >= MIN_VIEW_CLUES and not others
        else:
            # "Developed a theory" is true of many.
            particular = match.re is _BY or re.match(r"(?: first)? \w+ the ", after)
            sure = bool(particular) and uses >= MIN_FOR_A_DEED and len(told) >= MIN_DEED_CLUES
        is_vague = is_view and any(map(REMARK.fullmatch, after.split()))
        question = f"{before}who{after}?" if before else f"Who{after}?"
        yield Card(
            fact,
            "person",
            before,
            known[surname],
            after,
            (0.7 if is_view else 1) + 0.3 * fact.in_lead + 0.01 * min(uses, 30),
            question=f"{before}whom{after}?" if match.re is _BY else question,
            spellings=(surname,),
            family="view" if is_view else "deed",
            unique=not is_view,
            sure=sure and not (_LEANS.search(before + after) or is_vague),
        )
