"""What is published of an FAQ once the editors have had their say. Loads no model."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from autofaq.edits.edit import Edit, Edits
from autofaq.edits.finding import Text, same_answer
from autofaq.edits.typed_text import fenced, fenced_answer
from autofaq.faq import Entry, Faq
from autofaq.words import share
from autofaq_crawler.article import Article
from autofaq_crawler.markup import plain

_CHANGED = "its passage has changed or is gone"
# An answer that holds this much of a hidden one's words is that answer, corrected.
_RETOUCHED = 0.8


@dataclass(frozen=True)
class Stale:
    """An edit that no longer fits its source, named by its id or question."""

    edit: str
    url: str
    reason: str
    line: int = 0


@dataclass(frozen=True)
class Applied:
    faq: Faq
    stale: tuple[Stale, ...] = ()


def apply(
    faq: Faq,
    edits: Edits,
    article: Callable[[], Article | None],
    *,
    approved_only: bool = False,
    keep_hidden: bool = False,
) -> Applied:
    """`article` is called only if an edit speaks of a passage that `faq` does not hold."""
    own, written = edits.of_page(faq.url), {entry.id: entry for entry in faq.entries}
    elsewhere = any(edit.quote if edit.page else edit.key not in written for edit in own)
    text = Text(article() if elsewhere else None, {*written, *(edit.key for edit in own)})
    places = {e.id: text.positions(e.id, e.plain_answer()) for e in faq.entries if elsewhere}
    ranks = {id: rank for rank, id in enumerate(written)}
    ranked: list[tuple[int, Entry]] = []
    stale: list[Stale] = []
    replaced = written.keys() & edits.hidden_anywhere
    for order, edit in enumerate(own):
        entry, positions = _find(edit, written, text)
        if isinstance(entry, str):
            stale.append(_stale(edit, faq.url, entry))
            if not edit.hidden:
                continue
        rivals = [e for e in faq.entries if e.id == edit.key or positions & places.get(e.id, set())]
        replaced.update(rival.id for rival in rivals)
        if edit.hidden:
            replaced.update(e.id for e in faq.entries if _is_back(edit, e, entry == _CHANGED))
        if isinstance(entry, str) or (edit.hidden and not keep_hidden):
            continue
        # It takes the place of the best entry that gives way to it, or else the last.
        rank = ranks[rivals[0].id] if rivals else len(ranks)
        score = next((e.score for e in rivals or reversed(faq.entries)), 0.0)
        if (entry := _edited(replace(entry, score=score), edit)).question:
            ranked.append((order - len(own) if edit.pin else rank, entry))
    asked = {plain(entry.question).casefold() for _, entry in ranked}
    for entry in () if approved_only else faq.entries:
        if entry.id not in replaced and plain(entry.question).casefold() not in asked:
            ranked.append((ranks[entry.id], entry))
    entries = tuple(entry for _, entry in sorted(ranked, key=lambda pair: pair[0]))
    return Applied(replace(faq, entries=entries), tuple(stale))


def strays(edits: Edits, urls: Iterable[str]) -> list[Stale]:
    """The edits whose page is none of `urls`."""
    reason = "its page is not among the articles"
    return [_stale(edit, edit.page or "", reason) for edit in edits.outside(urls)]


def _is_back(hidden: Edit, entry: Entry, has_changed: bool) -> bool:
    """Whether `entry` is the hidden one to a reader, though it has another id."""
    asked = {plain(fenced(q)).casefold() for q in (hidden.original, hidden.question) if q}
    if plain(entry.question).casefold() in asked:
        return True
    # Rows of a table differ in a word or two, and are different entries.
    if not (has_changed and hidden.quote and entry.kind == "passage"):
        return False
    return share(hidden.quote, entry.plain_answer()) >= _RETOUCHED


def _stale(edit: Edit, url: str, reason: str) -> Stale:
    return Stale(edit.name, url, f"{reason} (line {edit.line} of the edits file)", edit.line)


def _find(edit: Edit, written: dict[str, Entry], text: Text) -> tuple[Entry | str, set[int]]:
    """The entry as the source gives it today, or why it gives none, and its sentences."""
    if edit.page and not edit.quote:
        return Entry(edit.key, "", (), "", "", 0.0), set()
    if edit.page and edit.quote:
        passages = text.quoted(edit.quote)
        if len(passages) != 1:
            many = "its quote is in several places, so quote more"
            return many if passages else "its quote is not in the article", set()
        return replace(passages[0].entry("", 0.0), id=edit.key), set(passages[0].positions)
    entry, positions = written.get(edit.key), text.positions(edit.key, edit.quote)
    if not entry and (passage := text.passage(edit.key, edit.quote)):
        entry = passage.entry("", 0.0)
    if entry and (edit.hidden or not edit.quote or same_answer(edit.quote, entry.plain_answer())):
        return entry, positions
    return _CHANGED, positions


def _edited(entry: Entry, edit: Edit) -> Entry:
    if question := edit.question or edit.original:
        entry = replace(entry, question=fenced(question), edited=question != edit.original)
    if edit.answer:
        entry = replace(entry, answer=fenced_answer(edit.answer), quoted=False)
    return replace(entry, pinned=edit.pin)
