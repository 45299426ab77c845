"""Finding the questions in what a model that was not trained for this job replies."""

import re

from autofaq.passages import text_key

# Some chat templates open the block themselves, and a reply that is cut off never closes it.
_THINKING = re.compile(r"\A.*</think(?:ing)?>|<think(?:ing)?>.*", re.DOTALL | re.IGNORECASE)
_BOLD = re.compile(r"\*\*(\S.*?)\*\*")
_ANSWER = re.compile(r"\W*(?:a|answer) ?\d*:", re.IGNORECASE)
# Bullets, numbers, labels, and preambles that end in a colon.
_LEAD = re.compile(
    r"""(?: [\s>#•*-] | \(?\d+[.):](?!\d) | (?:q|question|faq)\ ?\d*[:.)]
          | (?:sure|certainly|here)\b[^:?]*: | [^:?]*\bquestions?:
        )*""",
    re.IGNORECASE | re.VERBOSE,
)
# The "?" must end a word: in `a?.b` or a URL it ends nothing.
_QUESTION = re.compile(r"""(.+?\?)(["'”’*_]*)(?=[\s,\]]|$)""")
_SMALL_TALK = re.compile(
    r"(?:would you like|do you want|shall I|can I help|is there anything)\b", re.IGNORECASE
)


def without_thinking(reply: str) -> str:
    return _THINKING.sub("", reply).strip()


def questions_in(reply: str) -> list[str]:
    """The first question of each line, without what surrounds it, and without repeats."""
    found: dict[str, str] = {}
    for line in _BOLD.sub(r"\1", without_thinking(reply)).splitlines():
        match = _QUESTION.match(_LEAD.sub("", line, count=1))
        if not match or _ANSWER.match(line):
            continue
        question = match[1].lstrip("[\"'“‘*_") if match[2] else match[1]
        if len(question.split()) > 1 and not _SMALL_TALK.match(question):
            found.setdefault(text_key(question), question)
    return list(found.values())
