"""Reading and writing the edits file, and the text that is typed into it."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autofaq import edits
from autofaq.edits import writing
from autofaq.edits.typed_text import fenced, fenced_answer
from autofaq.errors import AutoFaqError, UsageError
from autofaq.faq import Piece
from autofaq_crawler.article import Block
from autofaq_crawler.markup import code, math
from tests.test_edits import GAS, TIME, URL, WHO, id_of

HIDE = f'[[entry]]\nid = "{id_of(GAS)}"\nstatus = "hidden"\n'
BY_HAND = f'''# Ask Ann before changing this.

[[entry]]  # the first
id = '{id_of(GAS)}'
# Clearer.
question   = "What is made?" # says Ann
answer = """
[[entry]]
# is no comment here."""

# About the history.
[[entry]]
id = "{id_of(WHO)}"
status = "hidden"
# The end.
'''
seeded = settings(derandomize=True, deadline=None, max_examples=200)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "edits.toml"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HIDE.replace('"hidden"', "hidden"), 'line 3 (status): text needs "straight quotes"'),
        (HIDE.replace('"hidden"', "“hidden”"), 'line 3 (status): text needs "straight quotes"'),
        (HIDE + HIDE.removeprefix("[[entry]]"), "line 5 (id): this is given twice"),
        (HIDE.replace("hidden", "hiden"), 'entry at line 1: status must be "approved" or'),
        (HIDE.replace("status", "staus"), "staus is no key of an entry; did you mean status?"),
        (HIDE.replace('status = "hidden"', "hide = true"), 'write status = "hidden"'),
        (HIDE.replace('status = "hidden"', ""), "decides nothing"),
        (HIDE.replace("hidden", "approved"), "copy the entry's question"),
        (HIDE.replace(GAS.id, GAS.id[:-1]), "id must be a whole id"),
        (HIDE.replace(id_of(GAS), f"#q-{GAS.id}"), "the whole link"),
        (HIDE.replace("[[entry]]", "[[entries]]"), "did you mean entry?"),
        (HIDE.replace("[[entry]]", "[entry]"), "must start with the line [[entry]]"),
        (HIDE.replace("[[entry]]", ""), "outside any [[entry]]"),
        (f"{HIDE}\n{HIDE}", "entry at line 5: it is the same entry as at line 1"),
        (HIDE + 'pin = "yes"', "pin must be true or false"),
        (HIDE + 'question = " "', "question holds no words"),
        (HIDE + f'question = "{"a" * 2001}"', "limit of 2,000 characters"),
        (HIDE + 'question = "Is \\(x\\) it?"', "needs 'single quotes'"),
        (HIDE + 'question = "Why?\n', "line 4 (question): the closing quote is missing"),
        (HIDE + 'question = "Why "so"?"', "line 4 (question): something follows the value"),
        (HIDE + "<<<<<<< HEAD\n", "line 4: this line is no key = value"),
        (HIDE.replace("\n", "\r"), "not in CR alone"),
        (HIDE.replace("= ", "=\xa0"), "line 2 (id): a no-break space"),
        (HIDE + "question = " + "[" * 5000, "nested too deeply"),
        ('[[entry]]\npage = "a.md"\nquestion = "Why?"', "a quote or an answer"),
        ('[[entry]]\nstatus = "hidden"', "needs an id"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_malformed_file_is_named_and_never_overwritten(path, text, cause):
    path.write_text(text)
    for attempt in (lambda: edits.load(path), lambda: edits.decide(path, URL, TIME, pin=True)):
        with pytest.raises(UsageError) as raised:
            attempt()
        assert str(raised.value).startswith(str(path))
        assert cause in str(raised.value)
    assert path.read_bytes() == text.encode()


def test_a_file_that_cannot_be_read(path):
    with pytest.raises(UsageError, match="No such file"):
        edits.load(path)
    path.write_text(HIDE, encoding="utf-16")
    with pytest.raises(UsageError, match="saved as UTF-8"):
        edits.load(path)


@pytest.mark.parametrize(("mark", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
@pytest.mark.parametrize("text", [BY_HAND, HIDE, ""], ids=["by hand", "short", "empty"])
def test_decisions_and_their_undoing_leave_every_byte(path, text, mark, newline):
    saved = (mark + text.replace("\n", newline)).encode()
    path.write_bytes(saved)
    path.chmod(0o640)
    done = [
        edits.decide(path, URL, TIME, status="approved"),
        edits.decide(path, URL, TIME, question='Is "it"\\ late?', answer="No.\n\nNever."),
        edits.decide(path, URL, GAS, pin=True),
    ]
    loaded = edits.load(path)
    time = loaded.get(id_of(TIME))
    assert (time.status, time.original, time.question) == ("approved", "Time?", 'Is "it"\\ late?')
    assert (time.answer, time.quote) == ("No.\n\nNever.", TIME.plain_answer())
    assert loaded.get(id_of(GAS)).pin
    assert b"\n" not in path.read_bytes().replace(newline.encode(), b"") or not text
    for decision in reversed(done):
        edits.undo(path, decision)
    assert path.read_bytes() == saved
    assert path.stat().st_mode & 0o777 == 0o640
    assert list(path.parent.iterdir()) == [path]


def test_comments_outlive_their_entry(path):
    path.write_text(BY_HAND)
    before = edits.load(path).get(id_of(GAS))
    assert before.answer == "[[entry]]\n# is no comment here."
    decision = edits.decide(path, URL, GAS, question=None, answer=None)
    assert edits.load(path).get(id_of(GAS)) is None
    comments = ["Ask Ann before changing this.", "the first", "Clearer.", "says Ann"]
    assert all(f"# {comment}\n" in path.read_text() for comment in comments)
    edits.undo(path, decision)
    assert replace(edits.load(path).get(id_of(GAS)), line=before.line) == before


def test_discarding_an_added_entry_and_undoing_that(path):
    text = HIDE + '\n[[entry]]\npage = "a.md"\nquestion = "Why?"\nquote = "Gone."\n'
    path.write_text(text)
    decision = edits.discard(path, list(edits.load(path))[1])
    assert path.read_text() == HIDE
    edits.undo(path, decision)
    assert path.read_text() == text


def test_undo_keeps_what_was_typed_since(path):
    decision = edits.decide(path, URL, GAS, status="approved")
    path.write_text(path.read_text() + "pin = true\n")
    edits.undo(path, decision)
    edit = edits.load(path).get(id_of(GAS))
    assert (edit.status, edit.pin, edit.original) == (None, True, "Gas?")


def test_a_file_saved_during_a_decision_is_not_lost(path, monkeypatch):
    stage = writing._stage
    monkeypatch.setattr(writing, "_stage", lambda *a, **k: (stage(*a, **k), path.write_text(HIDE)))
    edits.decide(path, URL, TIME, status="approved")
    assert [edit.status for edit in edits.load(path)] == ["hidden", "approved"]


def test_many_editors_at_once_through_a_link(path, tmp_path):
    link = tmp_path / "link.toml"
    link.symlink_to(path)

    def hide(n):
        edits.decide([path, link][n % 2], f"{URL}?{n}", GAS, status="hidden")

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(hide, range(24)))
    assert len(list(edits.load(path))) == 24
    assert link.is_symlink()


def test_a_failed_write_changes_nothing(path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path.write_text(HIDE)
    with pytest.raises(UsageError, match="question holds no words"):
        edits.decide(path, URL, TIME, question="?")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(AutoFaqError, match="No space left"):
        edits.decide(path, URL, TIME, status="hidden")
    assert (path.read_text(), list(path.parent.iterdir())) == (HIDE, [path])


@seeded
@given(st.lists(st.sampled_from([*"\"'\\\n\r\t #=é\x0c\x85", '"""', "'''", "[[entry]]"])))
def test_any_answer_is_stored_as_it_was_seen(tmp_path_factory, parts):
    path = tmp_path_factory.mktemp("edits") / "edits.toml"
    entry = replace(GAS, answer=(Piece(Block("code", "a" + "".join(parts))),))
    edits.decide(path, URL, entry, status="approved")
    edits.decide(path, URL, WHO, status="hidden")
    edits.decide(path, URL, entry, pin=True)
    first, second = edits.load(path)
    assert (first.quote, first.pin, second.hidden) == (entry.plain_answer().strip(), True, True)


PROSE = st.text("a`\\()$<*", min_size=1)
CODE = st.from_regex(r"[a`\\()]+( [a`]+)?", fullmatch=True).map(code)
TEX = st.lists(st.sampled_from([*"x`()", r"\\", r"\pi"]), min_size=1).map("".join).map(math)


@seeded
@given(st.lists(st.one_of(PROSE, CODE, TEX)).map("".join))
def test_fenced_text_survives_being_typed(text):
    assert fenced(edits.typed(text)) == text.replace(code("")[::-1], "")


@pytest.mark.parametrize(
    ("line", "text"),
    [
        (r"Is `a` \(x^2\)?", f"Is {code('a')} {math('x^2')}?"),
        (r"\\host\share, $5 or *$6* <b> `alone", r"\\host\share, $5 or *$6* <b> `alone"),
        (f"No {code('forged')} fence", "No forged fence"),
    ],
)
def test_typed_text_stays_text(line, text):
    assert fenced(line) == text


def test_a_typed_answer_has_blocks():
    text = "Mix it\nwell:\n- flour\n  and `salt`\n- water\n\n1. Wait\n2. Bake\n```sh\n a\n\nb\n```"
    pieces = fenced_answer(f"{text}\n\\[x\\]\n\n> So\n> said.\n\n1781. A year.")
    assert [(piece.block.kind, piece.block.text) for piece in pieces] == [
        ("paragraph", "Mix it well:"),
        ("bullets", f"flour and {code('salt')}\nwater"),
        ("numbers", "Wait\nBake"),
        ("code", " a\n\nb"),
        ("formula", "x"),
        ("quote", "So said."),
        ("paragraph", "1781. A year."),
    ]
    assert fenced_answer(edits.typed_answer(pieces)) == pieces
