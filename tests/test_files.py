from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autofaq_crawler.article import Article, Block
from autofaq_crawler.errors import NotAnArticle, SourceError, Unread
from autofaq_crawler.files import read_paths
from autofaq_crawler.markdown import extract_markdown
from autofaq_crawler.marks import MANIFEST, NOTICE_TITLE
from autofaq_crawler.markup import math
from autofaq_crawler.text import extract_text
from autofaq_crawler.visits import Unchanged
from tests.crawling import pages

PROSE = "The tide rises twice a day because of the Moon."
MARKDOWN = """\
---
title: "Tides: a guide"
---

The sea rises by $h_1$ metres, and a chart costs $5 or $10 at the café.[^1]

## Why *now*?

!!! note "Careful"
    The Moon is <b>not</b> alone.

```python
tide()
```

$$
h = 1
$$

## Why now

| a | b |
|---|---|
| 1 | 2 |

### Kinds {#sorts}

- spring
- neap

[^1]: A footnote.
"""
TEXT = """\
Tides
=====

The sea rises twice a day, and the best-
known cause of it is the Moon’s pull.

1. Kinds of tide

There are two:
- spring tides, which
  are large
- neap tides

Run this:

    tide --port Brest
"""


def write(root: Path, *names: str) -> None:
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(PROSE)


def urls(paths: list[Path], source_url: str | None = None) -> list[str]:
    return [page.url for page in pages(read_paths(paths, source_url))]


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_markdown(tmp_path: Path, encoding: str, newline: str) -> None:
    (tmp_path / "a.md").write_text(MARKDOWN, encoding, newline=newline)
    [article] = pages(read_paths([tmp_path]))
    assert isinstance(article, Article)
    assert article.title == "Tides: a guide"
    assert [(s.anchor, s.level, *(b.text for b in s.blocks)) for s in article.sections] == [
        ("", 1, f"The sea rises by {math('h_1')} metres, and a chart costs $5 or $10 at the café."),
        ("why-now", 2, "The Moon is not alone.", "tide()", "h = 1"),
        ("why-now-1", 2),
        ("sorts", 3, "spring\nneap"),
    ]


def test_markdown_title_comes_from_the_heading_or_the_name() -> None:
    assert extract_markdown(f"# Tides\n\n{PROSE}", "a.md").plain() == f"Tides\n\n{PROSE}"
    assert extract_markdown(PROSE, "sea/high-water.md").title == "high water"


def test_deep_markdown_is_refused_and_not_cut_short() -> None:
    with pytest.raises(NotAnArticle, match="nested"):
        extract_markdown(f"{PROSE}\n\n{'>' * 300} The end.", "u")


def test_text() -> None:
    article = extract_text(TEXT, "u")
    lead, kinds = article.sections
    assert (article.title, kinds.heading, kinds.level) == ("Tides", "Kinds of tide", 2)
    assert lead.blocks[0].text.endswith("the best-known cause of it is the Moon’s pull.")
    assert kinds.blocks == (
        Block("paragraph", "There are two:"),
        Block("bullets", "spring tides, which are large\nneap tides"),
        Block("paragraph", "Run this:"),
        Block("code", "tide --port Brest"),
    )


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([" ", "\n"]), min_size=9, max_size=9))
def test_wrapping_does_not_change_a_paragraph(gaps: list[str]) -> None:
    wrapped = "".join(word + gap for word, gap in zip(PROSE.split(), [*gaps, ""], strict=True))
    assert extract_text(wrapped, "u").sections[0].blocks == (Block("paragraph", PROSE),)


LINES = [
    "",
    "",
    "- the",
    "1. the",
    "  the",
    "    ",
    "===",
    "# ",
    "The",
    "the:",
    "$$",
    "```",
    "> $a$",
]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(LINES), max_size=15).map("\n".join))
def test_any_lines_give_blocks_with_text(lines: str) -> None:
    for extract in (extract_text, extract_markdown):
        article = extract(f"{PROSE}\n\n{lines}", "u")
        assert article.sections[0].blocks[0].text == PROSE
        assert all(block.text.strip() for section in article.sections for block in section.blocks)


def test_folders_are_read_in_order_and_each_file_once(tmp_path: Path) -> None:
    write(tmp_path, "b.txt", "a b/é.md", "index.HTML", ".git/x.md", "out/x.md", "logo.png")
    found = pages(read_paths([tmp_path, tmp_path / "b.txt"], passed_over=[tmp_path / "out"]))
    assert [page.url for page in found] == ["a%20b/%C3%A9.md", "b.txt", "index.HTML"]


def test_source_urls(tmp_path: Path) -> None:
    write(tmp_path, "a.md")
    assert urls([tmp_path], "https://example.org/docs") == ["https://example.org/docs/a.md"]
    assert urls([tmp_path / "a.md"], "https://example.org/d/") == ["https://example.org/d/a.md"]
    assert urls([tmp_path / "a.md"], "https://example.org/tides") == ["https://example.org/tides"]


def test_files_of_one_name_get_different_urls(tmp_path: Path) -> None:
    write(tmp_path, "docs/a.md", "blog/a.md")
    assert urls([tmp_path / "docs", tmp_path / "blog" / "a.md"]) == ["docs/a.md", "blog/a.md"]


def test_bad_paths_raise_before_anything_is_read(tmp_path: Path) -> None:
    write(tmp_path, "a.pdf")
    with pytest.raises(SourceError, match="does not exist"):
        read_paths([tmp_path / "gone"])
    with pytest.raises(SourceError, match="not an HTML, Markdown or text file"):
        read_paths([tmp_path / "a.pdf"])


def test_files_without_an_article_say_why(tmp_path: Path) -> None:
    (tmp_path / "a.md").write_text(f'{PROSE}\n\n[Source](a "{NOTICE_TITLE}")')
    (tmp_path / "b.txt").write_bytes(b"caf\xe9")
    (tmp_path / "c.txt").touch()
    assert pages(read_paths([tmp_path])) == [
        Unread("a.md", "the page was written by AutoFAQ", "skipped"),
        Unread("b.txt", "the file is not UTF-8 text", "failed"),
        Unread("c.txt", "the page has no prose", "skipped"),
    ]


def test_patterns_choose_among_a_folders_files(tmp_path, monkeypatch):
    def chosen(**patterns):
        return [page.url for page in pages(read_paths([Path("docs")], **patterns))]

    monkeypatch.chdir(tmp_path)
    write(tmp_path / "docs", "a.md", "b.txt", "drafts/c.md", ".github/d.md")
    for glob in ("drafts", "drafts/*", "/drafts/**", "docs/drafts/*", "./docs/drafts/", "c.md"):
        assert chosen(exclude=[glob]) == ["a.md", "b.txt"]
    assert chosen(include=["*.md", ".github"], exclude=["drafts"]) == [".github/d.md", "a.md"]


def test_files_that_a_manifest_lists_are_ours(tmp_path):
    write(tmp_path, "faq/llms.txt", "faq/pages/a.md", "faq/pages/theirs.md")
    (tmp_path / "faq" / MANIFEST).write_text('{"files": ["llms.txt", "pages/a.md"]}')
    assert urls([tmp_path]) == ["faq/pages/theirs.md"]
    assert urls([tmp_path / "faq/pages"]) == ["theirs.md"]


def test_only_changed_files_are_extracted_again(tmp_path):
    write(tmp_path, "a.md", "b.md")
    *visits, end = read_paths([tmp_path])
    (tmp_path / "b.md").write_text(PROSE.replace("Moon", "Mood"))
    a, b = pages(read_paths([tmp_path], known=[(v.page.url, v.record) for v in visits]))
    assert end.complete and a == Unchanged("a.md") and "Mood" in b.plain()


def test_a_file_that_takes_too_long_fails_alone(tmp_path, monkeypatch):
    def endless(text, url):
        while url == "a.txt":
            with suppress(Exception):
                sum(range(1000))
        return extract_text(text, url)

    write(tmp_path, "a.txt", "b.txt")
    monkeypatch.setattr("autofaq_crawler.reading.MAX_SECONDS", 0.3)
    monkeypatch.setattr("autofaq_crawler.files.extract_text", endless)
    a, b = pages(read_paths([tmp_path]))
    assert a == Unread("a.txt", "reading the page took longer than 0.3 seconds", "failed")
    assert isinstance(b, Article)


@pytest.mark.parametrize(
    ("name", "head", "is_withheld"),
    [
        ("a.html", '<META NAME="Robots" CONTENT="NoIndex, follow">', True),
        ("a.html", '\ufeff<meta name="autofaq" content="none">', True),
        ("a.html", '<meta name="googlebot" content="noindex">', False),
        ("a.html", '<!-- <meta name="robots" content="noindex"> -->', False),
        ("a.md", '<head><meta name="robots" content="noindex"></head>', True),
        ("a.md", '```\n<meta name="robots" content="noindex">\n```', False),
        ("a.md", "\ufeff---\r\ndraft: true \r\n---\r\n", True),
        ("a.md", "+++\ndraft = true\n+++", True),
        ("a.md", "---\npublished: false\n---", True),
        ("a.md", "---\nunlisted: true\n---", True),
        ("a.md", "---\nrobots: 'noindex, nofollow'\n---", True),
        ("a.md", "---\ndraft: false\npublished: November 2020\n# draft: true\n---", False),
    ],
)
def test_a_file_that_its_owner_withholds(tmp_path, name, head, is_withheld):
    (tmp_path / name).write_bytes(f"{head}\n\n<p>{PROSE}</p>".encode())
    write(tmp_path, "_drafts/b.md")
    visit, _ = read_paths([tmp_path])
    assert getattr(visit.page, "kind", "article") == ("gone" if is_withheld else "article")
