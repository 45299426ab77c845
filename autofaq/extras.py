"""Adding entries to the FAQs in a state. They are cheap to make, so none is kept."""

from collections.abc import Iterator
from dataclasses import replace

from autofaq.faq import Faq
from autofaq.settings import Settings
from autofaq.state import State
from autofaq.tabular.tables import table_entries


def written(state: State, settings: Settings) -> Iterator[Faq]:
    """Every FAQ before edits. Entries from tables come last, and are not among its `questions`."""
    for faq in state.faqs(settings.questions):
        article = state.article(faq.url) if settings.tables else None
        extras = table_entries(article, faq) if article and article.tables else ()
        yield replace(faq, entries=(*faq.entries, *extras))
