"""Whether a phrase can be a term, and whether a description can define one."""

import re

from spacy.lang.en.stop_words import STOP_WORDS
from spacy.tokens import Span, Token

# How surely a description is a definition.
VAGUE, FAIR, CLEAR = range(3)

# What follows the noun of a description that says which one is meant.
_NARROWS = re.compile(
    r"(?:(?:of|in|for) (?:[\w-]+ ){1,4})?(?:that|which|who|whose|where|whereby|(?:\w+ )which"
    r"|(?:for|of) \w+ing|consisting|used|designed)\b"
)
_ABSTRACT = re.compile(
    "study|view|thesis|doctrine|theory|claim|belief|process|practice|act|ability|capacity|tendency"
    "|branch|science|art|ratio|rate|amount|measure|percentage|number|property|state|use|principle"
)
# Words that are the author's remark, and no part of a term.
REMARK = re.compile(
    "certain|different|important|main|second|new|particular|similar|specific|entire|single|good"
    "|great|key|additional|typical|actual|possible|given|following|recent|current|original|usual"
    "|common|early|late|large|small|major|significant|basic|fundamental|contemporary|relevant"
    "|previous|notable|prominent|popular|famous|useful|central|crucial|essential|interesting|best"
    "|better|obvious|final|resulting|related|primary|principal|influential|controversial|proposed"
    "|overall|underlying|corresponding|so-called|plausible|powerful|well-known|default|real|true"
    "|genuine|standard|third|broad|limited|rather|subsequent|rich|parameter|optional|later|leading"
)
# "A part of the coast" and "a problem in ports" are true of many things, and define none.
_NO_GENUS = re.compile(
    "example|part|result|topic|theme|problem|issue|thing|member|matter|subject|factor|source|way"
    "|translation|case|exception|consequence|cause|reason|aspect|idea|point|question|answer|goal"
    "|aim|purpose|difference|advantage|basis|feature|instance|focus|key|solution|alternative|step"
    "|concern|challenge|response|variant|version|product|element|component|foundation|home|fact"
    "|namesake|successor|precursor|name|word|term|requirement|effort|generalization|one"
    "|descendant|birthplace|cornerstone|text|approach|framework|program|concept|expression|upshot"
    "|tradition|situation|rejection|flag|callable|place|origin"
)


def is_modifier(word: str) -> bool:
    """Whether `word` can be part of a term."""
    return word.lower() not in STOP_WORDS and not REMARK.fullmatch(word.lower())


def looks_like_a_term(key: str) -> bool:
    *first, last = key.split()
    owned = re.search(r"['’]", key) and not re.search(
        r" (?:law|theorem|lemma|principle|paradox)$", key
    )
    return (
        all(is_modifier(word) or (n and word == "of") for n, word in enumerate(first))
        and is_modifier(last)
        and not _NO_GENUS.fullmatch(key.lower().split(" of ")[0].split()[-1].removesuffix("s"))
        and not (owned or re.search(r"XX|\d|_", key) or len(key) < 3)
    )


def is_a_noun_phrase(span: Span) -> bool:
    """Leniently, as the tagger takes many technical words for something else."""
    others = ("VB", "VBZ", "VBP", "VBD", "RB", "JJS", "JJR", "CD")
    whole_words = (t for t in span[:-1] if t.whitespace_ and t.doc[t.i - 1].text != "-")
    is_person = len(span) > 1 and all(t.ent_type_ == "PERSON" for t in span)
    is_noun = span[-1].pos_ in ("NOUN", "PROPN") or span[-1].tag_ == "VBG"
    return is_noun and not is_person and not any(t.tag_ in others for t in whole_words)


def genus_of(said: Span) -> Token | None:
    """The "wave" of "a standing wave that...". By tags, which are surer than the parse."""
    noun = None
    for token in said:
        joined = "-" in (token.text, token.doc[token.i + 1 : token.i + 2].text)
        if token.pos_ == "NOUN" and not joined:
            noun = token
        elif noun and not joined:
            break
        elif not (
            joined
            or token.pos_ in ("DET", "ADJ", "ADV", "PROPN", "CCONJ")
            or token.tag_ in ("VBN", "VBG", ",", "POS")
        ):
            return None
    # "Tides are higher" and "are seen daily" describe, and do not define.
    first = said[0]
    opens = first.lower_ in ("a", "an", "the", "any") or (
        noun and noun.tag_ == "NNS" and first.pos_ in ("NOUN", "ADJ") and not first.is_stop
    )
    return noun if opens else None


def grade_of(genus: Token, said: Span) -> int:
    """How surely a description says which one: "a process by which...", not "a useful process"."""
    before, rest = genus.doc[said.start : genus.i], genus.doc[genus.i + 1 : said.end]
    praised = any(
        t.tag_ in ("JJS", "RBS", "JJR", "RBR", "RB", "CD") or REMARK.fullmatch(t.lower_)
        for t in before
    )
    if praised or not rest or _NO_GENUS.fullmatch(genus.lemma_):
        return VAGUE
    is_the = said[0].lower_ == "the"
    if _NARROWS.match(rest.text) or (is_the and _ABSTRACT.fullmatch(genus.lemma_)):
        return CLEAR
    if rest[0].pos_ in ("PUNCT", "CCONJ"):
        return VAGUE
    clause = any(t.dep_ in ("relcl", "acl") and t.nbor(-1).text != "," for t in rest[:8])
    return FAIR if clause or (is_the and rest[0].lower_ in ("of", "between")) else VAGUE
