"""autofaq.toml, the flags that win over it, and the file that init writes."""

import re
import tomllib
from dataclasses import fields
from pathlib import Path
from types import SimpleNamespace

import pytest

from autofaq import Publishing, Settings, Source, UsageError, commands, edits, load_config
from autofaq.cli import main
from autofaq.config import own_options
from autofaq.option import Option
from autofaq.options import SHARED

FILE = Path("autofaq.toml")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def configured(monkeypatch):
    """What a command with an option of its own is given."""
    seen = []
    port = Option("port", "where to listen", kind=int, most=9, default=8)
    probe = SimpleNamespace(HELP="", OPTIONS=(*SHARED, port), run=seen.append)
    monkeypatch.setattr(commands, "find", lambda: {"probe": probe})

    def run(*arguments):
        assert main(["probe", *arguments]) == 0
        return seen[-1]

    return run


def test_every_field_has_an_option():
    names = {field.name for kind in (Source, Settings, Publishing) for field in fields(kind)}
    assert names <= {option.name for option in SHARED}


def test_defaults(configured):
    config = configured("docs")
    assert (config.settings(), config.publishing()) == (Settings(), Publishing())
    assert (config.out, config.strict, config.port) == (Path("faq"), False, 8)
    assert config.edits_file() is None
    Path("autofaq-edits.toml").touch()
    assert config.edits_file() == Path("autofaq-edits.toml")


def test_a_flag_wins_over_the_file(configured):
    FILE.write_text(
        'paths = "docs"\nsource_url = "https://example.org/"\nquestions = 7\nstrict = true\n'
        'format = ["html", "fragment"]\nworkers = 2\n[probe]\nport = 0'
    )
    config = configured()
    assert (config.paths, config.questions, config.strict) == ((Path("docs"),), 7, True)
    assert (config.port, config.publishing().formats) == (0, ("html", "fragment"))
    flags = "--url http://127.0.0.1/ --questions 25 --no-strict --format hugo --scheduler tcp://a:1"
    config = configured(*flags.split(), "--port", "3")
    assert (config.source().url, config.questions, config.strict) == (
        "http://127.0.0.1/",
        25,
        False,
    )
    assert (config.port, config.publishing().formats, config.workers) == (3, ("hugo",), None)


def test_paths_are_relative_to_the_file_and_flags_to_the_shell(configured, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", "/home/ann")
    Path("site/model").mkdir(parents=True)
    Path("site/a.toml").write_text('paths = ["docs", "~/x"]\nedits = "e.toml"\nwriter = "model"')
    FILE.write_text("not read")
    config = configured("--config", "site/a.toml", "--out", "here")
    assert config.paths == (Path("site/docs"), Path("/home/ann/x"))
    assert (config.out, config.state) == (Path("here"), Path("site/.autofaq"))
    assert (config.edits_file(), config.writer) == (Path("site/e.toml"), f"{tmp_path}/site/model")


def test_a_file_from_notepad():
    FILE.write_bytes("\ufefftitle = 'Café'  \r\n\r\nquestions = 3\r\n".encode())
    assert (load_config().title, load_config().questions) == ("Café", 3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("questons = 3", "questons is no option; did you mean questions?"),
        ("formats = ['html']", "formats is no option; did you mean format?"),
        ("zebra = 3", "zebra is no option."),
        ("questions = '3'", "questions must be a whole number"),
        ("questions = true", "questions must be a whole number"),
        ("max_pages = 0", "max_pages must be at least 1, not 0."),
        ("max_pages = 1\nmax-pages = 2", "max-pages is given twice"),
        ("out = 'a'\nout = 'b'", "line 2 (out): this is given twice"),
        ("strict = 'no'", "strict must be true or false"),
        ("strict = True", "line 1 (strict): "),
        ("format = ['pdf']", "format must be one of html, markdown"),
        ("format = ['hugo', 'html']", "format hugo must be the only one"),
        ("format = []", "format must be a list of at least one"),
        ("out = ''", "out must not be empty"),
        ("out = ['a']", "out must be a path"),
        ('out = "C:\\new"', "out holds a control character"),
        ('out = "C:\\Users"', "line 1 (out): text with a backslash"),
        ("url = 'example.org'", "url is wrong: 'example.org' has no scheme"),
        ("url = 'https://ann:secret@example.org'", "url is wrong: a URL must not hold credentials"),
        ("url = https://ann:secret@example.org", "line 1 (url): text needs"),
        ("site-url = 'https://example.org/?a'", "site-url is wrong"),
        ("selector = '['", "selector is wrong"),
        ("paths = ['https://example.org']", "paths is wrong"),
        ("url = 'https://example.org'\npaths = ['a']", "url and paths exclude each other"),
        ("templates = 'missing'", "templates must be a folder"),
        ("endpoint = 'http://127.0.0.1/'", "endpoint needs a writer"),
        ("[build]\nout = 'a'", "out belongs at the top, not under [build]."),
        ("port = 1", "port is no option; put it under [probe]."),
        ("[probe]\nprot = 1", "did you mean probe.port?"),
        ("[probe]\nport = 10", "probe.port must be at most 9"),
        pytest.param("#" * 1_000_001, "limit of 1 MB", id="large"),
    ],
)
def test_a_bad_key_is_named(configured, text, message):
    FILE.write_text(text)
    with pytest.raises(UsageError, match=re.escape(message)) as raised:
        config = load_config()
        config.settings(), config.publishing()
    assert "secret" not in str(raised.value)


def test_init_writes_every_option_and_each_example_is_valid():
    assert main(["init"]) == 0
    assert tomllib.loads(FILE.read_text()) == {"edits": "autofaq-edits.toml"} | {
        name: {} for name in own_options()
    }
    assert list(edits.load(load_config().edits_file())) == []
    text = FILE.read_text()
    lines = re.findall(r"(?m)^#[\w-]+ = .*", text)
    assert len(lines) + 1 == len(SHARED) + sum(map(len, own_options().values()))
    for line in lines:
        FILE.write_text(text.replace(line, line[1:]))
        assert len(load_config().given) > 1


def test_init_keeps_its_flags_and_overwrites_nothing(capsys):
    Path("autofaq-edits.toml").write_text("# Mine")
    title = 'The "big"\n\\ FAQ'
    assert main(["init", "my docs", "--title", title, "--format", "hugo", "--strict"]) == 0
    config = load_config()
    assert config.publishing() == Publishing(title=title, formats=("hugo",))
    assert (config.paths, config.strict) == ((Path("my docs"),), True)
    before = FILE.read_text()
    assert main(["init", "other"]) == 1
    assert "already there" in capsys.readouterr().err
    assert (FILE.read_text(), Path("autofaq-edits.toml").read_text()) == (before, "# Mine")
