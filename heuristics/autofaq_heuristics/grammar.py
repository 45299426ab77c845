"""Grammar, on spaCy's parse.

The small parser often misreads questions, so each rule leans on words and their order, and uses
a tag or an arc only where those agree with it. A miss costs less than a false alarm.
"""

import re
from collections.abc import Callable, Sequence

from spacy.tokens import Doc

from autofaq_heuristics.agreement import SUBJECT_PRONOUNS, disagrees
from autofaq_heuristics.verdict import Verdict
from autofaq_heuristics.wh_words import WH_WORDS, is_auxiliary

_NOT_A_QUESTION = "it is not a question"
_CUT_OFF = re.compile(
    r"(?:,| (?:the|an?|and|or|but|its|their|my|whether|than|because|such as)) ?\?$"
    r"|^What (?:is|are|was|were) the (?:\w+ of|\w+ between(?: \w*[^\Ws])?) ?\?$"
)
_ONLY_AUXILIARY = re.compile(r"(?:What|Why|How|When|Where) (?:do|does|did) (?:the |an? )?\w+\?")
_OPEN_QUOTE = re.compile(r"(?<!\S)['‘][^\W\d][^'’]*$")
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
    r"(?<!\S)a (?!and\b|or\b|is\b|in\b|as\b|eu|ew|one|once)[aeio][a-z]{2,}\b"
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
    if _ONLY_AUXILIARY.fullmatch(question.text):
        return True
    if any(token.pos_ in ("VERB", "AUX") or is_auxiliary(token) for token in question):
        return False
    # The tagger takes the verb of "What causes tides?" for a noun.
    hidden = any(t.tag_ in ("NNS", "NN") and t.nbor().pos_ != "ADP" for t in question[1:-2])
    return not (hidden and question[0].lower_ in WH_WORDS and question[1].pos_ != "DET")


def _not_inverted(question: Doc) -> bool:
    """As in "Why Kant rejected it?", "What the theory says?" and "How it is used?"."""
    if len(question) < 4 or question[0].lower_ not in WH_WORDS or is_auxiliary(question[1]):
        return False
    first, second = question[0].lower_, question[1]
    if first in ("when", "where") and "," in question.text:
        return False  # The question may follow an opening clause.
    if second.lower_ in SUBJECT_PRONOUNS or second.lower_ in ("the", "a", "an"):
        return True
    if first in ("why", "when", "where", "how"):
        # "Why use a venv?" is good English.
        return second.is_title or second.tag_ in ("NNP", "NNS", "PRP$", "VBZ", "VBD")
    # "What Kant said?" has only a name before its verb, unlike "What Python tools exist?".
    verb = next((t for t in question[1:] if t.pos_ != "PROPN" or not t.is_title), second)
    return first == "what" and verb != second and verb.tag_ in ("VB", "VBP", "VBD", "VBZ")


def _wrong_form(question: Doc) -> bool:
    """As in "What did Kant argued?", "How can it works?" and "Why is it depends?"."""
    auxiliary = next(filter(is_auxiliary, question[:4]), None)
    if auxiliary is None:
        return False
    start = auxiliary.i + 1
    verb = next((t for t in question[start:-1] if t.pos_ in ("VERB", "AUX")), None)
    if verb is None or verb.i == start or not verb.is_alpha or auxiliary.head != verb:
        return False
    if auxiliary.lemma_ == "be":
        return verb.tag_ in ("VB", "VBZ") and question[start : verb.i].text in SUBJECT_PRONOUNS
    # The true verb may come later, or be the "noun" in "How did Greek thought influence Rome?".
    later = any(t.tag_ in ("VB", "VBP") for t in question[verb.i + 1 :])
    may_be_noun = not verb.lower_.endswith("ed") and verb.nbor().tag_ in ("NN", "-LRB-")
    inflected = verb.tag_ in ("VBZ", "VBD", "VBN") and verb.lemma_ != verb.lower_
    return auxiliary.lemma_ != "have" and inflected and not later and not may_be_noun


def _unbalanced(question: Doc) -> bool:
    count = question.text.count
    uneven = count('"') % 2 or any(
        count(a) != count(b) for a, b in zip("([{“", ")]}”", strict=True)
    )
    return bool(uneven or _OPEN_QUOTE.search(question.text))


_RULES: tuple[tuple[str, Callable[[Doc], object]], ...] = (
    (_NOT_A_QUESTION, _not_a_question),
    ("it breaks off", lambda question: _CUT_OFF.search(question.text)),
    ("it has no verb", _no_verb),
    ("it lacks an auxiliary before its subject", _not_inverted),
    ("its subject and verb disagree", disagrees),
    ("a verb has the wrong form after its auxiliary", _wrong_form),
    ("it repeats a word or phrase", lambda q: any(p.search(q.text) for p in _DOUBLED)),
    ("it confuses a and an", lambda question: _WRONG_ARTICLE.search(question.text)),
    ("a quote or bracket is unbalanced", _unbalanced),
)
