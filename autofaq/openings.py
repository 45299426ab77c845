"""The two edits that an answer's first sentence may get: a connective goes, a pronoun is named."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

lazy from spacy.language import Language
lazy from spacy.tokens import Doc, Token

from autofaq.passages import Paragraph, Sentence

# With a comma these only tie a sentence to the one before. Without, most mean something.
_WITH_COMMA = (
    "However|Thus|So|Hence|Therefore|Moreover|Furthermore|Further|Indeed|Nevertheless|Nonetheless"
    "|Yet|And|But|Still|Now|Also|Additionally|In addition|Accordingly|Consequently|Of course"
    "|In fact|Finally|Lastly|Similarly|Likewise|By contrast|In contrast|On the other hand"
    "|Conversely|Meanwhile|Besides|That said|In any case|In short|In other words|As a result"
    "|Again|First|Second|Third|Firstly|Secondly|Thirdly|Next|Alternatively|In particular"
    "|As (?:previously|already) (?:discussed|mentioned|noted)"
)
_BARE = r"But(?! for\b)|And|Yet(?! another\b)|(?:Thus|Hence)(?= (?:it|we|one|there|if|when|an?)\b)"
# A list of definitions may say its term twice: "Neap: Neap is the weakest tide."
_LABEL = r"(?P<term>[A-Z][^:]{1,40}): (?=(?P=term) )"
_CONNECTIVE = re.compile(rf"(?:(?:{_WITH_COMMA}), |(?:{_BARE}) |{_LABEL})(?=\S)")
# In "First, second and third tides" and "So, too, does the Sun" the first word is needed.
_NEEDED = re.compile(r"(?:First|Second|Third|Still|Next), \w+,? (?:and|or) |\w+, (?:too|and|or)\b")
_LONGEST_ANTECEDENT = 60
_SOMEONE = re.compile(
    "father|mother|son|daughter|brother|sister|wife|husband|uncle|aunt|friend|teacher|student"
    "|pupil|king|queen|man|woman|child|successor|opponent|colleague|him"
)


def without_connective(sentence: Sentence) -> Sentence:
    text = sentence.blocks[0].text
    while (connective := _CONNECTIVE.match(text)) and not _NEEDED.match(text):
        text = text[connective.end() :]
        # A word with capitals of its own, such as iPhone or pH, keeps its spelling.
        if text.split()[0].islower():
            text = text[0].upper() + text[1:]
    return sentence if text == sentence.blocks[0].text else sentence.reworded(text)


def openings(paragraphs: Sequence[Paragraph], nlp: Language) -> list[tuple[Sentence, ...]]:
    """For each paragraph, each sentence as it would read at the start of an answer."""
    sections = [paragraph.section for paragraph in paragraphs for _ in paragraph.sentences]
    edited = [without_connective(s) for paragraph in paragraphs for s in paragraph.sentences]
    words = Counter(word for sentence in edited for word in re.findall(r"\w+", sentence.text))
    # The parser knows no one's sex, so only the article's usual pronoun is ever named.
    usual = max(("He", "His"), ("She", "Her"), key=lambda pair: sum(words[w] for w in pair))
    pronoun = re.compile(rf"(?:{'|'.join(usual)}) (?!(?:who|that|or|and|own)\b)")
    places = [
        n
        for n in range(1, len(edited))
        if sections[n] is sections[n - 1]
        and pronoun.match(edited[n].blocks[0].text)
        and edited[n - 1].words <= _LONGEST_ANTECEDENT
    ]
    names: dict[int, str] = {}
    for n, before in zip(places, list(nlp.pipe(edited[n - 1].text for n in places)), strict=True):
        # After a sentence whose own pronoun was just named, the same person is meant.
        name, text = _person(before, names.get(n - 1, "")), edited[n].blocks[0].text
        surname = name.rpartition(" ")[2]
        # Where the sentence itself has the name, "he" is someone else. Where the article has it in
        # lower case, it is a book's title that the parser took for a person.
        if name and surname not in text and not words[surname.lower()]:
            first, rest = text.split(" ", 1)
            suffix = "’s" if first == usual[1] else ""
            names[n], edited[n] = name, edited[n].reworded(f"[{name}{suffix}] {rest}")
    remaining = iter(edited)
    return [tuple(islice(remaining, len(paragraph.sentences))) for paragraph in paragraphs]


def _person(sentence: Doc, known: str) -> str:
    """The sentence's subject, if that is a person and the only one in it. A wrong name is far
    worse than none, so any doubt gives none."""
    root = next(token for token in sentence if token.dep_ == "ROOT")
    subject = next((t for t in root.children if t.dep_ in ("nsubj", "nsubjpass")), None)
    if subject is None or any(child.dep_ == "conj" for child in subject.children):
        return ""
    words = _name(subject)
    others = [t for t in sentence if t not in words and _could_be_a_person(t)]
    if others or not (words or known):
        return ""
    if words:
        return sentence[words[0].i : words[-1].i + 1].text
    return known if subject.lower_ in ("he", "she") else ""


def _name(subject: Token) -> list[Token]:
    if subject.pos_ != "PROPN" or any(child.dep_ in ("det", "poss") for child in subject.children):
        return []
    before = [t for t in subject.lefts if t.dep_ == "compound"]
    words = list(subject.doc[before[0].left_edge.i if before else subject.i : subject.i + 1])
    return words if words[0].text[0].isupper() and subject.ent_type_ == "PERSON" else []


def _could_be_a_person(token: Token) -> bool:
    """The small model tags many surnames as organisations, so any bare proper noun counts."""
    if _SOMEONE.fullmatch(token.lower_) or token.ent_type_ == "PERSON":
        return True
    if token.dep_ in ("dobj", "dative") and any(t.lower_ in ("a", "an") for t in token.lefts):
        return True  # "Smith hired an engineer. He..."
    bare = token.dep_ != "compound" and all(child.dep_ != "det" for child in token.children)
    return token.pos_ == "PROPN" and bare and token.ent_type_ not in ("GPE", "LOC", "DATE")
