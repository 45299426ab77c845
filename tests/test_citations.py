import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autofaq_crawler.citations import strip_citations
from autofaq_crawler.markup import code, math, runs

AUTHORS = frozenset({"Kripke"})


@pytest.mark.parametrize(
    "citation",
    [
        "(Smith 1999, 12; see also Jones 2001a)",
        "(van Fraassen & Ó Murchú 1980)",
        "(Smith et al., 2010)",
        "(Smith forthcoming)",
        "(1987: 45)",
        "(see section 3)",
        "(cf. the entry on time)",
        "(for a survey, see Lee 2004)",
        "(ibid.)",
        "(A51/B75)",
        "(Republic 509b)",
        "(pp. 12–14)",
        "(emphasis added)",
        "[1953]",
        "[citation needed]",
    ],
)
def test_citations_go(citation: str) -> None:
    assert strip_citations(f"Time flows {citation}, slowly.") == "Time flows, slowly."
    assert strip_citations(f"Time flows. {citation} It does.") == "Time flows. It does."


@pytest.mark.parametrize("authors", [frozenset(), AUTHORS])
@pytest.mark.parametrize(
    "text",
    [
        "Kant (1724–1804) taught Herz (d. 1803) about Plato (427–347).",
        "The Critique of Pure Reason (1781) came first.",
        "She left (in 1999) for Rome (May 2001).",
        "Red is a colour (for example, when we see red things).",
        "Premise (2) follows from the first (P1).",
        "In his (1999), Smith disagrees.",
        "End it with a semicolon (;), a comma (,) or brackets ().",
        "He wrote that “it [the soul] moves”.",
        "Call f(2000) on years[1999].",
        f"Use {code('f (Smith 1999)')} or {math('x [1953]')} (see {code('g')}).",
    ],
)
def test_dates_remarks_and_code_stay(text: str, authors: frozenset[str]) -> None:
    assert strip_citations(text, authors) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It holds (or so it seems; see Lee 2004).", "It holds (or so it seems)."),
        ("It holds (as Lee (2004: 3) admits).", "It holds (as Lee admits)."),
        ("Lee (2004) argues that it holds.", "Lee argues that it holds."),
        ("“It holds.” (Lee 2004).", "“It holds.”"),
        ("Lee et al. (2004).", "Lee et al."),
    ],
)
def test_what_is_left_reads_well(text: str, expected: str) -> None:
    assert strip_citations(text) == expected


def test_scholarship_has_more_forms() -> None:
    text = "Names are rigid for Kripke (1980), as duty is (Ak. 5:30) and God is (De ente, q. 7)."
    assert strip_citations(text, AUTHORS) == "Names are rigid for Kripke, as duty is and God is."
    assert strip_citations(text) == text


PIECES = [*"()[];,. ", " (", "see ", "Lee", " 1999", "word", code("a (b 1999)"), math("[1953]")]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), st.booleans())
def test_only_removes_and_never_from_code(text: str, scholarly: bool) -> None:
    result = strip_citations(text, AUTHORS if scholarly else frozenset())
    remaining = iter(text)
    assert all(character in remaining for character in result.replace(" ", ""))
    assert [r for r in runs(result) if r[0] != "text"] == [r for r in runs(text) if r[0] != "text"]
