"""Whether a question's first verb agrees in number with its subject.

The parser's arcs are least sure where a question is ill formed, so the subject is found by word
order, and only a number that its words leave in no doubt counts.
"""

import re
from itertools import takewhile

from spacy.tokens import Doc, Token

from autofaq_heuristics.wh_words import WH_WORDS, is_auxiliary

SUBJECT_PRONOUNS = {"i", "you", "he", "she", "it", "we", "they"}
_SINGULAR = {"is", "was", "does", "has"}
_PLURAL = {"are", "were", "do", "have"}
# Words whose form does not tell which verb they take.
_EITHER_NUMBER = re.compile(
    r".*(ics|ia|ata|ena|lla|ae|i|men|ren|people|folk|fish|ese|craft|studies)|species|series|police"
    r"|news|means|number|majority|lot|rest|half|headquarters|mice|feet|teeth|geese|sheep|deer"
    r"|cattle|poultry|staff|clergy|youth|personnel|offspring|most|some|many|all|both|several|few"
    r"|these|those|other|any|more|none|such|pair|couple|variety|range|kind|type|sort|minority"
    r"|percent|percentage|proportion"
)
_TWO_NAMES = re.compile(r"(?:\w+ d|D)oes (?:[A-Z][\w.-]* )+and (?:[A-Z][\w.-]* )+[a-z]")
_ONE_THING = {"a", "an", "term", "word"}
_ENDS_A_SUBJECT = {"ADP", "SCONJ", "AUX", "PRON"}


def disagrees(question: Doc) -> bool:
    if _TWO_NAMES.match(question.text):
        return True
    if not question.text.endswith("?"):
        return False  # The rules below count on a mark after the last word.
    verb = next(filter(is_auxiliary, question[:7]), None)
    if verb is None or verb.lower_ not in _SINGULAR | _PLURAL or verb.i + 2 >= len(question):
        return False
    singular, after = verb.lower_ in _SINGULAR, verb.nbor()
    asked = list(question[: verb.i])
    if any(token.text == "," or token.pos_ in ("VERB", "SCONJ") for token in asked[1:]):
        return False
    if after.lower_ in SUBJECT_PRONOUNS:
        is_third = after.lower_ in ("he", "she", "it")
        return singular != is_third and (after.lower_, verb.lower_) != ("i", "was")
    is_adverbial = asked[1:] and asked[0].lower_ == "how" and asked[1].lower_ != "many"
    if asked[1:] and verb.lemma_ != "do" and not is_adverbial:
        # In "Which countries have ports?" the subject comes first.
        comes_first = asked[0].lower_ in ("what", "which") and after.pos_ in ("VERB", "ADP", "DET")
        subject = _phrase(asked[1:]) if comes_first and _is_its_own_clause(verb) else []
    elif verb.lemma_ == "have" and (not asked or asked[0].lower_ in ("who", "what")):
        return False
    else:
        is_dummy = after.lower_ == "there" and after.nbor().pos_ == "DET"
        subject = _phrase(list(question[verb.i + 1 + is_dummy :]))
    if not subject or subject[0].tag_ == "VBN":
        return False
    if any(_EITHER_NUMBER.fullmatch(token.lower_) for token in subject):
        return False
    return _is_plural(subject, verb) if singular else _is_singular(subject)


def _is_its_own_clause(verb: Token) -> bool:
    """Unlike "Which ports has the ship seen?", whose subject is still to come."""
    rest = verb.doc[verb.i + 1 :]
    if rest[0].pos_ != "DET":
        return rest[0].tag_ in ("VBN", "IN")
    return verb.lemma_ == "have" and all(token.pos_ != "VERB" for token in rest)


def _phrase(tokens: list[Token]) -> list[Token]:
    """The first words, up to where a subject must have ended, and after any possessor."""
    words = list(takewhile(lambda t: not _ends_a_subject(t), tokens))
    owner = next((n for n, token in enumerate(words) if token.tag_ == "POS"), 0)
    # A possessor further on may be the object's: "How do critics read Virgil's poem?"
    is_the_subjects = owner and not any(t.is_lower and t.tag_ != "DT" for t in words[: owner - 1])
    return words[owner + 1 :] if is_the_subjects else words


def _ends_a_subject(token: Token) -> bool:
    if _is_hyphenated(token) or token.tag_ == "PRP$":
        return False
    return token.pos_ in _ENDS_A_SUBJECT or token.lower_ in (*WH_WORDS, "?", "to")


def _is_hyphenated(token: Token) -> bool:
    return token.nbor(-1).text == "-" or token.doc[token.i + 1 : token.i + 2].text == "-"


def _is_singular(subject: list[Token]) -> bool:
    """Whether none of its words could be a plural, and nothing is joined to it."""
    rest = [token.lower_ for token in subject[0].doc[subject[0].i :]]
    joined = takewhile(lambda word: word != "between", rest)
    if any(word in ("and", "or", "&", ",", "/") for word in joined):
        return False
    if subject[0].lower_ in ("a", "an"):
        return subject[-1].tag_ != "NNS"
    if any(t.tag_ in ("NNS", "NNPS") or re.search(r"(?<![si])s$", t.lower_) for t in subject):
        return False
    # A people, a team or a band may have a name with no plural ending: "the Inca", "the Big Four".
    if subject[0].lower_ == "the":
        nouns = [t for t in subject if t.tag_ == "NN" and t.is_lower]
        return bool(nouns) and (nouns[0] != subject[-1] or subject[-1].nbor(-1).is_lower)
    return all(t.tag_ != "CD" for t in subject) and any(t.tag_ in ("NN", "NNP") for t in subject)


def _is_plural(subject: list[Token], verb: Token) -> bool:
    """Whether its last noun is a plain plural, and no name, as in "What is setuptools?"."""
    words = takewhile(lambda t: t.pos_ != "VERB" or _is_hyphenated(t), subject[1:])
    nouns = [token for token in (subject[0], *words) if token.pos_ in ("NOUN", "PROPN")]
    if not nouns:
        return False
    head, after = nouns[-1], nouns[-1].nbor()
    if any(t.is_quote or t.lower_ in _ONE_THING for t in subject if t.i < head.i):
        return False
    is_plain = head.tag_ == "NNS" and head.is_alpha and head.is_lower and head.lemma_ != head.lower_
    if not is_plain or subject[0].tag_ == "VBG" or head.nbor(-1).text == "-":
        return False
    if verb.lemma_ == "do":
        # The tagger takes the verb of "Does Flask support extensions?" for a noun.
        is_a_name = any(token.lower_ in ("do", "mean") for token in head.doc[after.i :])
        return len(nouns) == 1 and after.tag_ in ("VB", "VBP") and not is_a_name
    if head.i == verb.i + 1 and verb.doc[0].lower_ == "what":
        return after.lower_ == "of"
    return head.nbor(-1).tag_ != "CD" and (len(nouns) == 1 or verb.i > 0 or after.pos_ == "DET")
