"""Related questions and the site's top questions, by the words that entries share (TF-IDF)."""

from collections import defaultdict
from functools import reduce

import numpy as np
from scipy.sparse import csr_array

from autofaq.render.layout import Link
from autofaq.render.words import Counts, scaled

RELATED, TOP = 2, 8
# Cosines, set by reading the pairs from encyclopedia and documentation sites.
_RELATED_FROM, _SAME_FROM = 0.24, 0.6
# Only an entry's strongest terms, and a term's strongest entries, propose pairs. So the work is
# linear in the entries.
_TERMS_PER_ENTRY, _ENTRIES_PER_TERM, _PROPOSALS = 6, 25, 6
_TERMS_PER_ARTICLE, _BLOCK = 100, 4000


class Similarity:
    def __init__(self, counts: Counts) -> None:
        self._counts = counts
        self._said = (counts.question + counts.answer).tocsc()
        rarity = np.log((len(counts.entries) + 1) / (np.diff(self._said.indptr) + 0.5))
        rarity *= counts.content
        self._asked = _unit(scaled(counts.question, columns=rarity))
        self._answered = _unit(scaled(counts.answer.log1p(), columns=rarity))
        self._vectors = _unit(self._asked + self._answered)
        rows = np.arange(len(counts.entries))
        members = csr_array(
            (np.ones(len(rows)), (counts.article, rows)), (counts.articles, len(rows))
        )
        self._articles = _unit(_strongest(members @ self._vectors, _TERMS_PER_ARTICLE))

    def related(self) -> dict[tuple[str, str], list[Link]]:
        """By article URL and entry id, the closest entries of other articles, each once a page."""
        entries = self._counts.entries
        found: defaultdict[int, list[int]] = defaultdict(list)
        on_page: set[tuple[str, int]] = set()
        terms = _strongest(self._vectors, _TERMS_PER_ENTRY)
        holders = _strongest(terms.T.tocsr(), _ENTRIES_PER_TERM)
        for start in range(0, len(entries), _BLOCK):
            pairs = (terms[start : start + _BLOCK] @ holders).tocoo()
            pairs.data *= self._counts.article[pairs.row + start] != self._counts.article[pairs.col]
            rows, others = _strongest(pairs.tocsr(), _PROPOSALS).nonzero()
            rows = rows + start
            cosines = self._closeness(rows, others)
            good = np.flatnonzero(cosines >= _RELATED_FROM)
            for n in good[np.argsort(-cosines[good], kind="stable")]:
                row, other = int(rows[n]), int(others[n])
                shown, link = [row, *found[row]], (entries[row][0].url, other)
                is_wanted = len(shown) <= RELATED and link not in on_page
                if is_wanted and not any(self._repeats(other, s) for s in shown):
                    found[row].append(other)
                    on_page.add(link)
        return {
            (entries[row][0].url, entries[row][1].id): [entries[n] for n in others]
            for row, others in found.items()
        }

    def top(self) -> list[Link]:
        """Pinned questions, then the best of the articles that the site mentions most."""
        counts = self._counts
        titles = scaled(counts.title, columns=counts.content)
        mentions = np.array(
            [self._mentions(titles, int(n)) for n in np.flatnonzero(counts.rank == 0)]
        )
        # A question that names its article's subject is clear away from the article.
        named = self._asked.sign().multiply(titles.sign()).sum(axis=1)
        named = np.sqrt(named / np.maximum(np.diff(titles.indptr), 1))
        merit = np.log(2 + mentions)[counts.article] * (0.5 + named) * 0.85**counts.rank
        merit += 100 * np.array([entry.pinned for _, entry in counts.entries])
        chosen: list[int] = []
        candidates = np.argsort(-merit, kind="stable")[: 50 * TOP].tolist()
        for share in range(1, TOP + 1):
            for n in candidates:
                taken = sum(counts.article[c] == counts.article[n] for c in chosen)
                if len(chosen) < TOP and taken < share and not self._covered(n, chosen):
                    chosen.append(n)
        return [counts.entries[n] for n in chosen]

    def _closeness(self, rows: np.ndarray, others: np.ndarray) -> np.ndarray:
        """The geometric mean of the cosines of the questions, the answers and the articles.

        Any one alone pairs strangers that share a word, such as a cache's and a rebase's backends.
        """
        article = self._counts.article
        product = _dots(self._asked, rows, others) * _dots(self._answered, rows, others)
        return np.asarray(np.cbrt(product * _dots(self._articles, article[rows], article[others])))

    def _mentions(self, titles: csr_array, row: int) -> int:
        """How many other articles have an entry with every word of the title at `row`."""
        said = self._said
        holders = [said.indices[said.indptr[t] : said.indptr[t + 1]] for t in _terms(titles, row)]
        holders.sort(key=len)
        rows = reduce(_both, holders) if holders else []
        article = self._counts.article
        return len(np.setdiff1d(article[rows], article[row]))

    def _covered(self, row: int, chosen: list[int]) -> bool:
        cosines = _dots(self._vectors, np.full(len(chosen), row), np.array(chosen, dtype=int))
        return bool((cosines >= _SAME_FROM).any()) or any(self._repeats(row, c) for c in chosen)

    def _repeats(self, one: int, other: int) -> bool:
        """Whether two entries have the same passage, or ask with the same content words."""
        entries = self._counts.entries
        same_passage = entries[one][1].id == entries[other][1].id
        return same_passage or _terms(self._asked, one) == _terms(self._asked, other)


def _terms(matrix: csr_array, row: int) -> set[int]:
    return set(matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]].tolist())


def _both(few: np.ndarray, many: np.ndarray) -> np.ndarray:
    """What two sorted arrays share, without a pass over the longer."""
    shared: np.ndarray = few[many.take(np.searchsorted(many, few), mode="clip") == few]
    return shared


def _unit(matrix: csr_array) -> csr_array:
    return scaled(matrix, rows=1 / np.sqrt(matrix.multiply(matrix).sum(axis=1) + 1e-9))


def _dots(matrix: csr_array, rows: np.ndarray, others: np.ndarray) -> np.ndarray:
    return np.asarray(matrix[rows].multiply(matrix[others]).sum(axis=1))


def _strongest(matrix: csr_array, keep: int) -> csr_array:
    """A copy with only the `keep` largest values of each row."""
    result, sizes = matrix.copy(), np.diff(matrix.indptr)
    order = np.lexsort((-result.data, np.repeat(np.arange(len(sizes)), sizes)))
    places = np.arange(len(order)) - np.repeat(result.indptr[:-1], sizes)
    result.data[order[places >= keep]] = 0
    result.eliminate_zeros()
    return result
