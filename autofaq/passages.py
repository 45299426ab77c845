"""An article as paragraphs of sentences, and the runs of sentences that can be answers."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from autofaq import sentences
from autofaq.faq import Entry, Piece
from autofaq_crawler.article import Article, Block, Section
from autofaq_crawler.markup import MATH_CLOSE, runs

# Documentation and news put a point in several tiny paragraphs; these are read with the next.
SHORT_PARAGRAPH_WORDS = 35
# A longer paragraph is read in pieces, each of which fits the summariser.
MAX_SENTENCES = 12
# Models see this much of a listing: enough to know what it shows.
LISTING_WORDS = 14

_FINISHED = re.compile(rf"""[.?!]["'”’)\]{MATH_CLOSE}]*$""")
_ANNOUNCES = re.compile(r"\b(?:as follows|the following(?: [\w-]+){0,2}|listed below)\.$")
# A list after such a sentence belongs to it, and its items might mislead without it.
_FRAMES = re.compile(
    r"\b(?:following|follows|below|these|two|three|four|five|six|seven|several|some|many"
    r"|not|no|never|avoid|false|wrong|myths?|mistakes|misconceptions)\b",
    re.IGNORECASE,
)
_EXAMPLE = re.compile(
    r"For (?:example|instance)\b|E\.g\.|(?:An e|E)xamples?\b|(?:Typical u|Sample u|U)sage\b"
    r"|Here(?: is|['’]s) (?:how|an? (?:\w+ )?example)|To do (?:so|this|that)\b|Like (?:so|this)\b"
)


@dataclass(frozen=True)
class Sentence:
    """One sentence. Blocks after the first are the list, code, formula or quotation that it
    introduces, and its own remainder after them."""

    blocks: tuple[Block, ...]
    opens_paragraph: bool = False

    @cached_property
    def text(self) -> str:
        """The sentence as the models read it."""
        return " ".join(_readable(block) for block in self.blocks)

    @cached_property
    def words(self) -> int:
        """Its length for a reader, who skims code."""
        return sum(len(b.text.split()) // (4 if b.kind == "code" else 1) for b in self.blocks)

    @property
    def has_code(self) -> bool:
        return any(block.kind == "code" for block in self.blocks)

    @property
    def is_an_example(self) -> bool:
        """Whether its listing shows what the sentence before it says."""
        return self.has_code and bool(_EXAMPLE.match(self.text))

    def reworded(self, text: str) -> Sentence:
        """The sentence with `text` in place of its first block."""
        return replace(self, blocks=(Block("paragraph", text), *self.blocks[1:]))

    @property
    def finished(self) -> bool:
        """Whether an answer can end here, with nothing announced and still to come."""
        last = self.blocks[-1]
        if last.kind in ("paragraph", "quote"):
            return bool(_FINISHED.search(last.text)) and not _ANNOUNCES.search(last.text)
        return last.kind in ("code", "formula") or not last.text.endswith(":")


@dataclass(frozen=True, eq=False)
class Paragraph:
    title: str
    section: Section
    sentences: tuple[Sentence, ...]
    opens_section: bool
    part: int = 0  # Which main section it is in, counted from the lead.
    part_heading: str = ""
    position: int = 0  # How many of the article's sentences come before it.

    @property
    def heading(self) -> str:
        return readable(self.section.heading)

    @property
    def key(self) -> str:
        return Passage(self, 0, len(self.sentences)).key


@dataclass(frozen=True)
class Passage:
    """The sentences `start:stop` of a paragraph. `opening` is the first of them as it is
    published, if that differs from the source."""

    paragraph: Paragraph
    start: int
    stop: int
    opening: Sentence | None = None

    @property
    def sentences(self) -> tuple[Sentence, ...]:
        first, *rest = self.paragraph.sentences[self.start : self.stop]
        return (self.opening or first, *rest)

    @property
    def positions(self) -> range:
        """Which of the article's sentences it holds."""
        return range(self.paragraph.position + self.start, self.paragraph.position + self.stop)

    @property
    def part(self) -> int:
        return self.paragraph.part

    @property
    def term(self) -> str:
        """The API signature or glossary term that the answer needs before it, if any."""
        return self.paragraph.section.term

    @cached_property
    def text(self) -> str:
        """The passage as the models read it."""
        body = " ".join(sentence.text for sentence in self.sentences)
        return f"{self.paragraph.heading}: {body}" if self.term else body

    @property
    def words(self) -> int:
        return sum(sentence.words for sentence in self.sentences)

    @property
    def key(self) -> str:
        return text_key(replace(self, opening=None).text)

    def entry(self, question: str, score: float, key_sentence: int = 0) -> Entry:
        section = self.paragraph.section
        pieces = [Piece(Block("paragraph", self.term))] if self.term else []
        for n, sentence in enumerate(self.sentences):
            first, *rest = sentence.blocks
            joins = n > 0 and not sentence.opens_paragraph and pieces[-1].block.kind == "paragraph"
            pieces += [Piece(first, joins, key=n == key_sentence), *map(Piece, rest)]
        place = self.positions.start, self.paragraph.part_heading
        return Entry(
            self.key, question, tuple(pieces), section.heading, section.anchor, score, *place
        )


def text_key(text: str) -> str:
    """A hash of the letters and digits of `text`, the same for any copy of it."""
    return letters_key(letters(text))


def letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())


def letters_key(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def readable(text: str) -> str:
    """Fenced text for a model, whose vocabulary has no use for TeX's punctuation."""
    return "".join(
        " ".join(re.sub(r"\\(?:math|text)\w*|[\\{}]", " ", run).split()) if kind == "math" else run
        for kind, run in runs(text)
    )


def paragraphs(article: Article) -> list[Paragraph]:
    found: list[Paragraph] = []
    seen: set[tuple[str, str]] = set()
    part, heading, position = 0, "", 0
    for section in article.sections:
        # A section that was interrupted comes again under the same heading and anchor.
        new = (section.heading, section.anchor) not in seen
        seen.add((section.heading, section.anchor))
        if new and section.level == 2 and not section.term:
            part, heading = part + 1, section.heading
        for n, group in enumerate(_groups(_sentences(section.blocks))):
            place = new and n == 0, part, heading, position
            found.append(Paragraph(article.title, section, tuple(group), *place))
            position += len(group)
    return found


def _sentences(blocks: Sequence[Block]) -> list[Sentence | None]:
    """The sentences of a section, with None where something between them is left out."""
    found: list[Sentence | None] = []
    for block in blocks:
        last = found[-1] if found else None
        if block.kind == "paragraph":
            parts = [Block("paragraph", text) for text in sentences.split(block.text)]
            resumes = last and len(last.blocks) > 1 and block.text[:1].islower()
            if last and resumes:
                found[-1] = replace(last, blocks=(*last.blocks, parts.pop(0)))
            found += [Sentence((part,), n == 0 and not resumes) for n, part in enumerate(parts)]
        elif last and _introduces(last, block):
            found[-1] = replace(last, blocks=(*last.blocks, block))
        else:
            found.append(None)
            # Some pages say most of what they have to say in the items of a list.
            for item in block.text.split("\n") if block.kind in ("bullets", "numbers") else ():
                found += [*_sentences([Block("paragraph", item)]), None]
    return found


def _introduces(sentence: Sentence, block: Block) -> bool:
    last = sentence.blocks[-1]
    if not sentence.finished:
        return True
    if last.kind != "paragraph":
        # Steps go on after the listing that one of them introduced.
        return any(block.kind == earlier.kind for earlier in sentence.blocks[1:])
    return block.kind in ("code", "formula") or bool(_FRAMES.search(last.text))


def _groups(found: Sequence[Sentence | None]) -> Iterator[list[Sentence]]:
    group: list[Sentence] = []
    words = 0
    for sentence in [*found, None]:
        ends = not sentence or (sentence.opens_paragraph and words >= SHORT_PARAGRAPH_WORDS)
        if group and sentence and sentence.is_an_example and not group[-1].has_code:
            ends = False
        if group and (ends or len(group) == MAX_SENTENCES):
            yield group
            group, words = [], 0
        if sentence:
            group.append(sentence)
            words += sentence.words


def _readable(block: Block) -> str:
    match block.kind:
        case "code":
            return f"[code: {' '.join(block.text.split()[:LISTING_WORDS])[:120]}]"
        case "formula":
            return "[formula]"
        case "bullets" | "numbers":
            return " ".join(f"- {item}" for item in readable(block.text).split("\n"))
        case _:
            return readable(block.text)
