"""Cards for what a manual says that a function, a class, an option or a setting does."""

import re

from autofaq.quiz.card import Card
from autofaq.quiz.facts import Fact
from autofaq.quiz.usage import Usage
from autofaq.quiz.words import clues, uncapitalised
from autofaq_crawler.markup import CODE_CLOSE, CODE_OPEN, code, masked, plain

MIN_CLUES = 5

_SORTS = (
    "function|method|module|class|setting|option|command|attribute|argument|parameter|statement"
    "|decorator|exception|tag|filter|flag|variable|directive|clause|middleware|program"
)
_CODE = rf"{CODE_OPEN}(?P<name>-{{0,2}}[A-Za-z][\w.-]+(?:\(\))?){CODE_CLOSE}"
_SUBJECT = re.compile(rf"The {_CODE} (?P<sort>{_SORTS}) (?P<said>.+)")
_BARE = re.compile(rf"{_CODE} (?P<said>.+)")
_USE = re.compile(
    rf"(?:Use|Call|You can use) (?:the )?{_CODE}(?: (?P<sort>{_SORTS}))? (?P<said>to .+)"
)
_PURPOSE = re.compile(
    rf"(?P<said>To [^,]+), (?:you can )?(?:use|call) (?:the )?{_CODE}(?: (?P<sort>{_SORTS}))?"
)
_OPTION = re.compile(
    rf"(?:-\w, )?{CODE_OPEN}?(?:-\w, )?(?P<name>--[a-z][\w-]+)"
    rf"(?:[=\[ ][^:]*)?{CODE_CLOSE}?: (?P<said>.+)"
)
# Verbs that tell what a thing is for. Others tell of a detail of it.
_VERBS = """
    add allow apply build calculate cause change check close compare compile compute configure
    construct control convert copy count create decode define delete determine disable display
    enable encode enforce ensure execute extract fetch find force format generate give hold
    implement indicate initialize insert iterate let limit list load make merge open override
    parse perform prevent print produce provide raise read register remove render replace report
    represent reset resolve restore retrieve return run save search select send set show skip sort
    specify split start stop store suppress tell test transform turn update validate verify wait
    wrap write
"""
_DOES = frozenset(_VERBS.split())
_LEANS = re.compile(
    r"\b(?:same|similar|like|equivalent|other|previous|only|not|no|otherwise|deprecated|but"
    r"|default|raises)\b"
)


def code_card(fact: Fact, usage: Usage) -> Card | None:
    paragraph = fact.passage.paragraph
    if fact.label:
        *_, owner, name = ["", *plain(paragraph.section.heading).removesuffix("()").split(".")]
        if not (fact.opens_entry and "(" in fact.passage.term and re.fullmatch(r"[a-z]\w+", name)):
            return None
        # Without the signature, the name of a parameter is a strange word.
        parameters = set(re.findall(r"\w+", fact.passage.term.partition("(")[2]))
        if any(map(usage.is_rare, parameters.intersection(re.findall(r"\w+", fact.text)))):
            return None
        name, said = f"{name}()", fact.text
        sort = f"method of {code(owner)}" if owner[:1].isupper() else "function"
    else:
        patterns = _SUBJECT, _OPTION, _BARE, _USE, _PURPOSE
        found = next(filter(None, (pattern.fullmatch(fact.text) for pattern in patterns)), None)
        if not found:
            return None
        name, said = found["name"], found["said"]
        sort = found.groupdict().get("sort") or _sort(name)
    does = _predicate(uncapitalised(said))
    if not (sort and does):
        return None
    key = code(name)
    uses = usage.count(name)
    told = clues(does) - clues(f"{usage.title} {name}")
    # A name that the article uses only once is a detail. An entry's heading is a use too.
    is_notable = uses + fact.opens_entry > 1
    return Card(
        fact,
        "code",
        "The ",
        key,
        f" {sort} {does}",
        0.8 + 0.2 * usage.is_heading(name) + 0.05 * min(uses, 8),
        question=f"Which {sort} {does}?",
        spellings=(name.removesuffix("()"), name.removesuffix("()").rpartition(".")[2]),
        family=sort,
        unique=uses + fact.opens_entry > 2 and not _has_a_twin(name, usage),
        sure=len(told) >= MIN_CLUES and is_notable and not _LEANS.search(masked(does)),
    )


def _has_a_twin(name: str, usage: Usage) -> bool:
    """`split_to_array` does much the same as `split_to_table`."""
    stem = name.rpartition("_")[0]
    twin = re.compile(rf"\b{re.escape(stem)}_\w+")
    return bool(stem) and len({n for text in usage.sentences for n in twin.findall(text)}) > 1


def _sort(name: str) -> str:
    return "function" if name.endswith("()") else "option" if name.startswith("--") else ""


def _predicate(said: str) -> str:
    """What a subject does, from "return a copy" or "returns a copy", or "" if it is no purpose."""
    if re.match(r"(?:is|can be) used (?:to|for) [a-z]", said):
        return said
    verb, _, rest = said.partition(" ")
    if verb == "to":
        return f"is used {said}"
    if re.match(r"(?:of|is|are|for|to)\b", rest):  # It was a noun.
        return ""
    if verb in _DOES:
        # A second verb would have to change too.
        several = re.search(r"\b(?:and|or)\b|,", rest)
        return f"is used to {said}" if several else f"{_third_person(verb)} {rest}"
    return said if verb in map(_third_person, _DOES) else ""


def _third_person(verb: str) -> str:
    return re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(?<=[sxh])$", "e", verb)) + "s"
