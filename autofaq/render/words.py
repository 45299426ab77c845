"""Which words each entry holds, counted once for the search index and for similarity."""

import re
import unicodedata
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count

import numpy as np
from scipy.sparse import csr_array
from Stemmer import Stemmer

from autofaq.faq import Entry, Faq
from autofaq.words import FUNCTION_WORDS
from autofaq_crawler.markup import MATH_CLOSE, MATH_OPEN

# search.js splits a query in the same way.
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")
_FORMULA = re.compile(f"{MATH_OPEN}[^{MATH_CLOSE}]*")


def words(text: str) -> list[str]:
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", _FORMULA.sub(" ", text)))
    return _WORD.findall(text.lower())


class Counts:
    """A row for each of `entries` and a column for each of `terms`.

    A term is the words of one stem, shortest first. `content` is 0 for function words, else 1.
    """

    def __init__(self, faqs: Sequence[Faq]) -> None:
        self.entries = [(faq, entry) for faq in faqs for entry in faq.entries]
        self.articles = len(faqs)
        sizes = [len(faq.entries) for faq in faqs]
        self.article = np.repeat(np.arange(len(faqs)), sizes)
        self.rank = np.array([n for size in sizes for n in range(size)], dtype=int)

        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        fields = [
            _numbered((entry.question for _, entry in self.entries), numbers),
            _numbered((_answer(entry) for _, entry in self.entries), numbers),
            _numbered((entry.section for _, entry in self.entries), numbers),
            _numbered((faq.title for faq, _ in self.entries), numbers),
        ]
        self.terms = _by_stem(numbers)
        self.content = np.array([term[0] not in FUNCTION_WORDS for term in self.terms], np.float32)
        column = np.zeros(len(numbers), np.int32)
        for n, term in enumerate(self.terms):
            for word in term:
                column[numbers[word]] = n
        self.question, self.answer, self.section, self.title = (
            self._matrix(column[np.asarray(found)], ends) for found, ends in fields
        )

    def _matrix(self, columns: np.ndarray, ends: list[int]) -> csr_array:
        ones, shape = np.ones(len(columns), np.float32), (len(self.entries), len(self.terms))
        matrix = csr_array((ones, columns, np.array(ends, np.int32)), shape=shape)
        matrix.sum_duplicates()
        return matrix


def scaled(
    matrix: csr_array, *, rows: np.ndarray | None = None, columns: np.ndarray | None = None
) -> csr_array:
    """A copy with each row and column multiplied by its factor."""
    result = matrix.copy()
    if rows is not None:
        result.data *= np.repeat(rows, np.diff(result.indptr))
    if columns is not None:
        result.data *= columns[result.indices]
    result.eliminate_zeros()
    return result


def _answer(entry: Entry) -> str:
    return " ".join(piece.block.text for piece in entry.answer if piece.block.kind != "formula")


def _numbered(texts: Iterable[str], numbers: dict[str, int]) -> tuple[array[int], list[int]]:
    found, ends = array("i"), [0]
    for text in texts:
        found.extend(map(numbers.__getitem__, words(text)))
        ends.append(len(found))
    return found, ends


def _by_stem(vocabulary: Iterable[str]) -> list[list[str]]:
    stemmer, apart = Stemmer("english", 0), set(FUNCTION_WORDS)
    stems: defaultdict[str, list[str]] = defaultdict(list)
    for word in sorted(vocabulary, key=lambda word: (len(word), word)):
        # Or "being" would count for as little as "be".
        stems[f"-{word}" if word in apart else stemmer.stemWord(word)].append(word)
    return list(stems.values())
