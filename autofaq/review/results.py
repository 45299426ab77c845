"""The paper's table: how each article's entries were rated."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from autofaq.review.ratings import Rated, Rating
from autofaq.review.study import RATERS


@dataclass(frozen=True)
class Row:
    """The means weigh each entry alike, however many rated it. `meaningful` is the share of yes."""

    title: str
    url: str
    entries: int
    finished: int
    ratings: int
    raters: int
    grammar: float
    meaningful: float
    answerability: float
    counts: dict[str, Counter[object]]  # How often each mark was given, by criterion.


def table(ratings: Mapping[Rated, Mapping[str, Rating]]) -> list[Row]:
    """A row for each article, and last a row for all of them; none if nothing is rated."""
    entries = [list(raters.values()) for raters in ratings.values()]
    articles = defaultdict(list)
    for entry in entries:
        articles[entry[0].url].append(entry)
    rows = [_row(rated[-1][-1].title, url, rated) for url, rated in articles.items()]
    rows.sort(key=lambda row: row.title.casefold())
    return [*rows, _row("All articles", "", entries)] if rows else []


def _row(title: str, url: str, entries: Sequence[Sequence[Rating]]) -> Row:
    ratings = [rating for entry in entries for rating in entry]
    return Row(
        title,
        url,
        entries=len(entries),
        finished=sum(len(entry) >= RATERS for entry in entries),
        ratings=len(ratings),
        raters=len({rating.rater for rating in ratings}),
        grammar=fmean(fmean(r.grammar for r in entry) for entry in entries),
        meaningful=fmean(fmean(r.meaningful == "yes" for r in entry) for entry in entries),
        answerability=fmean(fmean(r.answerability for r in entry) for entry in entries),
        counts={
            name: Counter(getattr(rating, name) for rating in ratings)
            for name in ("grammar", "meaningful", "answerability")
        },
    )
