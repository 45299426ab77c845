"""Cards for the terms that an article defines.

"Plants contain _____" has many right answers, whatever the article says. A definition has one.
"""

import re
from dataclasses import dataclass

from spacy.language import Language

from autofaq.quiz.card import Card
from autofaq.quiz.facts import Fact
from autofaq.quiz.nouns import CLEAR, VAGUE, genus_of, grade_of, is_a_noun_phrase, looks_like_a_term
from autofaq.quiz.usage import Usage
from autofaq.quiz.words import capitalised, clues, echoes
from autofaq.subject import is_named
from autofaq_crawler.markup import masked

# Content words that a description needs, besides the title's and the key's.
MIN_CLUES = 5
# Sentences that may use a term before the one that defines it.
MAX_EARLIER = 3

_KEY = r"[“\"‘]?(?P<key>[^\W\d_][\w'’-]*\w(?: [^\W\d_][\w-]+){0,3}?)[”\"’]?"
_SETTING = (
    r"(?:(?:In (?:general|short|brief|essence)|Roughly|Broadly|Generally|Briefly|Simply put"
    r"|Formally|Informally|By definition)(?: speaking)?, )?"
    r"(?P<setting>(?:In (?:[\w-]+ ){0,2}\w+(?:ics|ogy|phy|ry|ism|ing|law|ence|gic|omy|ine)"
    r"|(?:For|According to) [A-Z]\w+), )?"
)
_OPENING = rf"{_SETTING}(?:[Tt]he (?:term|word) )?(?P<article>(?i:an?|the) )?{_KEY}"
_DEFINES = re.compile(
    rf"{_OPENING} (?:(?:generally|usually|typically|commonly) )?"
    r"(?P<verb>(?:is|are|can be)(?: \w+ly)? defined as|is|are|refers? to|denotes"
    r"|(?:occurs|arises) when|(?:holds|states|says|asserts|maintains|claims|posits) that)"
    r" (?P<said>.+)"
)
_VIEW = re.compile(
    rf"(?P<setting>According to )(?P<article>the )?{_KEY}(?P<verb>,) (?P<said>(?!(?:\w+ )?wh).+)"
)
_NAMES = re.compile(
    rf"{_SETTING}(?P<said>[^,]+) (?P<verb>is|are)(?: (?:commonly|usually|generally|often))?"
    rf" (?:called|termed|known as|referred to as) (?P<article>(?:an?|the) )?{_KEY}"
    r"(?:, (?:which|a|an|after|because|as|since) .*)?"
)
_A_TERM_FOR = re.compile(
    r"\bis (?:an?|the) (?:\w+ )?term (?:for|used to (?:describe|denote|refer to)|denoting) "
)
_GLOSSES = re.compile(
    rf".*\b(?P<sort>an? (?:[a-z-]+ )?[a-z]+),? (?:called|termed|known as) "
    rf"(?P<article>(?:an?|the) )?{_KEY},?[”\"]? (?P<rest>(?:in which|by which|where|whereby) .+)"
)
_DOCTRINE = re.compile(
    r"(?:ism|theory|theorem|thesis|hypothesis|principle|law|view|account|model|doctrine|objection"
    r"|argument|axiom|lemma|rule|conjecture|postulate)$|^(?:law|principle|axiom|doctrine) of",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class _Definition:
    """A sentence in its parts: "In physics, ", "a ", "seiche", "is", "a wave that..."."""

    setting: str
    article: str
    key: str
    verb: str
    said: str
    is_naming: bool  # The key comes last: "... is called a seiche".
    family: str
    grade: int


def term_card(fact: Fact, usage: Usage, nlp: Language) -> Card | None:
    if not (found := _definition(_restated(fact), usage, nlp)):
        return None
    setting, article, key = found.setting, found.article, found.key
    verb, said, grade = found.verb, found.said, found.grade
    is_subject = is_named(key, usage.title)
    # What is said of the subject further down is a remark on it.
    if is_subject and (fact.passage.positions.start > 2 or usage.subject.is_a_person):
        grade = VAGUE
    is_common_noun = key.split()[-1].islower() or found.family == "view" or key.endswith("ism")
    if not is_common_noun and verb.startswith("refers"):
        return None  # "Zeno refers to an art that..." tells what he says.
    worth = 1.5 if is_subject else _worth(key, usage, grade, is_common_noun)
    enough = len(clues(said) - clues(f"{usage.title} {key}")) >= MIN_CLUES - (grade == CLEAR)
    is_new = found.is_naming or _is_introduced(key, fact, usage)

    before, after = f"{setting}{article}", f" {verb} {said}"
    asked = f"what is the term for {said}"
    if is_view := verb.endswith(" that"):
        asked = f"which {_sort_of_doctrine(key)}{after}"
    elif verb.endswith(" when"):
        asked, said = f"what{after}", f"it{after}"
    elif found.is_naming:
        before, after = f"{setting}{said} {verb} called {article}", ""
    # "A hormone that governs mood" is one of several, and a view goes by several names.
    is_one_of = verb in ("is", "are") and not (found.is_naming or said.startswith("the "))
    # A term that is defined by its own words leaves nothing to explain.
    is_plain = len(echoes(key, said)) * 2 >= len(clues(key)) + usage.is_rare(key)
    # Only an article's opening definition is surely the answer to "What is X?".
    can_reverse = is_subject and not (is_view or is_plain or is_one_of)
    # An everyday word has near synonyms, which are as right.
    is_everyday = " " not in key and not usage.is_rare(key)
    be = "are" if verb.startswith(("are", "refer ")) else "is"
    reverse = capitalised(f"{setting}what {be} {article}{key}?"), capitalised(said)
    return Card(
        fact,
        "term",
        capitalised(before),
        key,
        after,
        worth * (1 + 0.3 * fact.in_lead),
        question=capitalised(f"{setting}{asked}?"),
        reverse=reverse if can_reverse else None,
        family=found.family,
        unique=not (is_one_of or is_view or is_everyday),
        sure=bool(grade and worth) and enough and is_new,
    )


def _definition(text: str, usage: Usage, nlp: Language) -> _Definition | None:
    prose = masked(text)
    found = _NAMES.fullmatch(prose) or _VIEW.fullmatch(prose) or _DEFINES.fullmatch(prose)
    if not found or not looks_like_a_term(found["key"]):
        return None
    key, article, verb = found["key"], (found["article"] or "").lower(), found["verb"]
    said, setting = text[found.start("said") : found.end("said")], found["setting"] or ""
    if found.re is _DEFINES and not setting and not article:
        key = usage.inside_a_sentence(key)
    elif found.re is _NAMES:
        said = usage.inside_a_sentence(said)
    elif found.re is _VIEW:
        setting, verb = "", "holds that"
    if not (is_named(key, usage.title) or _worth(key, usage, CLEAR, is_common_noun=True)):
        return None  # Not worth parsing.
    [parse] = nlp.pipe([f"{prose}."])
    name, told = (parse.char_span(*found.span(g), alignment_mode="expand") for g in ("key", "said"))
    if not name or not told or not is_a_noun_phrase(name):
        return None

    parts = setting, article, key, verb, said, found.re is _NAMES
    if verb.endswith(" that"):
        return _Definition(*parts, "view", CLEAR) if _is_a_doctrine(key, usage) else None
    if verb.endswith(" when"):
        return _Definition(*parts, "", CLEAR)
    if not (genus := genus_of(told)):
        return None
    grade = grade_of(genus, told)
    is_announced = found.re is _NAMES or verb not in ("is", "are")
    return _Definition(*parts, genus.lemma_, CLEAR if grade and is_announced else grade)


def _restated(fact: Fact) -> str:
    """Other ways to define a term, as a sentence whose subject it is."""
    if gloss := _GLOSSES.fullmatch(fact.text):
        term = capitalised(f"{gloss['article'] or ''}{gloss['key']}")
        return f"{term} is {gloss['sort']} {gloss['rest']}"
    return _A_TERM_FOR.sub("refers to ", fact.text, count=1)


def _is_a_doctrine(key: str, usage: Usage) -> bool:
    """ "The Stoic theory" holds many things, and is no name for any one of them."""
    first, *rest = key.split()
    of_a_school = rest and re.search(r"(?:ic|an|ist)$", first) and usage.is_name(first)
    return bool(_DOCTRINE.search(key)) and not of_a_school and (bool(rest) or key.endswith("ism"))


def _sort_of_doctrine(key: str) -> str:
    sorts = (word for word in key.lower().split() if _DOCTRINE.fullmatch(word))
    return "view" if key.endswith("ism") else next(sorts, "view")


def _is_introduced(key: str, fact: Fact, usage: Usage) -> bool:
    """A term is defined where it first comes up, or under its heading. Later it is discussed."""
    paragraph, place = fact.passage.paragraph, fact.passage.positions.start
    earlier = {n for n in usage.places(key) if n < place}
    is_its_section = paragraph.opens_section and clues(key) <= clues(paragraph.heading)
    return len(earlier) <= MAX_EARLIER or (is_its_section and fact.passage.start < 2)


def _worth(key: str, usage: Usage, grade: int, is_common_noun: bool) -> float:
    """How much a teacher would care, or 0 for an everyday word or one that is met in passing."""
    uses, headed = usage.count(key), usage.is_heading(key)
    if not is_common_noun:
        needed = 3 if headed else 5
    elif usage.is_rare(key) or headed:
        needed = 1 if grade == CLEAR else 2
    elif re.search("[ -]", key):
        # "Neap tide", in an article on tides, is a term even if it is used once.
        is_a_kind = clues(key.split()[-1]) <= clues(usage.title)
        needed = 2 - is_a_kind if grade == CLEAR else 3
    elif grade == CLEAR:
        needed = 4
    else:
        return 0
    return (uses >= needed) * (0.8 + 0.1 * grade + 0.3 * headed + 0.05 * min(uses, 10))
