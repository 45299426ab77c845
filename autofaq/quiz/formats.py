"""Quizzes as files for other programs: Moodle's GIFT, Anki's text import, and JSON Lines."""

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from autofaq.quiz.item import TRUE, Item, Quiz
from autofaq.render import html
from autofaq.render.layout import href, is_linkable
from autofaq_crawler.markup import plain

# GIFT has no escape for these in a typed answer: a matching pair, a weight, a format, a
# placeholder of Moodle's parser, and a wildcard.
_NOT_TYPABLE = re.compile(r"->|^[%\[]|&&|\*")


def gift(quizzes: Sequence[Quiz]) -> str:
    return "".join(f"{block}\n\n" for quiz in quizzes for block in _gift_blocks(quiz))


def anki(quizzes: Sequence[Quiz]) -> str:
    """Notes have ids, so importing a newer file updates them and keeps what was learnt."""
    header = "separator:Tab", "html:true", "notetype:Basic", "guid column:1", "deck column:2"
    text = io.StringIO()
    text.writelines(f"#{line}\n" for line in (*header, "tags column:5"))
    rows = csv.writer(text, delimiter="\t", lineterminator="\n")
    for quiz in quizzes:
        for item in quiz.items:
            front = _question(quiz, item)
            if item.kind == "truefalse":
                front += "<p>True or false?</p>"
            # Anki reads [sound:...], [latex] and \( in a field as commands.
            sides = (
                s.replace("[", "&#91;").replace("\\", "&#92;") for s in (front, _feedback(item))
            )
            rows.writerow([item.id, f"AutoFAQ::{_label(quiz)}", *map(_line, sides), item.kind])
    return text.getvalue()


def jsonl(quizzes: Sequence[Quiz]) -> str:
    lines = []
    for quiz in quizzes:
        for item in (*quiz.items, *quiz.unsettled):
            fields = {
                name: plain(value) if isinstance(value, str) else [*map(plain, value)]
                for name, value in asdict(item).items()
            }
            lines.append(json.dumps({"title": quiz.title, "url": quiz.url} | fields) + "\n")
    return "".join(lines)


def _gift_blocks(quiz: Quiz) -> Iterator[str]:
    yield f"$CATEGORY: {_label(quiz)}"
    for number, item in enumerate(quiz.items, 1):
        if item.kind == "truefalse":
            answers = ["TRUE" if item.answer == TRUE else "FALSE"]
        else:  # With no answer it is an essay question, which the teacher marks.
            answers = [f"={_escaped(a)}" for a in item.accepted if not _NOT_TYPABLE.search(a)]
        body = "\n".join([*answers, f"####{_escaped(_feedback(item))}"])
        yield f"::{_label(quiz)} {number}::[html]{_escaped(_question(quiz, item))}{{\n{body}\n}}"


def _question(quiz: Quiz, item: Item) -> str:
    """With its title, since question banks and decks get shuffled together."""
    return f"<p><em>{html.inline(quiz.title)}</em></p><p>{html.inline(item.prompt)}</p>"


def _feedback(item: Item) -> str:
    link = f' <a href="{html.attribute(href(item.link))}">Source</a>' * is_linkable(item.link)
    return f"<p><b>{html.inline(item.answer)}</b></p><p>{html.inline(item.evidence)}{link}</p>"


def _label(quiz: Quiz) -> str:
    """The title without what nests a category or a deck, or would need escaping."""
    return " ".join(re.findall(r"[\w'’(),.—–-]+", quiz.title)) or "Quiz"


def _escaped(text: str) -> str:
    return re.sub(r"[~=#{}:\\]", r"\\\g<0>", _line(text))


def _line(text: str) -> str:
    return " ".join(text.split())
