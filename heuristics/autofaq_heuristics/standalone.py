"""Standalone: a reader who has not seen the passage must understand the question."""

import re
from collections.abc import Sequence

from spacy.tokens import Doc, Token

from autofaq_heuristics.verdict import Verdict
from autofaq_heuristics.wh_words import WH_WORDS

_PRONOUNS = {"he", "him", "his", "she", "her", "hers", "it", "its", "they", "them", "their"}
_OPENS_CLAUSE = {"to", "that", "if", "whether", "like", *WH_WORDS}
# Verbs that take a dummy "it".
_IMPERSONAL = {"mean", "take", "matter", "make", "help", "feel", "follow", "seem", "cost", "say"}
_THE_TEXT = re.compile(
    r"\bthe (?:(?:passage|article|author|paragraph|excerpt|text|section|chapter|example)"
    r"(?=\?|,|['’]s| about\b"
    r"| (?:say|mean|argue|think|believe|discuss|describe|show|suggest|claim)s?\b)"
    r"|following|above|latter|aforementioned|former(?=\?| [a-z]+\?))"
    r"|\b(?:mentioned|described|discussed|shown|listed|given) (?:above|below|earlier|here)\b",
    re.IGNORECASE,
)
_GENERIC_TEXT = """
    account analogy approach argument article author book case claim class command concept
    debate definition distinction example experiment function idea issue method model module
    objection option paper parameter passage position principle problem process proposal question
    reply response result solution story study term theory thesis view
"""
_GENERIC = frozenset(_GENERIC_TEXT.split())
# Adjectives that pick one thing out of several that the reader has not seen.
_VAGUE = {"main", "first", "second", "third", "last", "other", "next", "previous", "basic", "new"}


def check(questions: Sequence[Doc]) -> list[Verdict]:
    return [
        Verdict(False, 0.0, f'"{words}" points at unseen text')
        if (words := _pointer(question))
        else Verdict(True, 1.0, "it stands alone")
        for question in questions
    ]


def _pointer(question: Doc) -> str:
    if match := _THE_TEXT.search(question.text):
        return match[0].lower()
    for token in question[:-1]:
        # In capitals or quotes, the word is a name or is itself the subject.
        if token.is_upper or token.nbor().is_quote:
            continue
        if _dangles(token) or _demonstrates(token):
            return token.lower_
        if _bare(token):
            return question[token.left_edge.i : token.i + 1].text.lower()
    return ""


def _dangles(token: Token) -> bool:
    if token.lower_ not in _PRONOUNS or _dummy(token):
        return False
    doc = token.doc
    named_later = any(t.pos_ == "PROPN" for t in doc[token.head.i + 1 :])
    if token.dep_ == "poss" and token.i < 4 and named_later:
        return False  # "In his Ethics, what does Spinoza claim?"
    return not any(_may_name(before, token) for before in doc[: token.i])


def _may_name(token: Token, pronoun: Token) -> bool:
    """Whether `token` could be what a later `pronoun` stands for."""
    if token.is_punct or token.text == "I":
        return False
    if token.lower_ in WH_WORDS:
        return token.dep_ == "nsubj" and token.head.pos_ == "VERB" and pronoun.dep_ == "poss"
    # The tagger takes many names and terms for other things, so their look counts too.
    if token.pos_ == "PROPN" or (token.i and not (token.is_lower and token.is_alpha)):
        return token.pos_ not in ("PART", "AUX")
    # Neither "the purpose of his theory" nor "Which book did he write?" says who he is.
    link = token.nbor()
    asked = token.left_edge.lower_ in WH_WORDS and link.pos_ == "AUX"
    if link.i + 1 == pronoun.i and (link.lower_ == "of" or asked):
        return False
    return (
        token.pos_ in ("NOUN", "X", "NUM")
        or token.lower_.endswith(("one", "body", "thing"))
        or (not token.is_stop and "subj" in token.dep_)
    )


def _dummy(token: Token) -> bool:
    """The "it" of "Is it safe to...?" and "What does it mean that...?", not of "is it used to"."""
    after = token.doc[token.i + 1 :]
    clause = any(t.lower_ in _OPENS_CLAUSE for t in after)
    acts = after[0].tag_ in ("VB", "VBN") and after[0].lemma_ not in _IMPERSONAL
    return token.lower_ == "it" and clause and not acts


def _demonstrates(token: Token) -> bool:
    after = token.nbor()
    if token.lower_ == "such":
        # "such as", "such that" and "such a great orator" point at nothing.
        degree = after.lower_ in ("a", "an") and after.head.i > after.i + 1
        return not degree and not any(t.lower_ in ("as", "that") for t in token.doc[token.i :])
    if token.lower_ == "those":
        return token.dep_ == "det" and not any(token.head.rights)
    if token.lower_ == "that":
        return token.tag_ == "DT" and token.i > 0 and token.nbor(-1).pos_ == "AUX" and token.i < 3
    return token.lower_ in ("this", "these")


def _bare(token: Token) -> bool:
    """Whether `token` is a generic noun after "the", and nothing says which one is meant."""
    if token.lemma_ not in _GENERIC or token.pos_ != "NOUN" or not token.is_lower:
        return False
    before = [t.lower_ for t in token.doc[: token.i] if t.lower_ not in _VAGUE]
    if before[-1:] != ["the"] or token.dep_ == "compound":
        return False
    after = token.nbor()
    if after.text != "?" and after.pos_ not in ("VERB", "AUX") and after.tag_ != "POS":
        return False
    named = any(t.pos_ == "PROPN" or (t.i and not t.is_lower and len(t) > 1) for t in token.doc)
    return not named and not any(t.dep_ in ("acl", "relcl") for t in token.rights)
