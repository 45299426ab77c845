"""How the entries to publish differ from those last published."""

from collections.abc import Iterator

from autofaq.edits import entry_id
from autofaq.faq import Entry, Faq
from autofaq.report import Change
from autofaq_crawler.markup import plain


def changes(before: Faq | None, after: Faq | None) -> Iterator[Change]:
    """An entry has changed if its wording or its link has, and not if it only moved on its page."""
    old, new = (
        {entry.id: entry for entry in faq.entries} if faq else {} for faq in (before, after)
    )
    faq = after or before
    assert faq
    for key, entry in {**old, **new}.items():
        names = entry_id(faq.url, entry), faq.url, plain(entry.question)
        if key not in old:
            yield Change("added", *names)
        elif key not in new:
            yield Change("removed", *names)
        elif _shown(old[key]) != _shown(entry):
            yield Change("changed", *names)


def _shown(entry: Entry) -> tuple[str, ...]:
    return entry.question, entry.plain_answer(), entry.section, entry.anchor
