"""How an article uses its words, which shows what is a term, what is a name and what matters."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from autofaq.passages import Paragraph, readable
from autofaq.subject import Subject
from autofaq_crawler.markup import masked
from autofaq_heuristics.inflections import singular

LONGEST_TERM = 4

_WORD = re.compile(r"\w+")
_INNER_WORD = re.compile(r"(?<=[\w,] )\w+")


def normal(phrase: str) -> tuple[str, ...]:
    """The same for a phrase in any case and number."""
    return tuple(map(singular, _WORD.findall(readable(phrase).lower())))


class Usage:
    def __init__(self, text: Sequence[Paragraph], is_common: Callable[[str], bool]) -> None:
        self.subject = Subject(text)
        self.title = self.subject.title
        self.sentences = [s.blocks[0].text for paragraph in text for s in paragraph.sentences]
        self.prose = "\n".join(map(masked, self.sentences))
        self._is_common = is_common
        self._inner = Counter(_INNER_WORD.findall(self.prose))
        self._headings = {phrase for p in text for phrase in _phrases(p.heading)}
        self._places = defaultdict[tuple[str, ...], list[int]](list)
        for place, sentence in enumerate(self.sentences):
            for phrase in _phrases(sentence):
                self._places[phrase].append(place)

    def count(self, phrase: str) -> int:
        return len(self.places(phrase))

    def places(self, phrase: str) -> list[int]:
        """The number of the sentence of each use of `phrase`."""
        return self._places.get(normal(phrase), [])

    def is_heading(self, phrase: str) -> bool:
        return normal(phrase) in self._headings

    def is_rare(self, phrase: str) -> bool:
        """Whether any of its words is outside everyday English."""
        found = _WORD.findall(phrase.lower())
        return not all(self._is_common(word) or self._is_common(singular(word)) for word in found)

    def is_name(self, word: str) -> bool:
        """Whether `word` keeps its capital inside a sentence."""
        return self._inner[word] > self._inner[word.lower()]

    def is_word(self, word: str) -> bool:
        """Whether the article has `word` in lower case."""
        return word.lower() in self._inner

    def inside_a_sentence(self, phrase: str) -> str:
        """`phrase`, from a sentence's start, without the capital that it owes to that."""
        first, *rest = _WORD.findall(phrase) or [""]
        keeps = self.is_name(first) or not first[1:].islower() or any(map(str.istitle, rest[:1]))
        return phrase if keeps and first != "A" else phrase[:1].lower() + phrase[1:]


def _phrases(text: str) -> list[tuple[str, ...]]:
    found = normal(text)
    sizes = range(1, LONGEST_TERM + 1)
    return [found[n : n + size] for size in sizes for n in range(len(found) - size + 1)]
