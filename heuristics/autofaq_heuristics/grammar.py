"""Grammar, on spaCy's parse.

The small parser often misreads questions, so each rule leans on words and their order, and uses
a tag or an arc only where those agree with it. A miss costs less than a false alarm.
"""

import re
from collections.abc import Callable, Sequence

from spacy.tokens import Doc, Token

from autofaq_heuristics.verdict import Verdict
from autofaq_heuristics.wh_words import WH_WORDS, is_auxiliary

_SINGULAR = {"is", "was", "does", "has"}
_PLURAL = {"are", "were", "do", "have"}
_SUBJECT_PRONOUNS = {"i", "you", "he", "she", "it", "we", "they"}
# Nouns whose form does not tell which verb they take.
_EITHER_NUMBER = re.compile(
    r".*(ics|ies|data|media)|people|police|news|means|number|majority|lot|kind|sort|type|rest|half"
)
_NEVER_LAST = {"the", "a", "an", "and", "or", "but", "its", "their", "my", "whether", "than", ","}
_DOUBLED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        # These small words double in good English: "What does it mean to log in in Django?"
        r"(?<!\S)(?!(?:that|had|is|do|can|in|to|on) )([a-z]+) \1(?=[ ?,])",
        r"(?<!\S)([a-z]+(?: [a-z]+){1,4}) \1(?=[ ?,])",
        r"\bbetween (?:the |an? )?(.+) and (?:the |an? )?\1(?=\?|,| in )",
        r"\bthe ([a-z ]+) of the \1(?=\?| of )",
        r"\b(?:does|do|did|is|are) (?:the |an? )?(.+) differ(?:ent)? from (?:the |an? )?\1\?",
        r"(?:,|\b(?:are|of)) ([a-z]{3,}),? (?:and|or) \1(?=[?,])",
    )
]
# Only spellings whose sound is certain: not "an hour", "a unit", "a one-off" or "an mmap".
_WRONG_ARTICLE = re.compile(
    r"\ba (?!and\b|or\b|is\b|in\b|as\b|eu|ew|one|once)[aeio][a-z]{2,}\b"
    r"|\ban (?:[bcdgjkpqtvwz][a-z]{2,}|[flmnrs][aeiou][a-z]{2,})\b"
)


def check(questions: Sequence[Doc]) -> list[Verdict]:
    verdicts = []
    for question in questions:
        empty = not any(token.is_alpha for token in question)
        faults = [_NOT_A_QUESTION] if empty else [why for why, rule in _RULES if rule(question)]
        verdicts.append(
            Verdict(False, 0.5 / len(faults), faults[0])
            if faults
            else Verdict(True, 1.0, "no grammar error was found")
        )
    return verdicts


def _not_a_question(question: Doc) -> bool:
    if not question.text.rstrip("\"'”’ ").endswith("?"):
        return True
    openers = [question[0], *(token.nbor() for token in question[:-1] if token.text in ",:")]
    return not any(t.lower_ in WH_WORDS for t in question) and not any(map(is_auxiliary, openers))


def _no_verb(question: Doc) -> bool:
    if any(token.pos_ in ("VERB", "AUX") or is_auxiliary(token) for token in question):
        return False
    # The tagger takes the verb of "What causes tides?" for a noun.
    opens_as_subject = question[0].lower_ in ("what", "which", "who") and len(question) > 3
    return not (
        opens_as_subject
        and question[1].pos_ not in ("DET", "ADP")
        and any(
            token.tag_ in ("NNS", "NN") and token.nbor().pos_ != "ADP" for token in question[1:-2]
        )
    )


def _not_inverted(question: Doc) -> bool:
    """ "Why Kant rejected it?", "What the theory says?", "How it is used?" """
    if len(question) < 3:
        return False
    first, second = question[0].lower_, question[1]
    if first not in WH_WORDS or is_auxiliary(second) or any(t.text == "," for t in question):
        return False
    if second.lower_ in _SUBJECT_PRONOUNS or second.lower_ in ("the", "a", "an"):
        return True
    if first in ("why", "when", "where", "how"):
        adverbial = second.pos_ in ("ADV", "ADJ", "ADP", "PART", "CCONJ")
        return (
            not adverbial
            and not any(map(is_auxiliary, question[2:3]))
            and (first != "how" or second.pos_ in ("NOUN", "PROPN", "VERB", "PRON"))
        )
    return False


def _disagrees(question: Doc) -> bool:
    verb = next((token for token in question[:3] if is_auxiliary(token)), None)
    if verb is None or verb.lower_ not in _SINGULAR | _PLURAL:
        return False
    subject = _subject_after(verb)
    if subject is None:
        return False
    if subject.lower_ in ("i", "you", "we", "they"):
        return verb.lower_ in _SINGULAR and (subject.lower_, verb.lower_) != ("i", "was")
    if subject.lower_ in ("he", "she", "it"):
        return verb.lower_ in _PLURAL
    if not (subject.is_alpha and subject.is_lower) or _EITHER_NUMBER.fullmatch(subject.lower_):
        return False
    if verb.lower_ in _SINGULAR:
        return subject.tag_ == "NNS" and subject.lemma_ != subject.lower_
    return subject.tag_ == "NN" and not subject.lower_.endswith(("s", "a", "i"))


def _subject_after(verb: Token) -> Token | None:
    """The subject of an inverted `verb`, where its place leaves no doubt about the parse."""
    rest = verb.doc[verb.i + 1 :]
    if len(rest) < 2 or (verb.i and verb.nbor(-1).lower_ not in WH_WORDS):
        return None
    if rest[0].lower_ in _SUBJECT_PRONOUNS:
        return rest[0]
    if any(token.lower_ in ("and", "or") for token in rest) and verb.lower_ in _PLURAL:
        return None
    for token in rest[:-1]:
        if token.pos_ not in ("DET", "ADJ", "NOUN") or not token.is_lower:
            return None
        if token.pos_ == "NOUN" and token.dep_ in ("nsubj", "nsubjpass", "attr"):
            after = token.nbor()
            if verb.lemma_ == "be":
                ends = after.lower_ in ("of", "between", "?") or after.tag_ == "VBN"
                return token if ends and verb in (token.head, *token.head.children) else None
            return token if after.tag_ == "VB" and token.head == after else None
    return None


def _wrong_form(question: Doc) -> bool:
    """ "What did Kant argued?", "How can it works?", "Why is it depends?" """
    for token in question[:-1]:
        verb = token.head
        if token.dep_ not in ("aux", "auxpass") or verb.i < token.i or not verb.is_alpha:
            continue
        between = question[token.i + 1 : verb.i]
        if any(t.pos_ in ("VERB", "AUX", "SCONJ") or t.lower_ in WH_WORDS for t in between):
            continue
        inflected = verb.tag_ in ("VBZ", "VBD", "VBN") and verb.lemma_ != verb.lower_
        # A later word that could be the verb means that this one may belong to the subject.
        later = any(t.tag_ in ("VB", "VBP") for t in question[verb.i + 1 :])
        if (token.lemma_ == "do" or token.tag_ == "MD") and inflected and not later:
            return True
        if (
            token.lemma_ == "be"
            and verb.tag_ in ("VB", "VBZ")
            and between.text in _SUBJECT_PRONOUNS
        ):
            return True
    return False


def _unbalanced(question: Doc) -> bool:
    text = question.text
    pairs = ("()", "[]", "{}", "“”")
    opened = re.search(r"(?<!\S)['‘]\w[^'’]*$", text)
    return bool(
        opened
        or text.count('"') % 2
        or any(text.count(a) != text.count(b) for a, b in map(tuple, pairs))
    )


def _cut_off(question: Doc) -> bool:
    words = question.text.rstrip("? ").split()
    return (
        words[-1] in _NEVER_LAST
        or words[-1].endswith(",")
        or words[-3:-1] == ["difference", "between"]
        and not words[-1].endswith("s")
    )


_NOT_A_QUESTION = "it is not a question"
_RULES: tuple[tuple[str, Callable[[Doc], object]], ...] = (
    (_NOT_A_QUESTION, _not_a_question),
    ("it breaks off", _cut_off),
    ("it has no verb", _no_verb),
    ("it lacks an auxiliary before its subject", _not_inverted),
    ("its subject and verb disagree", _disagrees),
    ("a verb has the wrong form after its auxiliary", _wrong_form),
    ("it repeats a word or phrase", lambda q: any(p.search(q.text) for p in _DOUBLED)),
    ("it confuses a and an", lambda question: _WRONG_ARTICLE.search(question.text)),
    ("a quote or bracket is unbalanced", _unbalanced),
)
