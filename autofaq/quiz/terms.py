"""An article's people, places, years, counts, names, terms and code: its keys and distractors."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from spacy.tokens import Doc, Span, Token

from autofaq.quiz.frames import is_defined, is_named
from autofaq.quiz.names import Name, bare, names
from autofaq.quiz.words import stems
from autofaq_crawler.markup import CODE_OPEN, FENCED

Type = Literal["person", "place", "name", "year", "count", "concept", "code", "reason"]

COUNTS = (
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
)

# The uses that make a noun phrase a term, by how many it has of: a rare word, several words, a
# heading, a definition, which counts twice.
USES_BY_SIGNS = (math.inf, 4, 2, 1)

_YEAR = re.compile(r"1\d{3}|20[0-4]\d")
_TERM = re.compile(r"(?:[^\W\d]+[ -]){0,3}[a-z]{4,}(?<!ous)(?<!ic)")
_IDENTIFIER = re.compile(r"-{0,2}[A-Za-z_][\w.-]{2,}(?:\(\))?")
# Adjectives that are the author's remark, and no part of a term.
_REMARK = re.compile(
    "other|same|such|many|several|various|certain|different|important|main|first|second|third|last"
    "|new|own|few|particular|similar|specific|whole|entire|so|latter|former|single|good|great|key"
    "|further|additional|typical|actual|possible|given|following|recent|current|original|usual"
    "|only|common|normal|early|late|modern|large|small|high|low|increasing|growing|simple|major"
)


@dataclass(eq=False)
class Term:
    """`text` is its fullest spelling. Terms of one `type` and `form` can stand for each other."""

    text: str
    type: Type
    form: str
    singular: str = ""
    uses: list[str] = field(default_factory=list)
    is_topic: bool = False  # Some sentence is about it.
    is_technical: bool = True  # It is more than a frequent phrase of everyday words.


@dataclass(frozen=True)
class Mention:
    term: Term
    span: Span


def mentions(
    texts: Sequence[str], parses: Sequence[Doc], headings: str, is_common: Callable[[str], bool]
) -> list[list[Mention]]:
    """The terms in each of an article's sentences, whose `parses` have code masked."""
    known = names(parses)
    terms: dict[tuple[str, str], Term] = {}
    found: list[list[Mention]] = []
    articled = Counter[Term]()
    for text, parse in zip(texts, parses, strict=True):
        found.append([])
        taken: set[int] = set()
        for span, term in _candidates(text, parse, known):
            if taken.isdisjoint(range(span.start, span.end)):
                taken.update(range(span.start, span.end))
                term = terms.setdefault((term.text, term.form), term)
                term.uses.append(text)
                main = "subj" in span.root.dep_ and span.root.head.dep_ == "ROOT"
                term.is_topic |= main or is_named(span)
                articled[term] += any(t.dep_ in ("det", "poss") for t in span.root.lefts)
                found[-1].append(Mention(term, span))

    defined = {m.term for each in found for m in each if is_named(m.span) or is_defined(m.span)}
    uses = Counter[frozenset[str]]()
    for term in terms.values():
        uses[stems(term.text)] += len(term.uses)
        if term.form == "singular" and articled[term] * 2 < len(term.uses):
            term.form = "mass"

    def is_key(term: Term) -> bool:
        if term.type != "concept":
            return True
        words = re.findall(r"\w+", term.text.lower())
        rare = not all(is_common(word) or is_common(word.removesuffix("s")) for word in words)
        headed = f" {term.text.lower()} " in headings
        term.is_technical = rare or headed or term in defined
        count = uses[stems(term.text)]
        signs = rare + headed + 2 * (term in defined) + (len(words) > 1)
        return count >= USES_BY_SIGNS[min(signs, 3)]

    return [[mention for mention in each if is_key(mention.term)] for each in found]


def _candidates(text: str, parse: Doc, known: dict[str, Name]) -> Iterator[tuple[Span, Term]]:
    """Surest first, since a later one that overlaps is passed over."""
    for match in FENCED.finditer(text):
        if span := parse.char_span(*match.span()):
            shape = _shape(match[1]) if match[0][0] == CODE_OPEN else ""
            yield span, Term(match[0], "code", shape)
    for token in parse[1:-1]:
        span = parse[token.i : token.i + 1]
        if _YEAR.fullmatch(token.text) and token.ent_type_ == "DATE":
            yield span, Term(token.text, "year", "year")
        elif token.text in COUNTS and token.dep_ == "nummod":
            yield span, Term(token.text, "count", "word")
    for entity in map(bare, parse.ents):
        if name := known.get(entity.text):
            yield entity, Term(*name)
    for token in parse:
        # The tagger takes many technical words for names.
        noun = token.pos_ == "NOUN" or (token.pos_ == "PROPN" and token.is_lower)
        if noun and token.dep_ not in ("compound", "amod", "nmod") and token.is_alpha:
            span = _phrase(token)
            spelt = text[span.start_char : span.end_char]
            if span.start == 0 and span[0].is_title and not _is_proper(span[0], known):
                spelt = spelt[0].lower() + spelt[1:]
            if _TERM.fullmatch(spelt):
                singular = spelt[: -len(token)] + token.lemma_
                yield span, Term(spelt, "concept", _number(token), singular)


def _is_proper(first: Token, known: dict[str, Name]) -> bool:
    return first.text in known or first.ent_type_ == "NORP"


def _shape(code: str) -> str:
    """What sort of thing a name in code looks like. An expression has no shape."""
    if (
        not _IDENTIFIER.fullmatch(code)
        or "__" in code
        or code in ("True", "False", "None", "true", "false")
    ):
        return ""
    name = code.rpartition(".")[2]
    shapes = {
        "call": code.endswith("()"),
        "option": code.startswith("-"),
        "error": name.endswith(("Error", "Exception", "Warning")),
        "constant": name.isupper(),
        "class": name[:1].isupper(),
        "dotted": "." in code,
    }
    return next((shape for shape, fits in shapes.items() if fits), "word")


def _number(noun: Token) -> str:
    if noun.tag_ == "NNS" or re.search("(?<![siu])(?<!ic)s$", noun.text):
        return "plural"
    return "doctrine" if noun.lower_.endswith("ism") and len(noun) > 8 else "singular"


def _phrase(noun: Token) -> Span:
    """A noun with the nouns and adjectives that make a term of it."""
    doc, start = noun.doc, noun.i
    while start > noun.left_edge.i:
        before = doc[start - 1]
        joined = "-" in (before.text, doc[start].text) and not before.whitespace_
        modifies = before.dep_ in ("compound", "amod") and before.tag_ not in ("JJR", "JJS")
        if not joined and (not modifies or _REMARK.fullmatch(before.lower_)):
            break
        start -= 1
    return doc[start : noun.i + 1]
