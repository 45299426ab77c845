import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autofaq.sentences import split
from autofaq_crawler.markup import CODE_CLOSE, CODE_OPEN, MATH_CLOSE, MATH_OPEN, code, math


@pytest.mark.parametrize(
    "sentences",
    [
        ["Tides rise.", "Do they fall?", "They do!"],
        ["G. E. Moore met Dr. Keynes at St. John's in c. 1903.", "They talked."],
        ["Use a solvent, e.g. The Cleaner.", "It costs 3.50 a litre."],
        ["She moved to the U.S.", "The next year she came back."],
        ["The U.S. Navy keeps tables."],
        ["He wrote: “It rises. It falls.”", "Nobody agreed."],
        ['He wrote "It rises. It falls" in a letter.', "Nobody agreed."],
        ["It rises (twice a day. Not once) everywhere.", "(This is an aside.)", "It falls."],
        ["An unclosed (bracket is a slip.", "It swallows nothing."],
        [f"Call {code('a. B')} first.", f"{code('run()')} comes next."],
        [f"Let {math('x. Y')} hold.", "Émile agrees."],
        ["It goes on... And on."],
    ],
)
def test_splits_where_a_reader_would(sentences):
    assert split(" ".join(sentences)) == sentences


words = st.one_of(
    st.text("aB1.?!()[]“”\"'", min_size=1, max_size=4),
    st.text("aB. ", min_size=1, max_size=5).map(code),
    st.text("aB. ", min_size=1, max_size=5).map(math),
)


@settings(derandomize=True, max_examples=300)
@given(st.lists(words, max_size=12).map(" ".join))
def test_loses_nothing_and_cuts_no_code_or_formula(text):
    sentences = split(text)
    assert " ".join(sentences) == text
    for sentence in sentences:
        assert sentence.count(CODE_OPEN) == sentence.count(CODE_CLOSE)
        assert sentence.count(MATH_OPEN) == sentence.count(MATH_CLOSE)
