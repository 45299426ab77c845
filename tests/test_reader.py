import pytest

from autofaq.models.reader import Reader

QUESTION = "Who built the lighthouse?"
FACT = "The café’s lighthouse 🙂 was built by Ada Møller in 1902. "
FILLER = "Rain fell on the hills and the sheep went on grazing. "


@pytest.mark.parametrize(("before", "after"), [(0, 0), (60, 0), (0, 60)])
def test_the_answer_is_found_anywhere_in_a_passage(reader: Reader, before: int, after: int) -> None:
    passage = FILLER * before + FACT + FILLER * after
    [answer] = reader.answer([(QUESTION, passage)])
    assert answer.text == passage[answer.start : answer.end] == "Ada Møller"
    assert answer.margin > 0


def test_answers_keep_the_order_of_their_pairs(reader: Reader) -> None:
    absent, empty, found = reader.answer([(QUESTION, FILLER), (QUESTION, ""), (QUESTION, FACT)])
    assert empty.margin < absent.margin < 0 < found.margin
    assert empty.text == ""
    assert reader.answer([]) == []


def test_an_overlong_question_is_cut(reader: Reader) -> None:
    [answer] = reader.answer([(QUESTION * 200, FACT)])
    assert answer.text == FACT[answer.start : answer.end]
