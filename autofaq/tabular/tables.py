"""Questions about a table's rows, by templates. The answer is the row's own words."""

import re
from collections import Counter
from collections.abc import Sequence

from autofaq.faq import Entry, Faq, Piece
from autofaq.passages import letters_key
from autofaq.tabular.infoboxes import field_questions
from autofaq.words import holds
from autofaq_crawler.article import Article, Block, Table
from autofaq_crawler.markup import FENCED, code, masked, plain

PER_TABLE, PER_ARTICLE = 2, 5
# No model has judged these entries, so they count as just good enough.
SCORE = 0.5

_DESCRIBES = re.compile(
    "description|meaning|explanation|purpose|effect|usage|action(?: taken)?|definition|contents"
)
# How to ask about a row, by the noun for what the rows are.
_ASKING = {
    "What does {} do{}?": "option setting command function method operator modifier shortcut"
    " handler filter hook",
    "What does {} mean{}?": "code directive sequence escape conversion character pattern specifier"
    " constant status state level symbol term event error mode flag",
    "What does {} hold{}?": "field column variable attribute file",
    "What is {} for{}?": "parameter argument property key header class view interface plugin role"
    " permission type category plan",
}
_TEMPLATES = {noun: template for template, nouns in _ASKING.items() for noun in nouns.split()}
_MEASURE = re.compile(
    r"(?:(?:default|numeric|maximum|minimum|storage|monthly|annual|yearly) )?"
    r"(?:(?<= )value|size|range|price|cost|fee|limit|length|weight|duration|capacity|population)"
)
_NOTE = re.compile(r"notes?|remarks?|comments?|")
_LEANS = re.compile(
    r"\b(?:see|next|above|below|same|ditto|likewise|similar(?:ly)?|previous|following|preceding|table"
    r" \d|section|deprecated|obsolete|unused|reserved|also|these)\b|^\(|\(\d\)|: \w+$|^Like\b",
    re.IGNORECASE,
)
_IDENTIFIER = re.compile(r"[\w.]*(?:[^\W_][_.]\w|[a-z][A-Z])[\w.]*(?:\(\))?|--\w[\w-]+|\w+\(\)")
_FEWEST_WORDS, _MOST_WORDS = 7, 90


def table_entries(article: Article, faq: Faq) -> list[Entry]:
    """A few of the rows and fields, leaving out what the entries of `faq` ask about."""
    prose = " ".join(block.text for section in article.sections for block in section.blocks)
    keys = Counter(row[0] for table in article.tables for row in table.rows)
    found: list[Entry] = []
    for table in article.tables:
        if not table.columns:
            found += [_entry(table, *field) for field in field_questions(article.title, table)]
            continue
        rows = [row for row in table.rows if keys[row[0]] == 1 and _is_name(row[0])]
        asked = [(row, entry) for row in rows if (entry := _row_entry(table, row))]
        # What the prose speaks of matters most, and then what takes longest to explain.
        asked.sort(key=lambda pair: (pair[0][0] not in prose, -len(pair[1].answer[0].block.text)))
        new = (e for row, e in asked if not any(holds(x.question, row[0]) for x in faq.entries))
        found += list(new)[:PER_TABLE]
    return found[:PER_ARTICLE]


def _row_entry(table: Table, row: Sequence[str]) -> Entry | None:
    cells = {plain(name).lower(): cell for name, cell in zip(table.columns, row, strict=True)}
    first, *names = cells
    # A note may take back what the other cells say, and its text is elsewhere.
    if len(cells) < len(row) or any(cells[name] for name in names if _NOTE.fullmatch(name)):
        return None
    key = code(row[0]) if _IDENTIFIER.fullmatch(row[0]) else row[0]
    lines = {
        name: f"{column}: {cells[name]}"
        for name, column in zip(names, table.columns[1:], strict=True)
        if cells[name] and not _LEANS.search(masked(f"{cells[name]} {name}"))
    }
    described = [name for name in lines if _DESCRIBES.fullmatch(name)]
    measured = [
        name for name in lines if _MEASURE.fullmatch(name) and re.search(r"\d", cells[name])
    ]
    noun, where = _kind(first, key, table.heading)
    named = (
        f"the {_quoted(key)} {noun}" if noun and plain(key) not in noun.split() else _quoted(key)
    )
    if where is None:
        return None
    if described and _FEWEST_WORDS <= len(masked(cells[described[0]]).split()) <= _MOST_WORDS:
        template = _TEMPLATES.get(noun.rpartition(" ")[2], "What is {}{}?")
        del lines[described[0]]
        question, answer = template.format(named, where), f"{key}: {cells[described[0]]}"
    elif measured:
        question = f"What is the {measured[0]} of {named}{where}?"
        answer = lines.pop(measured[0])
    else:
        return None
    rest = [Block("bullets", "\n".join(lines.values()))] if lines else []
    return _entry(table, question, [Block("paragraph", answer), *rest])


def _kind(column: str, key: str, heading: str) -> tuple[str, str | None]:
    """The noun for a row, and the words that say where it belongs, or None if nothing can."""
    noun = _noun(column.removesuffix(" name"))
    if FENCED.fullmatch(heading):
        return noun, f" in {heading}" if noun else None
    # "Error Handlers" says more of its rows than the column "Value" does.
    fuller = _noun(heading) if heading.endswith("s") else ""
    if fuller and fuller.endswith(noun.rpartition(" ")[2]):
        return max(fuller, noun, key=len), ""
    return noun, "" if noun and (not heading or _IDENTIFIER.fullmatch(plain(key))) else None


def _noun(name: str) -> str:
    """`name` in the singular, if it is a short one for things that we know how to ask about."""
    words = [word.lower() if word.istitle() else word for word in plain(name).split()]
    if not re.fullmatch(r"(?:[A-Za-z-]{3,} ){0,2}[A-Za-z]+", " ".join(words)):
        return ""
    if re.search(
        r"\b(?:the|and|for|other|common|available|standard|supported|\w+ing) ", name.lower()
    ):
        return ""
    forms = (words[-1], words[-1][:-1], words[-1][:-2], f"{words[-1][:-3]}y")
    known = (form for form in forms[: 4 if words[-1][-1] == "s" else 1] if form in _TEMPLATES)
    return next((" ".join([*words[:-1], form]) for form in known), "")


def _is_name(key: str) -> bool:
    """One name, and not a list of them, a number, a signature or a phrase."""
    text = plain(key)
    return bool(re.fullmatch(r"[^\s,]+(?: [A-Za-z]+)?", text)) and not text[0].isdigit()


def _quoted(key: str) -> str:
    return key if FENCED.fullmatch(key) or key[0] in "“\"'‘" else f"“{key}”"


def _entry(table: Table, question: str, answer: Sequence[Block]) -> Entry:
    """Its id names the row and not its value, so that what is hidden stays so when that changes."""
    id, pieces = letters_key(question), tuple(map(Piece, answer))
    return Entry(id, question, pieces, table.heading, table.anchor, SCORE, kind="table")
