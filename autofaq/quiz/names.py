"""An article's people, places and other names. spaCy's small model often mistypes a name, so all
of a name's mentions vote, and how the article uses it must agree."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal

from spacy.tokens import Doc, Span

# The fullest spelling, the type, and the form that another name needs to stand in for it.
Name = tuple[str, Literal["person", "place", "name"], str]

_THINGS = {"ORG", "EVENT", "LAW", "FAC", "LOC", "WORK_OF_ART", "PRODUCT"}
_SAYS = re.compile("argue|write|propose|claim|suggest|believe|say|think|note|show|develop|defend")
_WHERE = {"in", "to", "at", "from", "near", "across", "throughout"}
_REGNAL = re.compile(r"[IVX]+|Jr\.?|Sr\.?")


def bare(entity: Span) -> Span:
    """Without "the" and "'s"."""
    start = entity.start + (entity[0].lower_ == "the" and len(entity) > 1)
    return entity.doc[start : entity.end - (entity[-1].tag_ == "POS" and len(entity) > 1)]


def names(parses: Sequence[Doc]) -> dict[str, Name]:
    """By each spelling."""
    lower = {token.text for parse in parses for token in parse if token.is_lower}
    seen: defaultdict[str, list[tuple[Span, str]]] = defaultdict(list)
    for entity in (entity for parse in parses for entity in parse.ents):
        span = bare(entity)
        capitals = span.text[0].isupper() and span[-1].text[0].isupper()
        if capitals and not re.search(r"[^\w .’'-]|XXX", span.text):
            seen[span.text].append((span, entity.label_))
    found = {text: name for text, uses in seen.items() if (name := _name(text, uses, lower))}

    # A surname stands for the one person who has it, whatever the model took it for.
    bearers = defaultdict(list)
    for text, (_, kind, _) in found.items():
        if kind == "person" and " " in text and not _REGNAL.fullmatch(text.split()[-1]):
            bearers[text.split()[-1]].append(text)
    for surname, texts in bearers.items():
        if not _acts([span for span, _ in seen.get(surname, ())]):
            found = {text: name for text, name in found.items() if text not in texts}
        elif len({text[0] for text in texts}) == 1:
            fullest = max(texts, key=lambda text: len(seen[text]))
            found |= dict.fromkeys([surname, *texts], found[fullest])
        else:
            found.pop(surname, None)
    return found


def _name(text: str, uses: Sequence[tuple[Span, str]], lower: set[str]) -> Name | None:
    spans, words = [span for span, _ in uses], text.split()
    [(label, votes)] = Counter(label for _, label in uses).most_common(1)
    the = _takes_the(spans)
    ordinary = any(word.lower() in lower for word in words if len(word) > 3)
    speaks = any(s.root.dep_ == "nsubj" and _SAYS.fullmatch(s.root.head.lemma_) for s in spans)
    if votes * 2 <= len(uses) or text.isupper():
        return None
    spelt = words[0][1:].islower() or "." in words[0] or "-" in words[0]
    if label == "PERSON" and spelt and not (the or ordinary) and (len(words) > 1 or speaks):
        return text, "person", "person"
    if label in ("GPE", "LOC") and not (the or ordinary) and _WHERE & set(map(_before, spans)):
        return text, "place", label
    if label in ("GPE", "LOC") and the:
        return text, "place", f"the {label}"
    if label in _THINGS and len(words) > 1 and the:
        return text, "name", label
    return None


def _acts(spans: Sequence[Span]) -> bool:
    """Whether a word is used as a surname is: with no article, and often as one who does or has."""
    roots = [span.root for span in spans]
    doing = sum(t.dep_ in ("nsubj", "nsubjpass", "poss") and t.tag_ != "NNPS" for t in roots)
    return len(spans) < 3 or (doing * 3 >= len(spans) and not _takes_the(spans))


def _before(span: Span) -> str:
    return span[0].nbor(-1).lower_ if span.start else ""


def _takes_the(spans: Sequence[Span]) -> bool:
    return sum(_before(span) in ("the", "a", "an") for span in spans) * 2 > len(spans)
