import json
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context

import pytest

from autofaq.errors import AutoFaqError
from autofaq.review.ratings import Marks, RatingsFile
from autofaq.review.results import table
from autofaq.review.study import Study
from tests.faqs import bread

# Files of this form are in users' hands: they must always be readable.
LINE = {
    "version": 1,
    "time": "2027-01-04T10:00:00Z",
    "rater": "ann",
    "url": "https://example.org/bread/",
    "title": "Bread",
    "question": "What is a crêpe?",
    "answer": "A pancake.\u2028Thin.",
    "grammar": 5,
    "meaningful": "yes",
    "reason": "",
    "answerability": 4,
}


def line(**changes):
    return json.dumps(LINE | changes, ensure_ascii=False) + "\n"


def marks(rater, grammar=5):
    return Marks(rater=rater, grammar=grammar, meaningful="yes", answerability=4)


@pytest.fixture
def file(tmp_path):
    return RatingsFile(tmp_path / "ratings.jsonl")


def test_an_entry_is_served_until_three_different_raters_have_rated_it(file):
    study = Study([bread()], file)
    first = study.next("ann")
    for rater in ("ann", "ann", "bob"):
        study.rate(first.key, marks(rater))
    second = study.next("ann")
    assert second != first
    assert study.next("cy") == first
    study.rate(first.key, marks("cy"))
    assert study.next("di") == second
    study.rate(second.key, marks("ann"))
    assert study.next("ann") is None
    assert study.progress("ann") == (2, 1, 2)


def test_raters_at_once_are_spread_but_an_entry_left_open_is_not_lost(file):
    study = Study([bread()], file)
    served = [study.next(f"rater-{n}").key for n in range(7)]
    first, second = served[0], served[3]
    assert first != second
    assert served == [first] * 3 + [second] * 3 + [first]


def test_a_rater_can_keep_to_one_article(file):
    faqs = [bread(f"https://example.org/{n}/") for n in range(3)]
    study = Study(faqs, file)
    assert [study.next("ann", faq.url).faq for faq in faqs] == faqs
    assert study.progress("ann", faqs[0].url).total == 2


def test_a_rating_belongs_to_the_words_that_were_rated(file):
    entry = bread().entries[0]

    def study(entry):
        return Study([replace(bread(), entries=(entry,))], RatingsFile(file.path))

    key = study(entry).next("ann").key
    study(entry).rate(key, marks("ann"))
    assert study(replace(entry, id="other", score=0.1)).next("ann") is None
    for changed in (replace(entry, question="Why?"), replace(entry, answer=entry.answer[:1])):
        assert study(changed).next("ann")
        with pytest.raises(AutoFaqError, match="has changed"):
            study(changed).rate(key, marks("bob"))
    saved = json.loads(file.path.read_text())
    assert saved.keys() == LINE.keys()
    assert (saved["question"], saved["answer"]) == (entry.question, entry.plain_answer())


def rate_many(path, name):
    study = Study([bread()], RatingsFile(path))
    key = Study([bread()], RatingsFile(path.with_name("none"))).next(name).key
    for n in range(40):
        study.rate(key, marks(f"{name}-{n}"))


def test_two_processes_lose_no_rating(file):
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        list(pool.map(rate_many, [file.path] * 2, "ab"))
    assert [len(raters) for raters in file.read().values()] == [80]


def test_a_file_as_editors_save_it_is_read_and_added_to(file):
    text = "\ufeff" + line() + " \n" + line(rater="bob").rstrip()
    file.path.write_bytes(text.replace("\n", " \r\n").encode())
    (raters,) = file.read().values()
    file.add(raters["ann"].model_copy(update={"rater": "cy"}))
    for reader in (file, RatingsFile(file.path)):
        assert [list(raters) for raters in reader.read().values()] == [["ann", "bob", "cy"]]
    file.path.write_text(line(rater="di"), "utf-8")
    assert [list(raters) for raters in file.read().values()] == [["di"]]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (line(grammar=6), "grammar"),
        (line(grammar=True), "grammar"),
        (line(meaningful="maybe"), "needs a reason"),
        (line(version=2), "version"),
        (line()[:40], "Invalid JSON"),
    ],
)
def test_a_bad_line_is_named(file, bad, cause):
    file.path.write_text(line(), "utf-8")
    file.read()
    file.path.write_text(line() + bad, "utf-8")
    with pytest.raises(AutoFaqError, match=f"ratings.jsonl, line 2 .*{cause}"):
        file.read()


def test_the_table_weighs_entries_alike_and_takes_each_raters_latest(file):
    lines = [
        line(time="2027-01-05T00:00:00Z", grammar=3),
        line(grammar=0),
        line(rater="bob", grammar=4, meaningful="maybe", reason="Vague"),
        line(rater="cy", meaningful="no", answerability=1),
        line(question="Why?", grammar=1),
        line(url="apples.html", title="apples", grammar=4, meaningful="no", answerability=0),
    ]
    file.path.write_text("".join(lines), "utf-8")
    apples, loaves, everything = table(file.read())
    assert (apples.title, apples.grammar, apples.meaningful) == ("apples", 4, 0)
    assert (loaves.entries, loaves.finished, loaves.ratings, loaves.raters) == (2, 1, 4, 3)
    assert (loaves.grammar, loaves.answerability) == (2.5, 3.5)
    assert loaves.meaningful == pytest.approx(2 / 3)
    assert (everything.entries, everything.grammar) == (3, 3)
    assert everything.counts["meaningful"] == {"yes": 2, "no": 2, "maybe": 1}
