"""Every candidate that was weighed for one article, and what became of it."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from textwrap import fill

from autofaq.errors import UsageError
from autofaq.faq import Judgement, Outcome
from autofaq.settings import Settings
from autofaq.source import Source, read_pages
from autofaq_crawler.article import Article
from autofaq_crawler.markup import plain
lazy from autofaq.models.loader import Models
lazy from autofaq.pipeline import make_faq

_WIDTH = 100


def explain_article(source: Source, settings: Settings | None = None) -> Outcome:
    """Runs the pipeline on one page or file, without touching any state or output."""
    pages = read_pages(source, follow=False)
    article, *others = islice((page for page in pages if isinstance(page, Article)), 2)
    if others:
        raise UsageError("There is more than one article there; name the file to explain.")

    settings = settings or Settings()
    with closing(Models.load(settings)) as models:
        return make_faq(article, settings, models)


def explanation(outcome: Outcome) -> Iterator[str]:
    """The lines that `autofaq explain` prints."""
    faq, judgements = outcome.faq, outcome.judgements
    yield f"{faq.title} ({faq.url})"
    yield f"Candidates: {len(judgements)}. Published: {len(faq.entries)}. {faq.note}".rstrip()
    passages: defaultdict[tuple[str, str], list[Judgement]] = defaultdict(list)
    for judgement in judgements:
        passages[judgement.section, judgement.passage].append(judgement)
    ranks = {plain(entry.question): rank for rank, entry in enumerate(faq.entries, 1)}
    for (section, passage), candidates in passages.items():
        yield f"\n== {plain(section) or faq.title} =="
        yield fill(passage, _WIDTH, initial_indent="| ", subsequent_indent="| ")
        for candidate in candidates:
            yield from _candidate(candidate, ranks.get(candidate.question))


def _candidate(judgement: Judgement, rank: int | None) -> Iterator[str]:
    kept = f"KEPT as number {rank}" if rank else "KEPT"
    fate = f"DROPPED by {judgement.dropped_by}" if judgement.dropped_by else kept
    yield f"\n  {judgement.question}"
    yield f"    {fate}: {judgement.reason}".removesuffix(": ")
    if judgement.scores:
        yield "    scores: " + ", ".join(f"{k} {v:.2f}" for k, v in judgement.scores.items())
    width = max(map(len, judgement.verdicts), default=0)
    for name, verdict in judgement.verdicts.items():
        mark = "pass" if verdict.passed else "FAIL"
        yield f"    {mark}  {name:{width}}  {verdict.score:.2f}  {verdict.reason}"
