"""From an article to its FAQ: summarise, TextRank, generate, filter, rank.

This is a pure function of the article, its previous entries, the settings and the models.
"""

from collections import Counter
from collections.abc import Sequence

from autofaq import filters, paper, rank
from autofaq.faq import Entry, Faq, Outcome
from autofaq.generate import generate
from autofaq.keep import still_standing
from autofaq.models.loader import Models
from autofaq.openings import openings
from autofaq.passages import Paragraph, paragraphs
from autofaq.proposal import Proposal, alive
from autofaq.settings import Settings
from autofaq.shortlist import shortlist
from autofaq.summarise import Summary, as_scored, summarise
from autofaq.textrank import textrank
from autofaq.timing import Stopwatch
from autofaq_crawler.article import Article

# A page with less than this share of the entries wanted gets the reserve of passages too.
THIN = 0.7


def make_faq(
    article: Article, settings: Settings, models: Models, previous: Faq | None = None
) -> Outcome:
    """The entries of `previous` stay, with their questions, where their passages do."""
    watch = Stopwatch()
    text, earlier = paragraphs(article), previous.entries if previous else ()
    if settings.recipe == "paper":  # Its answers skip sentences, so they cannot be found again.
        tried_all, (proposals, chosen) = True, paper.recipe(text, settings.questions, models, watch)
    else:
        proposals, chosen, tried_all = _recipe(text, earlier, settings.questions, models, watch)
    is_short = len(chosen) < settings.questions
    entries = tuple(proposal.entry() for proposal in chosen)
    faq = Faq(article.url, article.title, entries, _shortfall(proposals) if is_short else "")
    judgements = tuple(proposal.judgement() for proposal in proposals)
    return Outcome(faq, judgements, dict(watch), exhausted=is_short and tried_all)


def _recipe(
    text: Sequence[Paragraph],
    earlier: Sequence[Entry],
    questions: int,
    models: Models,
    watch: Stopwatch,
) -> tuple[list[Proposal], list[Proposal], bool]:
    """Every candidate, the chosen ones in order, and whether every passage was tried."""
    with watch("summarise"):
        opened = openings(text, models.nlp)
        kept = still_standing(earlier, text, opened)[:questions]
        if len(kept) == questions:
            return kept, kept, False
        scores = models.summariser.score(list(map(as_scored, text, opened, strict=True)))
        summaries = summarise(text, opened, scores, [p.passage for p in kept])
    with watch("textrank"):
        ranks = textrank(text, [row for each in scores for row in each.meaning])
        listed = shortlist(summaries, ranks, questions)
    proposals = _propose(listed.first, text, models, watch)
    is_thin = len(kept) + rank.sound_passages(proposals) < THIN * questions
    served = rank.served_parts(proposals) | {p.passage.part for p in kept}
    if second := listed.second(is_thin, served):
        proposals += _propose(second, text, models, watch)
    with watch("filter"):
        chosen = rank.fill(kept, alive(proposals), questions, models)
    return kept + proposals, chosen, len(second) == len(listed.reserve + listed.rest)


def _propose(
    summaries: Sequence[Summary], text: Sequence[Paragraph], models: Models, watch: Stopwatch
) -> list[Proposal]:
    with watch("generate"):
        proposals = generate(summaries, text, models.writer)
    with watch("filter"):
        filters.check_wording(proposals, text, models)
    with watch("rank"):
        rank.score(alive(proposals), text, models.ranker)
    return proposals


def _shortfall(proposals: Sequence[Proposal]) -> str:
    """Why a page has fewer entries than were asked for, by each passage's best candidate."""
    best = {p.passage: p for p in sorted(proposals, key=lambda p: (not p.dropped_by, p.score))}
    if not best:
        return "no passage stands alone as an answer"
    causes = Counter(p.dropped_by for p in best.values() if p.dropped_by).most_common()
    lost = ", ".join(f"{count} by {cause}" for cause, count in causes)
    tried = f"passages that could stand alone: {len(best)}"
    return f"{tried}; dropped: {lost}" if lost else tried
