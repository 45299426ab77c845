"""The stretches of source text that the second pass shows beside entries."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher

from autofaq_crawler.markup import plain
from eval.builds import Entry, reread, sections_of

WORDS_BEFORE, WORDS_AFTER = 250, 100
# An answer that is no quotation could rest on any part of its section, so more is shown.
OPENING_WORDS = 700
# Overlapping stretches are joined only up to this, to keep an entry near its source.
MOST_WORDS = 1500
# Shorter runs of shared words come about by chance.
RUN_WORDS = 4


@dataclass
class Excerpt:
    """The words `start:stop` of a section's text, and the entries to be read beside them."""

    title: str
    heading: str
    text: str
    start: int
    stop: int
    entries: list[Entry]

    def shown(self) -> str:
        words = re.findall(r"\S+\s*", self.text)
        before, after = "[…] " * (self.start > 0), " […]" * (self.stop < len(words))
        return before + "".join(words[self.start : self.stop]).rstrip() + after


def excerpts(entries: Iterable[Entry]) -> list[Excerpt]:
    by_section: dict[tuple[str, str, str], list[Entry]] = defaultdict(list)
    for entry in entries:
        sections = sections_of(entry, reread(entry.url))
        text = "\n\n".join(block.plain() for section in sections for block in section.blocks)
        by_section[entry.title, plain(sections[0].term) or entry.section, text].append(entry)

    found: list[Excerpt] = []
    for (title, heading, text), group in by_section.items():
        last = None
        placed = [(window(text, entry.answer), entry) for entry in group]
        for (start, stop), entry in sorted(placed, key=lambda pair: pair[0]):
            if last and start <= last.stop and stop - last.start <= MOST_WORDS:
                last.stop = max(last.stop, stop)
                last.entries.append(entry)
            else:
                found.append(last := Excerpt(title, heading, text, start, stop, [entry]))
    return found


def window(text: str, answer: str) -> tuple[int, int]:
    """Which words of `text` to show. A quotation may have had its opening reworded."""
    quoted = answer.split()
    matcher = SequenceMatcher(None, text.split(), quoted, autojunk=False)
    runs = [run for run in matcher.get_matching_blocks() if run.size >= RUN_WORDS]
    if sum(run.size for run in runs) <= len(quoted) / 2:
        return 0, OPENING_WORDS
    return max(0, runs[0].a - WORDS_BEFORE), runs[-1].a + runs[-1].size + WORDS_AFTER
