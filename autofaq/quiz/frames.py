"""Whether the rest of a sentence singles out a term in it.

"Plants contain _____" has many right answers, whatever the article says. A definition, a naming or
a past event has one. A mere statement singles its term out only from a few options.
"""

import re

from spacy.tokens import Span, Token

STATEMENT = "statement"
# Content words in a predicate that make it a description of its subject.
MIN_DESCRIBING = 7
# "(CM)" after "Command Module" is part of the key.
_ACRONYM = re.compile(r" \([A-Z][A-Za-z]?[A-Z]+s?\)")

_SUBJECT = ("nsubj", "nsubjpass")
_NAMING = re.compile(r"\b(?:called|termed|dubbed|(?:known|referred to) as) (?:the |an? )?[“\"‘]?$")
_SECOND_NAME = re.compile(r"\b(?:also|sometimes|or) (?:\S+ ){1,4}\S?$")
_EXAMPLE = re.compile(
    r"(?i)\b(?:such as|includ\w+|like|unlike|e\.g\.,?|among|one of|especially|notably|than|not"
    r"|besides|in addition to) (?:\S+ ){0,3}$"
)
# The term has an alias after it, or is a piece of something longer.
_GOES_ON = re.compile(
    r"[”\"’]?(?: ?\((?![\d bc.–-]+\))|,? (?:or|also|and|sometimes|often)\b|[-/–]"
    r"| (?:(?:y|de|della|of|von|van) )?[A-Z\d])"
)
_DEFINING = re.compile(
    r" (?:refers? to|means|denotes|consists? of|(?:occurs?|arises?) when|(?:is|are) defined as"
    r"|(?:holds|states|says|claims|asserts|predicts|maintains) that) "
)
# When something was said or shown seldom matters.
_REPORTS = re.compile(
    "say|state|show|find|conclude|present|report|note|argue|suggest|hold|estimate"
)
_MOST = re.compile(r"(?:[Tt]he|\w+['’]s) (?:first|only|default|most|\w{3,}est) ")
_DATE = re.compile(r"\b(?:[Ii]n|[Oo]n(?: \d\d?)?)(?: [A-Z][a-z]+(?: \d\d?,)?)? $")
_SORT_OF_CODE = re.compile(
    "function|method|module|class|setting|option|command|attribute|argument|parameter|statement"
    "|decorator|exception|tag|filter|flag|variable|pragma|keyword"
)
# How many kinds there are is worth knowing. How many libraries or brothers is not.
_DIVISIONS = re.compile(
    "kind|type|class|category|form|group|branch|stage|phase|step|level|part|component|principle|law"
)
# "An important feature of the coast" is true of many things.
_PRAISE = re.compile("significant|important|major|notable|prominent|popular|common|key|famous")
_CARRIER = re.compile(r"(?:concept|theory|notion|idea|principle|doctrine|process|term)")


def frame(span: Span, kind: str) -> str:
    """The frame that `span`, a term of the type `kind`, stands in, if any."""
    before, after = _around(span)
    head = _head(span, kind)
    if before.count("(") > before.count(")") or before.endswith(("-", "/", "–")):
        return ""
    goes_on = _GOES_ON.match(after.lower() if kind == "year" else after)
    if _EXAMPLE.search(before) or goes_on or _is_listed(head) or _is_denied(head):
        return ""
    if kind != "person" and is_named(span):
        return "naming"
    match kind:
        case "count":
            return "count" if _counts_all(span[0]) else ""
        case "year":
            dates = _DATE.search(before) and not after.startswith(" to ")
            deed = _is_past(head) and not _REPORTS.fullmatch(_verb(head).lemma_)
            return "event" if dates and deed and _depth(head) <= 2 else ""
        case "code":
            return "use" if _is_used(head) else ""
        case "concept":
            return "definition" if is_defined(span) else _statement(head, span)
    if kind != "person" and is_defined(span):
        return "definition"
    if head.dep_ in ("compound", "poss", "nmod", "amod") or re.match(r", [A-Z]", after):
        return ""
    if kind == "person":
        acts = head.dep_ == "nsubj" or head.head.dep_ == "agent"
        return "deed" if acts and _verb(head).dep_ == "ROOT" else ""
    if re.search(r"\w [A-Z]\w+,? $", before) or not _is_whole(span):  # Part of a longer name.
        return ""
    dated = any(entity.label_ == "DATE" for entity in span.doc.ents)
    return "event" if dated and _is_past(head) and _depth(head) <= 2 else _statement(head, span)


def is_named(span: Span) -> bool:
    before, after = _around(span)
    first_name = _NAMING.search(before) and not _SECOND_NAME.search(before)
    return bool(first_name and re.match(r"[”\"’]?(?:[.,]| (?:that|which|is|are) )", after))


def is_defined(span: Span) -> bool:
    head, verb = span.root, span.root.head
    if not _is_whole(span):
        return False
    if _is_the_most(head) and not any(t.dep_ == "prep" for t in head.rights):
        return True
    if head.dep_ in _SUBJECT and verb.dep_ == "ROOT" and _DEFINING.match(_around(span)[1]):
        return True
    if (
        head.dep_ == "nsubj"
        and verb.lemma_ == "be"
        and verb.dep_ == "ROOT"
        and verb.idx == end_of(span) + 1
    ):
        return any(t.dep_ == "attr" and _describes(t) for t in verb.rights)
    if not _around(span)[1].startswith(", "):
        return False
    beside = (t for t in head.rights if t.dep_ == "appos" and t.left_edge.i == span.end + 1)
    return any(t.left_edge.lower_ in ("a", "an", "the") and _describes(t) for t in beside)


def end_of(span: Span) -> int:
    acronym = _ACRONYM.match(span.doc.text, span.end_char)
    return acronym.end() if acronym else span.end_char


def _around(span: Span) -> tuple[str, str]:
    return span.doc.text[: span.start_char], span.doc.text[end_of(span) :]


def _head(span: Span, kind: str) -> Token:
    """The word that stands for `span` in its clause: "function" in "the `open()` function"."""
    root = span.root
    if kind == "code" and root.head.i == span.end and _SORT_OF_CODE.fullmatch(root.head.lower_):
        return root.head
    if root.dep_ == "appos" and root.head.i == span.start - 1:
        return root.head
    of = root.head
    return of.head if of.lower_ == "of" and _CARRIER.fullmatch(of.head.lower_) else root


def _depth(token: Token) -> int:
    return len(list(token.ancestors))


def _verb(token: Token) -> Token:
    return next((t for t in token.ancestors if t.pos_ in ("VERB", "AUX")), token)


def _is_whole(span: Span) -> bool:
    others = (t for t in span.root.lefts if t not in span and not t.is_quote)
    return all(t.lower_ in ("a", "an", "the") for t in others)


def _is_listed(token: Token) -> bool:
    return token.dep_ in ("conj", "appos") or any(t.dep_ in ("conj", "cc") for t in token.children)


def _is_denied(token: Token) -> bool:
    """What is not so of a term is seldom so of any other, and so singles nothing out."""
    verb = _verb(token)
    verbs = (verb, *(t for t in verb.children if t.dep_ == "xcomp"))
    return any(t.dep_ == "neg" or t.lower_ == "if" for each in verbs for t in each.children)


def _is_past(token: Token) -> bool:
    verb = _verb(token)
    return any(t.tag_ == "VBD" for t in (verb, *(c for c in verb.children if "aux" in c.dep_)))


def _statement(head: Token, span: Span) -> str:
    verb = _verb(head)
    possible = any(t.lower_ in ("may", "can", "sometimes", "often") for t in verb.children)
    qualified = any(t.dep_ == "prep" for t in span.root.rights)
    if possible or qualified or not _is_whole(span) or verb.dep_ != "ROOT":
        return ""
    if head.dep_ in _SUBJECT:
        says_much = sum(not t.is_stop and t.is_alpha for t in span.doc[verb.i :]) >= MIN_DESCRIBING
        if verb.lemma_ in ("be", "have"):
            return STATEMENT if says_much else ""
        return "description" if says_much else STATEMENT
    follows = head.dep_ == "pobj" and _depth(head) == 2 and head.i > verb.i
    return STATEMENT if follows or head.dep_ in ("dobj", "attr") else ""


def _is_the_most(head: Token) -> bool:
    """The term of "The largest lake is ..." or "... is the largest lake"."""
    if head.dep_ not in ("attr", "nsubj") or head.head.lemma_ != "be":
        return False
    sides = (t for t in head.head.children if t.dep_ in ("attr", "nsubj") and t.i != head.i)
    return any(_MOST.match(t.doc[t.left_edge.i : t.i + 1].text) for t in sides)


def _counts_all(number: Token) -> bool:
    before, noun = number.nbor(-1), number.head
    exact = before.pos_ in ("VERB", "AUX") or before.lower_ in ("into", "by", "of")
    things = noun.tag_ == "NNS" and bool(_DIVISIONS.fullmatch(noun.lemma_))
    return (
        exact
        and things
        and not list(number.children)
        and _depth(number) <= 3
        and "one of" not in number.doc.text.lower()
    )


def _describes(noun: Token) -> bool:
    """Whether `noun` comes with enough to define: "the process by which...", not "one of them"."""
    vague = noun.pos_ != "NOUN" or noun.lemma_ in ("example", "part", "result", "topic", "theme")
    vague = vague or any(t.like_num or _PRAISE.fullmatch(t.lower_) for t in noun.lefts)
    return not vague and noun.left_edge.lower_ != "no" and noun.right_edge.i - noun.i >= 4


def _is_used(head: Token) -> bool:
    """Code that does something, or with which something is done."""
    verb = _verb(head)
    if head.dep_ in _SUBJECT:
        does = verb.lemma_ not in ("be", "have", "support", "accept", "take", "require", "work")
        active = head.dep_ == "nsubj" or verb.lemma_ in ("use", "raise")
        return verb.dep_ == "ROOT" and does and active
    if head.dep_ == "dobj":
        uses = verb.lemma_ in ("use", "call", "raise", "set", "run", "pass")
        return uses and verb.dep_ in ("ROOT", "pcomp", "xcomp", "advcl")
    return head.dep_ == "pobj" and head.head.lower_ in ("by", "via", "with") and _depth(head) <= 2
