"""Finding an entry's passage again from its id alone, whatever model chose it. Loads no model."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from autofaq.passages import MAX_SENTENCES, Paragraph, Passage, letters, letters_key


def locate(text: Sequence[Paragraph], ids: Collection[str]) -> dict[str, Passage]:
    """The passages that the article still holds, by id.

    Their paragraphs are whole sections, as an edit nearby can regroup a passage's sentences.
    """
    found: dict[str, Passage] = {}
    for section in _sections(text) if ids else ():
        parts = [letters(sentence.text) for sentence in section.sentences]
        term = letters(section.heading) if section.section.term else ""
        for start in range(len(parts)):
            for stop in range(start + 1, min(start + MAX_SENTENCES, len(parts)) + 1):
                if (key := letters_key(term + "".join(parts[start:stop]))) in ids:
                    found.setdefault(key, Passage(section, start, stop))
    return found


def _sections(text: Sequence[Paragraph]) -> Iterator[Paragraph]:
    for _, group in groupby(text, key=lambda paragraph: id(paragraph.section)):
        first, *rest = group
        sentences = tuple(s for paragraph in (first, *rest) for s in paragraph.sentences)
        yield replace(first, sentences=sentences)
