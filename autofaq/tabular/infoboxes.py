"""Questions about the fields of an infobox, for the labels whose meaning is known."""

import re
from collections.abc import Iterator

from autofaq.subject import subject_name
from autofaq_crawler.article import Block, Table
from autofaq_crawler.markup import plain

_YEAR = r"\b\d{3,4}\b"
_MOST_LINES = 6
# The label, the question, and what the value must hold. The likeliest to be asked come first.
_FIELDS = (
    ("born", "When was {} born?", _YEAR),
    ("died", "When did {} die?", _YEAR),
    ("capital(?: and largest city)?", "What is the capital of {}?", ""),
    ("founded", "When was {} founded?", _YEAR),
    ("established", "When was {} established?", _YEAR),
    ("founder", "Who founded {}?", ""),
    ("headquarter", "Where is {} headquartered?", ""),
    ("designed by", "Who designed {}?", ""),
    ("directed by", "Who directed {}?", ""),
    ("author|written by", "Who wrote {}?", ""),
    ("first appeared", "When did {} first appear?", _YEAR),
    ("initial release", "When was {} first released?", _YEAR),
    ("release date", "When was {} released?", _YEAR),
    ("publication date", "When was {} published?", _YEAR),
    ("developer|developed by", "Who develops {}?", ""),
    ("official language", "Which languages are official in {}?", ""),
    ("currency", "What is the currency of {}?", ""),
    ("largest city", "What is the largest city in {}?", ""),
    ("licen[cs]e", "How is {} licensed?", ""),
    ("alma mater|education", "Where did {} study?", "University|College|School|Institute"),
    ("filename extension", "Which filename extensions does {} use?", ""),
    ("number of employee", "How many employees does {} have?", r"\d"),
    ("running time", "How long is {}?", r"\d"),
    ("calling code", "What is the calling code of {}?", r"\d"),
)


def field_questions(title: str, box: Table) -> Iterator[tuple[str, list[Block]]]:
    """Each question, with its answer."""
    for pattern, question, needs in _FIELDS:
        label = re.compile(rf"(?:{pattern})(?:s|\(s\))?", re.IGNORECASE)
        rows = [row for row in box.rows if label.fullmatch(plain(row[0]))]
        if len(rows) != 1:
            continue
        name, *lines = rows[0]
        if len(lines) <= _MOST_LINES and re.search(needs, " ".join(lines)):
            text = f"{name}: {'; '.join(line.rstrip(',;') for line in lines)}"
            yield question.format(subject_name(title)), [Block("paragraph", text)]
