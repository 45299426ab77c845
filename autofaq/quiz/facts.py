"""An article's sentences, each cut down to its main statement."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from autofaq import flaws
from autofaq.openings import without_connective
from autofaq.passages import Paragraph, Passage
from autofaq_crawler.markup import CODE_OPEN, MATH_OPEN, masked

MIN_WORDS, MAX_WORDS = 7, 38
MAX_CODE = 3
# Without headings, nothing shows where the lead ends.
MIN_LEAD, MAX_LEAD = 10, 20

_ASIDE = re.compile(r" \((?:[^()]|\([^()]*\))*\)(?=[ ,.;:]|$)")
_ANOTHER_NAME = re.compile(
    r",(?: (?:also|sometimes|often))+ (?:called|termed|known as|referred to as) [^,]{3,50},"
)
_AFTERTHOUGHT = re.compile(
    r";|—(?=(?:for example|that is|in other words|especially|a|an|the)\b[^—]*$)"
    r"|, (?:e\.g|i\.e|for example|for instance)\b"
    r"|,? and (?:it|its|they|thus|so|hence|therefore|this)\b|, and (?:is|are|was|has|can|as)\b"
    r"|, (?:although|though|while|whereas|thus|thereby|so that)\b"
)
# A supposition, an example, the author's own voice, or a tie to what came before.
_UNFIT = re.compile(
    r"""\b(?: (?<![A-Z][a-z]\ )I(?=\ [a-z]) | (?i:
        my | me | might | perhaps | arguably | reportedly | seems? | suppose | imagine | here | now
      | for\ (?:example|instance) | of\ course | also | again | latter | former | likewise | too
      | this | these | those(?!\ (?:that|who|which|in\ which)) | such(?!\ (?:as|that)) | then
      | therefore | however | similarly | thus | hence | indeed | instead(?!\ of) | above | below
      | as\ well(?!\ as) | currently | recently | a\ (?:second|third) | etc | in\ (?:turn|question)
      | said\ to | that\ (?:that|as|he|she) | appears? | such\ as.*such\ as | as\ it\ were
      | just(?!\ war) | (?:that|the\ same)\ (?:year|time|way) | nevertheless | further
    ))\b | [:!?\[\]…—<>=] | \s[–-]\s | __ | \.\.\. | [()] | \.\s*[A-Z][a-z]+\ [a-z]
      | [a-z]{2}\.\ [a-z] | % | \w_\w | \s[b-zB-HJ-Z](?![\w.’'-])""",
    re.VERBOSE,
)


@dataclass(frozen=True, eq=False)
class Fact:
    """`text` has no brackets, afterthought or full stop. `evidence` is the source's sentence."""

    passage: Passage
    text: str
    in_lead: bool

    @property
    def label(self) -> str:
        """What the entry of a reference or a glossary that it stands in is about."""
        return f"{self.passage.paragraph.section.heading}: " if self.passage.term else ""

    @property
    def opens_entry(self) -> bool:
        """The rest of an entry is about something that it does not name."""
        return bool(self.label) and self.passage.paragraph.opens_section and not self.passage.start

    @property
    def evidence(self) -> str:
        return self.label + self.passage.sentences[0].blocks[0].text


def facts(text: Sequence[Paragraph]) -> Iterator[Fact]:
    lead = min(max(next((p.position for p in text if p.part), 0), MIN_LEAD), MAX_LEAD)
    for paragraph in text:
        for n, sentence in enumerate(paragraph.sentences):
            said = without_connective(sentence).blocks[0].text
            if said.rstrip('”’"').endswith(".") and len(said) < 20 * MAX_WORDS:
                main = _main_statement(said)
                yield Fact(Passage(paragraph, n, n + 1), main, paragraph.position + n < lead)


def is_plain(text: str, passage: Passage) -> bool:
    """Whether `text`, from `passage`, is a short and whole statement with nothing to look up."""
    prose, sentence = masked(text), passage.sentences[0].reworded(f"{text}.")
    return (
        MIN_WORDS <= len(prose.split()) <= MAX_WORDS
        and prose.count("“") == prose.count("”")
        and prose.count('"') % 2 == 0
        and prose.count("‘") <= prose.count("’")
        and MATH_OPEN not in text
        and text.count(CODE_OPEN) <= MAX_CODE
        and not _UNFIT.search(prose)
        and flaws.is_usable(sentence)
        and flaws.can_open(sentence)
    )


def _main_statement(text: str) -> str:
    for pattern in (_ASIDE, _ANOTHER_NAME):
        for found in reversed(list(pattern.finditer(masked(text)))):
            text = text[: found.start()] + text[found.end() :]
    rest = _AFTERTHOUGHT.search(masked(text))
    return re.sub(r'\.([”’"]?)$', r"\1", text[: rest.start()] if rest else text)
