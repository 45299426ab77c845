import pytest

pytestmark = pytest.mark.slow


def test_questions_are_tokenised_as_the_references_are():
    from eval.spans import tokenised

    question = "Why didn't Newton's \"Principia\" (1687) sell?"
    assert tokenised(question) == "why did n't newton 's `` principia '' -lrb- 1687 -rrb- sell ?"


def test_a_sentences_last_question_is_scored_against_all_of_them():
    from eval.spans import scores

    test = [
        {"id": "1", "du_src": "s", "du_tgt": "who explained the tides ?"},
        {"id": "2", "du_src": "s", "du_tgt": "when was it"},
    ]
    every, own = scores(test, {"2": "Who explained the tides?"}).values()
    assert every == pytest.approx((100, 100)) and own == pytest.approx((0, 0), abs=0.01)
