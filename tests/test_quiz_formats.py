"""The files, read back by Anki's own importer and by the GIFT parser gift-pegjs."""

import json
import subprocess

import pytest
from bs4 import BeautifulSoup

from autofaq.quiz import formats
from autofaq.quiz.item import Quiz
from autofaq_crawler.markup import plain
from tests.quizzes import AWKWARD, ITEMS, LOCAL, QUIZ, item


def paragraphs(markup):
    return [tag.get_text() for tag in BeautifulSoup(markup, "html.parser").select("p, li, span")]


def test_the_data_has_evidence_links_and_the_unsettled_claims():
    rows = [json.loads(line) for line in formats.jsonl([QUIZ]).splitlines()]
    assert [row["answer"] for row in rows[2:]] == [
        "ebb()",
        "True",
        "False",
        "Unsettled",
    ]
    assert {(row["evidence"], row["link"]) for row in rows} == {(AWKWARD, ITEMS[0].link)}
    assert "Tides are old" not in formats.gift([QUIZ]) + formats.anki([QUIZ])


def test_a_typed_answer_that_moodle_would_misread_is_left_out():
    odd = item("a", "cloze", "Use _____.", "p->x", ("p->x", "%5%x", "*args", "args"))
    lines = formats.gift([Quiz("", "T", (odd,))]).splitlines()
    assert [line for line in lines if line.startswith("=")] == ["=args"]


@pytest.mark.slow
def test_gift_reads_back(tmp_path):
    install = [
        "npm",
        "install",
        "--silent",
        "--ignore-scripts",
        "--prefix",
        ".",
        "gift-pegjs@1.0.2",
    ]
    subprocess.run(install, cwd=tmp_path, check=True)
    script = "console.log(JSON.stringify(require('gift-pegjs').parse(fs.readFileSync(0, 'utf8'))))"
    text = formats.gift([QUIZ, LOCAL]).encode()
    category, *questions, _, local = json.loads(
        subprocess.check_output(["node", "-e", script], input=text, cwd=tmp_path)
    )
    assert (category["type"], category["title"]) == ("Category", "Tides b A B b 1")
    assert [q["type"] for q in questions] == ["Short", "Essay", "Short", "TF", "TF"]
    for question, wanted in zip(questions, ITEMS, strict=True):
        assert paragraphs(question["stem"]["text"]) == [QUIZ.title, wanted.prompt]
        feedback = question["globalFeedback"]["text"]
        assert paragraphs(feedback) == [plain(wanted.answer), f"{AWKWARD} Source"]
        assert BeautifulSoup(feedback, "html.parser").a["href"] == wanted.link
    assert [choice["text"]["text"] for choice in questions[0]["choices"]] == [*ITEMS[0].accepted]
    assert [question["isTrue"] for question in questions[3:]] == [True, False]
    assert "Source" not in local["globalFeedback"]["text"]


@pytest.mark.slow
def test_anki_imports_the_notes_and_does_not_double_them(tmp_path):
    from anki.collection import Collection, ImportCsvRequest

    (path := tmp_path / "anki.txt").write_text(formats.anki([QUIZ, LOCAL]), encoding="utf-8")
    collection = Collection(str(tmp_path / "collection.anki2"))
    for _ in range(2):
        metadata = collection.get_csv_metadata(str(path), None)
        collection.import_csv(ImportCsvRequest(path=str(path), metadata=metadata))
    notes = {note.guid: note for note in map(collection.get_note, collection.find_notes(""))}
    assert collection.note_count() == len(ITEMS) + 1
    for wanted in ITEMS:
        note = notes[wanted.id]
        [card] = note.cards()
        assert paragraphs(note["Front"])[:2] == [QUIZ.title, wanted.prompt]
        assert paragraphs(note["Back"]) == [plain(wanted.answer), f"{AWKWARD} Source"]
        assert (note.tags, card.question_av_tags(), card.answer_av_tags()) == (
            [wanted.kind],
            [],
            [],
        )
    assert collection.decks.name(notes["h"].cards()[0].did) == "AutoFAQ::Notes"
    collection.close()
