"""A page's own TeX macros are expanded."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autofaq_crawler.crawl import crawl
from autofaq_crawler.extract import extract_html
from autofaq_crawler.files import read_paths
from autofaq_crawler.macros import Macros
from tests.crawling import pages
from tests.servers import serve

SCRIPT = r"""window.MathJax = {TeX: {Macros: {
  bV: "\\mathbf{V}", // old: "}",
  'pair': ['\\langle#1,#2\\rangle', 2],
  loop: "\\loop\\loop"
}, TagSide: "left"}};"""
PROSE = r"<p>The set \(\bV\) holds all of the variables that the model has.</p>"


@pytest.mark.parametrize(
    ("tex", "expanded"),
    [
        (r"\pair a{\bV}x \bVx \\bV", r"\langle a,\mathbf{V}\rangle x \bVx \\bV"),
        (r"\def\f#1#2{#2#1}\f ab", "ba"),
        (r"\newcommand{\f}[1]{(#1)}\f{\f x}", "((x))"),
        (r"\DeclareMathOperator{\tr}{tr}\tr A", r"\operatorname{tr} A"),
        (r"\loop \bV", r"\loop \bV"),
        (r"\pair{a", r"\pair{a"),
        (r"\TagSide \old", r"\TagSide \old"),
    ],
)
def test_expansion(tex, expanded):
    assert Macros(SCRIPT).expand(tex) == expanded


@settings(derandomize=True, deadline=None)
@given(st.text("\\{}#1 aé\n"))
def test_a_formula_without_macros_stays_as_it_is(tex):
    assert Macros(SCRIPT).expand(tex) == tex


def test_definitions_in_the_page_or_beside_it(tmp_path):
    beside = f'<script src="local.js"></script><script src="MathJax.js"></script>{PROSE}'
    hidden = rf'<script src="MathJax.js"></script><p hidden>\(\def\bV{{\mathbf{{V}}}}\)</p>{PROSE}'
    (tmp_path / "local.js").write_text(SCRIPT)
    (tmp_path / "a.html").write_text(beside)
    articles = [extract_html(h, "u", "body") for h in (hidden, f"<script>{SCRIPT}</script>{PROSE}")]
    with serve({"/": beside, "/local.js": SCRIPT}) as site:
        articles += pages([*crawl(site.url), *read_paths([tmp_path])])
    assert [r"set \(\mathbf{V}\) holds" in article.plain() for article in articles] == [True] * 4
