"""A question writer that asks a chat model, one passage at a time."""

import logging
from collections.abc import Sequence

from autofaq.models.chat import Chat, MalformedReply
from autofaq.models.replies import questions_in
from autofaq.models.writer import Draft
from autofaq.passages import Passage

log = logging.getLogger(__name__)

# Room for a few questions and a little thinking, but not for a small model that loops.
MAX_TOKENS = 512
_PROMPT = """\
Here is a passage from the article "{title}"{section}:

{text}

Write {count} short FAQ questions that this passage answers, best first, one on each line. \
Each must ask one thing, name its subject, and make sense to someone who has not seen the passage. \
Write only the questions."""


class ChatWriter:
    def __init__(self, chat: Chat) -> None:
        self._chat = chat

    def ask(self, passages: Sequence[Passage], count: int) -> list[list[Draft]]:
        drafts, faults = [], []
        for passage in passages:
            try:
                reply = self._chat.reply(_prompt(passage, count), MAX_TOKENS)
            except MalformedReply as fault:
                reply = ""
                faults.append(fault)
            drafts.append([Draft(question) for question in questions_in(reply)[:count]])
        if faults and not any(drafts):
            raise faults[0]
        if faults:
            log.warning("%s Passages left out: %d of %d.", faults[0], len(faults), len(passages))
        return drafts


def _prompt(passage: Passage, count: int) -> str:
    title, heading = passage.paragraph.title, passage.paragraph.heading
    section = f', section "{heading}"' if heading else ""
    return _PROMPT.format(title=title, section=section, text=passage.text, count=count)
