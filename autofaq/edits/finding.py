"""Finding in today's article the passage that an edit speaks of."""

import re
from bisect import bisect
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate

from autofaq.locate import locate
from autofaq.openings import without_connective
from autofaq.passages import Passage, Sentence, paragraphs
from autofaq_crawler.article import Article, Block
from autofaq_crawler.markup import plain

# Shorter sentences, such as "For example:", turn up in unrelated passages.
_TELLING_WORDS = 5
_PERSON = re.compile(r"(?:\[([^\]]+)\]|He|His|She|Her) ")
_TYPOGRAPHY = str.maketrans("‘’“”–—", "''\"\"--")


class Text:
    """An article's sentences, and the passages with the given ids."""

    def __init__(self, article: Article | None, ids: Collection[str]) -> None:
        found = paragraphs(article) if article else []
        self._located = locate(found, ids)
        self._sentences = [(p, sentence) for p in found for sentence in p.sentences]

    def positions(self, id: str, words: str | None) -> set[int]:
        """The sentences of a passage or, if it has changed, those that are left of its `words`."""
        if id in self._located:
            return set(self._located[id].positions)
        known = _words(words or "")
        return {n for n, gist in self._gists.items() if gist in known} if words else set()

    def passage(self, id: str, seen: str | None) -> Passage | None:
        """The passage as it opens an answer. `seen` is that answer as the editor saw it."""
        found = self._located.get(id)
        # The paper recipe's answers skip sentences, so their id alone does not find them.
        if not found and (left := self.positions(id, seen)):
            found = self._passage(sorted(left))
        return self._opened(found, seen or "") if found and found.key == id else None

    def quoted(self, quote: str) -> list[Passage]:
        """The different runs of whole sentences, each within a section, that hold `quote`."""
        # A copy may bring along a list's numbers, footnote marks, and a heading or signature.
        bare = re.sub(r"(?m)^ *\d+\. ", "", quote)
        for text in (quote, bare, re.sub(r"\[\d+\]", "", bare)):
            first, _, rest = text.partition("\n")
            under = [p for p in self._holding(rest) if _heading(p) == _words(first)]
            if passages := {passage.key: passage for passage in self._holding(text) or under}:
                return [self._opened(passage, "") for passage in passages.values()]
        return []

    def _holding(self, quote: str) -> list[Passage]:
        (text, ends), words = self._searchable, _words(quote)
        spans = (found.span() for found in re.finditer(re.escape(words), text) if words.strip())
        runs = (range(bisect(ends, start), bisect(ends, stop - 2) + 1) for start, stop in spans)
        return list(map(self._passage, runs))

    @cached_property
    def _searchable(self) -> tuple[str, list[int]]:
        """The article's words with a bar between sections, and where each sentence ends."""
        parts = [
            ("" if n and p.section is self._sentences[n - 1][0].section else " |")
            + _words(" ".join(plain(block.text) for block in sentence.blocks)).rstrip()
            for n, (p, sentence) in enumerate(self._sentences)
        ]
        return "".join(parts) + " ", list(accumulate(map(len, parts)))

    @cached_property
    def _gists(self) -> dict[int, str]:
        texts = (plain(sentence.blocks[0].text) for _, sentence in self._sentences)
        gists = enumerate(_words(_without_opening(text)) for text in texts)
        return {n: gist for n, gist in gists if len(gist.split()) >= _TELLING_WORDS}

    def _passage(self, positions: Sequence[int]) -> Passage:
        sentences = tuple(self._sentences[n][1] for n in positions)
        paragraph = self._sentences[positions[0]][0]
        return Passage(
            replace(paragraph, sentences=sentences, position=positions[0]), 0, len(sentences)
        )

    def _opened(self, passage: Passage, seen: str) -> Passage:
        """Drops a connective, and names a pronoun as the editor saw it, if the name is near."""
        opening, start = without_connective(passage.sentences[0]), passage.positions.start
        text, named = opening.blocks[0].text, _PERSON.match(seen)
        if named and named[1] and (pronoun := _PERSON.match(text)):
            before = " ".join(s.text for _, s in self._sentences[max(0, start - 5) : start])
            if named[1].removesuffix("’s") in before:
                opening = opening.reworded(named[0] + text[pronoun.end() :])
        return replace(passage, opening=opening)


def same_answer(seen: str, now: str) -> bool:
    """A reader sees what an id does not: signs, decimal points, formulas, a whole listing."""
    return seen == now or _essence(seen) == _essence(now)


def _heading(passage: Passage) -> str:
    return _words(plain(passage.term or passage.paragraph.section.heading))


def _essence(answer: str) -> str:
    parts = (_without_opening(part.strip()) for part in answer.split("\n\n"))
    return "".join("".join(parts).translate(_TYPOGRAPHY).casefold().split())


def _without_opening(text: str) -> str:
    text = without_connective(Sentence((Block("paragraph", text),))).blocks[0].text
    return text[person.end() :] if (person := _PERSON.match(text)) else text


def _words(text: str) -> str:
    return " " + "".join(f"{word} " for word in re.findall(r"\w+", text.casefold()))
