"""Cards for the dates that an article gives of its own subject."""

import re

from autofaq.quiz.card import Card
from autofaq.quiz.facts import Fact
from autofaq.quiz.usage import Usage
from autofaq.subject import is_named

YEAR = r"1\d{3}|20[0-4]\d"

_BEGAN = (
    "founded|established|invented|discovered|signed|abolished|proclaimed|crowned|enacted|adopted"
    "|launched|created|built|published|formed|incorporated|chartered|opened"
    "|coined|ratified|dissolved|elected|completed|unified|annexed"
)
_EVENT = re.compile(
    rf"(?P<before>(?P<subject>[^,\d]+?) (?:(?:was|were) (?:\w+ly |first )?(?:{_BEGAN})|became"
    rf"|gained|joined|won|declared)\b[^,\d]*? (?:in|on \d\d? [A-Z]\w+|on [A-Z]\w+ \d\d?,) )"
    rf"(?P<year>{YEAR})(?P<after>(?: (?:by|as) [^,\d]+)?)"
    r"(?:,? (?:and|when|after|with|making|to)\b.*)?"
)


def event_card(fact: Fact, usage: Usage) -> Card | None:
    found = _EVENT.fullmatch(fact.text)
    # The lead tells only of the dates that matter.
    if found and fact.in_lead and is_named(found["subject"], usage.title):
        return Card(fact, "year", found["before"], found["year"], found["after"], worth=1)
    return None
