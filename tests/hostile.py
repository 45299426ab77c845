"""Seeded text made of what Markdown, HTML, YAML, templates and the generators take for syntax."""

from random import Random

from hypothesis import strategies as st

from autofaq.faq import Entry, Faq, Piece
from autofaq_crawler.article import Block
from autofaq_crawler.markup import clean, code, math

TRAPS = [
    *("<script>alert(1)</script>", "</title>", "</script>", "<img src=x onerror=alert(1)>"),
    *("<!--", "-->", "<!--more-->", "&amp;", "&#60;", "&#92;", "&copy", "</code></pre>", "<b>"),
    *("[a](javascript:b)", "![a](b)", "<javascript:a>", "[a]: b", "[^1]", "[TOC]", "*[a]: b"),
    *("https://a.example/b", "www.a.example", "a@b.example", ":smile:", ":+1:", "[x] ", "[ ] "),
    *("{{ 7 }}", "{% raw %}", "{% endraw %}", "{% include a %}", "{#", "{#id}", "{: .a}", "{:toc}"),
    *("{{< a >}}", "{{% a %}}", "{{<", "{{</* a */>}}", "HAHAHUGOSHORTCODE", "HUGOMORE42"),
    *("{1+1}", "import a from 'b'", "export const a = 1", "<A />", ":::note a", "::a", ":a[b]"),
    *("\n```mdx-code-block\n<script>alert(1)</script>\n```\n", "\n// highlight-next-line\n"),
    *("{ref}", "```{include} a", "(a)=", "% ", "+++", "{::nomarkdown}", "{::comment}", "^"),
    *('\n--8<-- "mkdocs.yml"\n', "!!! note", "??? a", "==a==", "++a++", "{--a--}", "#!py a"),
    *("$5", "$$", "$a$", r"\(a\)", r"\[", "\\\\", "```", "~~~", "**", "__", "--flag", "<<", "(c)"),
    *("1. ", "2) ", "a. ", "- ", "---", "===", "# ", ": ", "> ", "    ", "\t", "| a |", "key: a"),
    *("a", "7", "é", "😀", "\u2028", "\x85", "\xa0"),
    *"\\`*_[]()<>#+-=!|~{}\"'.:$%@& \n",
]
TEX = [r"\text{%s}", r"\href{javascript:a}{%s}", r"\hspace{%s}", r"\mine{%s}", "%s", "x_{%s}"]


def texts(traps: list[str]) -> st.SearchStrategy[str]:
    characters = st.characters(exclude_categories=["Cs", "Cc", "Cn"])
    parts = st.lists(st.sampled_from(traps) | characters, min_size=1, max_size=6)
    return parts.map("".join).map(clean).filter(str.strip)


def with_code(text: st.SearchStrategy[str]) -> st.SearchStrategy[str]:
    return st.lists(text | text.map(code), min_size=1, max_size=3).map("".join)


def words(random: Random) -> str:
    while not (text := "".join(random.choices(TRAPS, k=random.randint(1, 4)))).strip():
        pass
    return text


def prose(random: Random) -> str:
    return "".join(
        random.choice([str, str, code])(words(random)) for _ in range(random.randint(1, 3))
    )


def entry(number: int, text: str, key: str, listing: str) -> Entry:
    answer = (
        Piece(Block("paragraph", text)),
        Piece(Block("paragraph", key), joins=True, key=True),
        Piece(Block("bullets", text.replace("\n", " "))),
        Piece(Block("code", listing)),
        Piece(Block("quote", text)),
        Piece(Block("paragraph", text)),
    )
    return Entry(f"e{number}", text, answer, key, listing, 1.0)


def hostile_faqs(seed: int = 0) -> list[Faq]:
    """Every trap alone, in prose and in code, then mixtures of them."""
    random = Random(seed)
    alone = [trap for trap in TRAPS if trap.strip()]
    cases = [(trap, code(trap), trap) for trap in alone] + [(code(t), t, t) for t in alone]
    cases += [(prose(random), prose(random), words(random)) for _ in range(200)]
    entries = [entry(number, *case) for number, case in enumerate(cases)]
    titles = ["".join(alone[start::8]) for start in range(8)]
    return [
        Faq(f"https://example.org/{n}-a/?b&copy;={words(random)}", title, tuple(entries[n::8]))
        for n, title in enumerate(titles)
    ]


def hostile_formulas(seed: int = 0) -> Faq:
    random = Random(seed)
    entries = []
    for number, text in enumerate([*TRAPS, *(words(random) for _ in range(50))]):
        tex = random.choice(TEX) % text
        answer = (Piece(Block("paragraph", f"{math(tex)} is so.")), Piece(Block("formula", tex)))
        entries.append(Entry(f"e{number}", f"Why {math(tex)}?", answer, math(tex), "", 1.0))
    return Faq("javascript:alert(1)", "Formulas", tuple(entries))
