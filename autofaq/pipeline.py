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
from autofaq.shortlist import limit, shortlist
from autofaq.summarise import summarise
from autofaq.textrank import textrank
from autofaq.timing import Stopwatch
from autofaq_crawler.article import Article


def make_faq(
    article: Article, settings: Settings, models: Models, previous: Faq | None = None
) -> Outcome:
    """The entries of `previous` stay, with their questions, where their passages do."""
    watch = Stopwatch()
    text, earlier = paragraphs(article), previous.entries if previous else ()
    if settings.recipe == "paper":  # Its answers skip sentences, so they cannot be found again.
        proposals, chosen = paper.recipe(text, settings.questions, models, watch)
    else:
        proposals, chosen = _recipe(text, earlier, settings.questions, models, watch)
    note = _shortfall(proposals) if len(chosen) < settings.questions else ""
    faq = Faq(article.url, article.title, tuple(entry.entry() for entry in chosen), note)
    tried = len({proposal.passage for proposal in proposals})
    exhausted = len(chosen) < settings.questions and tried < limit(settings.questions)
    return Outcome(faq, tuple(p.judgement() for p in proposals), dict(watch), exhausted)


def _recipe(
    text: Sequence[Paragraph],
    earlier: Sequence[Entry],
    questions: int,
    models: Models,
    watch: Stopwatch,
) -> tuple[list[Proposal], list[Proposal]]:
    """Every candidate, and the chosen ones in order."""
    with watch("summarise"):
        opened = openings(text, models.nlp)
        kept = still_standing(earlier, text, opened)[:questions]
        if len(kept) == questions:
            return kept, kept
        summaries = summarise(text, opened, models.summariser, [p.passage for p in kept])
    with watch("textrank"):
        summaries = shortlist(summaries, textrank(text, models.embedder), questions)
    with watch("generate"):
        proposals = generate(summaries, text, models.writer)
    with watch("filter"):
        filters.check_wording(proposals, text, models)
    with watch("rank"):
        rank.score(alive(proposals), text, models.ranker)
    with watch("filter"):
        return kept + proposals, rank.fill(kept, alive(proposals), questions, models)


def _shortfall(proposals: Sequence[Proposal]) -> str:
    """Why a page has fewer entries than were asked for, by each passage's best candidate."""
    best = {p.passage: p for p in sorted(proposals, key=lambda p: (not p.dropped_by, p.score))}
    if not best:
        return "no passage stands alone as an answer"
    causes = Counter(p.dropped_by for p in best.values() if p.dropped_by).most_common()
    lost = ", ".join(f"{count} by {cause}" for cause, count in causes)
    tried = f"passages that could stand alone: {len(best)}"
    return f"{tried}; dropped: {lost}" if lost else tried
