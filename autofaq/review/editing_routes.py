"""What an editor's browser asks for."""

from collections import Counter
from typing import Any, Literal, get_args
from uuid import uuid4

from pydantic import BaseModel
from starlette.routing import Route

from autofaq import edits
from autofaq.errors import AutoFaqError
from autofaq.review.desk import Card, Desk, Show, move
from autofaq.review.web import call, page, render
from autofaq_crawler.markup import plain


class _Wanted(BaseModel):
    article: str = ""
    show: Show
    at: str = ""
    step: Literal[-1, 0, 1] = 0


class _Decision(BaseModel):
    id: str
    wording: str
    action: Literal["approve", "hide", "pin", "reword", "reset"]
    question: str = ""
    answer: str = ""


class _Discarding(BaseModel):
    name: str
    url: str


class _Undoing(BaseModel):
    token: str


def editing_routes(desk: Desk) -> list[Route]:
    undoable: dict[str, edits.Undo] = {}

    def decide(decision: _Decision) -> dict[str, str]:
        card, token = desk.card(decision.id, decision.wording), uuid4().hex
        done, changes = _changes(card, decision)
        undoable[token] = edits.decide(desk.path, card.faq.url, card.entry, **changes)
        return {
            "token": token,
            "said": f"{done}: {decision.question or plain(card.entry.question)}",
        }

    def discard(wanted: _Discarding) -> dict[str, str]:
        for stale, edit in desk.stale():
            if (stale.edit, stale.url) == (wanted.name, wanted.url):
                undoable[token := uuid4().hex] = edits.discard(desk.path, edit)
                return {"token": token}
        raise AutoFaqError("This edit is no longer stale; reload the page.")

    def undo(undoing: _Undoing) -> None:
        if undoing.token not in undoable:
            raise AutoFaqError("Undo ends where autofaq review was restarted; use Reset.")
        edits.undo(desk.path, undoable[undoing.token])

    shell = {
        "faqs": [f for f in desk.faqs if f.entries],
        "shows": get_args(Show),
        "path": desk.path,
    }
    return [
        page("/", "review.html", lambda: shell),
        page("/stale", "stale.html", lambda: {"found": desk.stale(), "path": desk.path}),
        call("/entry", _Wanted, lambda wanted: _view(desk, wanted)),
        call("/decide", _Decision, decide),
        call("/discard", _Discarding, discard),
        call("/undo", _Undoing, undo),
    ]


def _view(desk: Desk, wanted: _Wanted) -> dict[str, object]:
    cards = desk.cards(wanted.article)
    card = move(cards, wanted.at, wanted.step, wanted.show)
    html = render(
        "entry.html",
        card=card,
        passage=card and desk.passage(card),
        counts=Counter(card.status for card in cards),
        stale=desk.stale_count(),
        show=wanted.show,
        typed=edits.typed,
        typed_answer=edits.typed_answer,
    )
    return {"entry": card and {"id": card.id, "wording": card.wording}, "html": html}


def _changes(card: Card, decision: _Decision) -> tuple[str, dict[str, Any]]:
    """A word for what is done, and the arguments of `edits.decide` that do it."""
    match decision.action:
        case "approve":
            return "Approved", {"status": "approved"}
        case "hide":
            return "Hidden", {"status": "hidden"}
        case "pin":
            return "Unpinned" if card.entry.pinned else "Pinned", {"pin": not card.entry.pinned}
        case "reword":
            changes = {"status": "approved", "answer": decision.answer.strip() or None}
            if (question := " ".join(decision.question.split())) != edits.typed(
                card.entry.question
            ):
                changes["question"] = question
            return "Reworded", changes
        case "reset":
            return "Reset", {"status": None, "pin": False, "question": None, "answer": None}
