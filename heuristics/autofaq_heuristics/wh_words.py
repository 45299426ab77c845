"""Multiple wh-words: a question should ask one thing."""

from collections.abc import Sequence

from spacy.tokens import Doc, Token

from autofaq_heuristics.verdict import Verdict

WH_WORDS = frozenset({"what", "which", "who", "whom", "whose", "when", "where", "why", "how"})
# Before a subject, these make a question.
AUXILIARY_LEMMAS = frozenset({"be", "do", "have"})
# By judgement: a clause inside a question makes it a little harder to read.
SUBORDINATE_SCORE = 0.9


def check(questions: Sequence[Doc], strict: bool = False) -> list[Verdict]:
    """With `strict`, as in the paper, any second wh-word fails, whatever its use."""
    return [_judge(question, strict) for question in questions]


def is_auxiliary(token: Token) -> bool:
    """Whether `token` is a finite auxiliary."""
    return token.tag_ == "MD" or (
        token.lemma_.lower() in AUXILIARY_LEMMAS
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
    if any(token.text == "?" and token.whitespace_ for token in question[1:-1] if _word(token)):
        return True
    for joint in question[1:-2]:
        if joint.lower_ not in ("and", "or", "but"):
            continue
        rest = [t for t in question[joint.i + 1 :] if t.lower_ not in ("if", "so", ",")]
        if len(rest) > 2 and rest[0].pos_ == "ADP":
            if rest[1] in found:
                rest = rest[1:]
        if len(rest) < 2:
            continue
        # "... between what is said and what is meant" joins two clauses inside one question.
        embedded = any(1 < token.i < joint.i for token in found)
        if rest[0] in found and (not embedded or rest[1].lemma_ == "do" or rest[1].text == "?"):
            return True
        inverted = is_auxiliary(rest[0]) and rest[1].lower_ in ("it", "they", "he", "she", "i")
        if inverted and joint.lower_ == "and":
            return True
    return False


def _word(mark: Token) -> bool:
    """Whether `mark` ends a word, unlike the ? of a regular expression."""
    before = mark.nbor(-1)
    return before.is_alpha and not before.whitespace_


def _in_place(token: Token) -> bool:
    """Whether a wh-word stands where its answer would, with no clause after it: "Who did what?" """
    after = token.doc[token.i + 1 :]
    return (
        token.lower_ in ("what", "whom", "who", "where", "when")
        and len(after) < 4
        and not any(t.pos_ in ("VERB", "AUX") or t.is_quote for t in after)
        and (len(after) < 2 or after[0].pos_ == "ADP" or token.dep_ == "det")
    )
