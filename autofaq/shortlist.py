"""Which passages get questions. Writing them is the costly step, so only the promising ones do."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from autofaq.models.encoder import Floats
from autofaq.passages import Paragraph, Passage
from autofaq.proposal import Proposal
from autofaq.summarise import Summary

# Passages tried for each entry wanted: at first, and in all. The later ones give weaker entries.
FIRST_TRIES, TRIES = 1.8, 3
SECTION_TRIES = 3
MIN_SCORE = 0.15


@dataclass(frozen=True)
class Shortlist:
    """The `reserve` is for a page that `first` leaves thin. The `rest` give the weakest entries."""

    first: list[Summary]
    reserve: list[Summary]
    rest: list[Summary]

    def second(self, is_thin: bool, served: Container[int]) -> list[Summary]:
        """What to try after `first`: some passages from each main section that is not `served`,
        and the reserve if the page is thin."""
        wanted = [s for s in self.reserve + self.rest if s.passage.part not in served]
        room = min(SECTION_TRIES * len({s.passage.part for s in wanted}), len(self.first) // 3)
        extra = spread(wanted, each=SECTION_TRIES)[:room]
        return list(dict.fromkeys([*extra, *self.reserve * is_thin]))


def shortlist(
    summaries: Sequence[Summary], ranks: Mapping[Paragraph, Floats], questions: int
) -> Shortlist:
    ranked = [replace(s, centrality=_centrality(s.passage, ranks)) for s in summaries]
    lead = [s for s in ranked if s.question] + ranked[:1]
    rest = sorted(
        (s for s in ranked if s.score >= MIN_SCORE),
        key=lambda s: -s.promise * (0.8 + 0.2 * s.centrality),
    )
    order = [*lead, *spread(rest, each=SECTION_TRIES)]
    best = list({s.passage: s for s in order}.values())
    first, last = (round(max(questions, 10) * tries) for tries in (FIRST_TRIES, TRIES))
    return Shortlist(best[:first], best[first:last], best[last:])


def spread[T: (Summary, Proposal)](items: Iterable[T], each: int) -> list[T]:
    """`items` in their order, but with the first `each` of every part moved to the front."""
    counts = Counter[int]()
    front: list[T] = []
    back: list[T] = []
    for item in items:
        counts[item.passage.part] += 1
        (front if counts[item.passage.part] <= each else back).append(item)
    return front + back


def _centrality(passage: Passage, ranks: Mapping[Paragraph, Floats]) -> float:
    return float(ranks[passage.paragraph][passage.start : passage.stop].max())
