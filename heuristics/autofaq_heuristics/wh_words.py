"""Multiple wh-words: a question should ask one thing."""

import re
from collections.abc import Sequence

from spacy.tokens import Doc, Token

from autofaq_heuristics.verdict import Verdict

WH_WORDS = frozenset({"what", "which", "who", "whom", "whose", "when", "where", "why", "how"})
# By judgement: a clause inside a question makes it a little harder to read.
SUBORDINATE_SCORE = 0.9

_SUBJECTS = {"i", "he", "she", "it", "we", "they", "there"}
_TWO_SENTENCES = re.compile(r"[a-z]{2}\? \w.*\?")


def check(questions: Sequence[Doc], strict: bool = False) -> list[Verdict]:
    """With `strict`, as in the paper, any second wh-word fails, whatever its use."""
    return [_judge(question, strict) for question in questions]


def is_auxiliary(token: Token) -> bool:
    """Whether `token` is a finite auxiliary."""
    return token.tag_ == "MD" or (
        token.lemma_.lower() in ("be", "do", "have")
        and token.lower_ not in ("be", "been", "being", "having", "doing", "done")
    )


def _judge(question: Doc, strict: bool) -> Verdict:
    # In capitals it is a name, such as the WHO or SQL's WHERE.
    found = [token for token in question if token.lower_ in WH_WORDS and not token.is_upper]
    if strict and len(found) > 1:
        return Verdict(False, 1 / len(found), "it has more than one wh-word")
    if not strict and (_asks_again(question, found) or any(map(_in_place, found[1:]))):
        return Verdict(False, 1 / max(2, len(found)), "it asks two things")
    return Verdict(True, SUBORDINATE_SCORE if len(found) > 1 else 1.0, "it asks one thing")


def _asks_again(question: Doc, found: Sequence[Token]) -> bool:
    if _TWO_SENTENCES.search(question.text):
        return True
    for joint in (token for token in question[1:] if token.lower_ in ("and", "or", "but")):
        rest = [t for t in question[joint.i + 1 :] if t.lower_ not in ("if", "so", ",")]
        if len(rest) > 2 and rest[0].pos_ == "ADP" and rest[1] in found:
            del rest[0]
        if len(rest) < 2:
            continue
        first, second = rest[:2]
        # "... between what is said and what is meant" joins two clauses inside one question.
        embedded = any(1 < token.i < joint.i for token in found)
        if first in found and (not embedded or second.lemma_ == "do" or second.text == "?"):
            return True
        if joint.lower_ == "and" and is_auxiliary(first) and second.lower_ in _SUBJECTS:
            return True
    return False


def _in_place(token: Token) -> bool:
    """Whether a wh-word has no clause after it, as in "Who did what?"."""
    after = token.doc[token.i + 1 :]
    return (
        token.lower_ in ("what", "whom", "who", "where", "when")
        and len(after) < 4
        and not any(t.pos_ in ("VERB", "AUX") or t.is_quote for t in after)
        and (len(after) < 2 or after[0].pos_ == "ADP" or token.dep_ == "det")
    )
