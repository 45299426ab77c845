"""Things of a key's own kind, from its article: one in its place makes a claim false."""

import re
from collections import Counter
from collections.abc import Iterator

from autofaq.models.embedder import Embedder
from autofaq.passages import readable
from autofaq.quiz.card import Card
from autofaq.quiz.events import YEAR
from autofaq.quiz.nouns import is_modifier
from autofaq.quiz.study import Study
from autofaq.quiz.usage import Usage, normal
from autofaq.quiz.words import clues, echoes, overlap, parts

TRIED = 6
# Cosines of two terms. Over the last, they may be synonyms.
AKIN, ALIKE, SYNONYM = 0.25, 0.35, 0.88
# Closer years test nothing that is worth knowing, and farther ones can be ruled out by anyone.
MIN_YEARS, MAX_YEARS = 4, 60
MIN_MENTIONS = 3
# How much nearer in meaning to its statement a key may be than a rival.
MAX_LEAD = 0.1

_ENDING = re.compile(r"(?:ism|ology|ase|cyte|osis|some|sphere)$")
_BEFORE_A_TERM = r"(?:^|, |\b(?:the|an?|of|and|or|to|in|for|that|as|by|with|from|between|than) )"
_AFTER_A_TERM = r"(?=[.,;:]| (?:is|are|was|were|and|or|in|that|which|can|has|have|to|as|with)\b)"


def rivals(card: Card, study: Study, embedder: Embedder) -> list[str]:
    """The likeliest first. They are of the key's kind and form, but not yet known to be wrong."""
    match card.sort:
        case "term" | "heading" | "code":
            found = _alike(card, study, embedder)
        case "person":
            counts = {name: study.usage.count(last) for last, name in study.people.items()}
            found = [name for name in counts if counts[name] >= MIN_MENTIONS]
            # First those of whom the article tells the same sort of thing.
            peers = {other.key for other in study.cards if other.sort == "person"}
            found.sort(key=lambda name: (name not in peers, -counts[name]))
        case "year":
            years = set(re.findall(rf"\b(?:{YEAR})\b", study.usage.prose))
            apart = sorted((abs(int(year) - int(card.key)), year) for year in years)
            found = [year for gap, year in apart if gap <= MAX_YEARS]
    chosen: list[str] = []
    for rival in found:
        if len(chosen) == TRIED:
            break
        is_new = not any(_same(card, rival, other) for other in (card.key, *chosen))
        if is_new and _is_left_open(card, rival, study.usage):
            chosen.append(rival)
    return chosen


def _alike(card: Card, study: Study, embedder: Embedder) -> list[str]:
    """Likeness alone does not show that two are of one kind: "olive" is like "harvest"."""
    least: dict[str, float] = {}
    for other in study.cards:
        if other.sort == card.sort and other.worth and _form(other) == _form(card):
            if other.family and other.family == card.family:
                least[other.key] = AKIN
            elif card.sort == "term":
                least.setdefault(other.key, ALIKE)
    if card.sort == "code":
        return _as_likely(card, list(least), embedder)
    # What has a section is of a kind with what has the sections beside it.
    sections = [other for other in study.cards if other.sort == "heading"]
    family = next((other.family for other in sections if other.key == card.key), None)
    least |= {o.key: AKIN for o in sections if o.family == family and _form(o) == _form(card)}
    least |= dict.fromkeys(_namesakes(card.key, study.usage), AKIN)
    key, *vectors = embedder.embed([readable(text) for text in (card.key, *least)])
    cosines = {text: float(key @ vector) for text, vector in zip(least, vectors, strict=True)}
    found = [text for text in least if least[text] <= cosines[text] < SYNONYM]
    defined = {other.key for other in study.cards}
    return sorted(found, key=lambda text: (text not in defined, -cosines[text]))


def _as_likely(card: Card, names: list[str], embedder: Embedder) -> list[str]:
    """Names in code say what they do, so a rival's must suit the statement nearly as well."""
    spelt = (" ".join(parts(name)) for name in (card.key, *names))
    clue, *vectors = embedder.embed([readable(card.clue), *spelt])
    key, *fits = (float(clue @ vector) for vector in vectors)
    ranked = sorted(zip(fits, names, strict=True), reverse=True)
    return [name for fit, name in ranked if fit >= key - MAX_LEAD]


def _form(card: Card) -> tuple[bool, ...]:
    """What two keys must share for one to take the other's place unnoticed."""
    key = readable(card.key)
    if card.sort == "code":
        return key.endswith("()"), key.isupper(), key.startswith("-"), "-no-" in key, "." in key
    article = card.before.lower().split()[-1:]
    plural = bool(re.search(r"(?<![siu])(?<!ic)s$", key))
    return plural, key[0].isupper(), key.endswith("ism"), article in (["a"], ["an"], ["the"])


def _namesakes(key: str, usage: Usage) -> Iterator[str]:
    """The article's "neap tide" for "spring tide", and its "dualism" for "monism"."""
    *first, last = key.split()
    if first and "of" not in first:
        noun = re.escape(last.removesuffix("s"))
        pattern = rf"(?im){_BEFORE_A_TERM}([a-z][\w-]+) {noun}s?{_AFTER_A_TERM}"
        counts = Counter(map(usage.inside_a_sentence, re.findall(pattern, usage.prose)))
        for word, uses in counts.items():
            if uses > 1 and is_modifier(word) and not re.search(r"(?:\w{4}ing|[^s]s)$", word):
                yield f"{word} {last}"
    elif not first and (ending := _ENDING.search(last)) and len(last) > len(ending[0]) + 3:
        counts = Counter(re.findall(rf"(?<![\w-])[a-z]{{4,}}{ending[0]}\b", usage.prose))
        yield from (word for word, n in counts.items() if n >= MIN_MENTIONS and usage.is_rare(word))


def _same(card: Card, one: str, other: str) -> bool:
    """Whether the two are too close to tell apart: one is the other in brief, or a kind of it."""
    if card.sort == "year":
        return abs(int(one) - int(other)) < MIN_YEARS
    return clues(one) <= clues(other) or clues(other) <= clues(one)


def _is_left_open(card: Card, rival: str, usage: Usage) -> bool:
    """Whether the wording neither rules `rival` out nor points to the key, and the article does
    not make it another name for the key."""
    shown = f"{usage.title} {card.clue}"
    if card.sort == "year":
        return True
    if echoes(rival, shown) == clues(rival) or (card.sort == "person" and echoes(rival, shown)):
        return False
    ours = echoes(card.key, card.clue) - clues(rival)
    if ours and not echoes(rival, card.clue) - clues(card.key):
        return False  # The key would be the one option that echoes the statement.
    names = "|".join(r"\W".join(map(re.escape, normal(text))) for text in (card.key, rival))
    link = r"\W{0,2}(?:or|also|sometimes|i\.e|is an?|are|is the)\b\D{0,25}|\W?\("
    return not re.search(rf"(?i)(?:{names})\w{{0,2}}(?:{link})(?:{names})", usage.prose)


def said_of(rival: str, card: Card, study: Study) -> list[str]:
    """What the article says of `rival` that comes nearest to what the card says of its key."""
    name = readable(rival).split()[-1] if card.sort == "person" else readable(rival)
    name = name.lower().removesuffix("s").removesuffix("()")
    texts = [other.statement for other in study.cards if other.key == rival]
    texts += [text for text in study.usage.sentences if name in text.lower()]
    near = (text for text in texts if len(clues(card.clue) & clues(text)) >= 3)
    return sorted(near, key=lambda text: -overlap(card.clue, text))[:2]
