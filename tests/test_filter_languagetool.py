"""The real client against a stand-in that speaks LanguageTool's HTTP API."""

import json
import sys
import threading
from collections.abc import Iterator
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import parse_qs

import pytest

from autofaq_heuristics.languagetool import GrammarUnavailable, LanguageTool
from autofaq_heuristics.verdict import Verdict
from tests.servers import closed_url, serve

# The words that set a rule off, then its id, category and issue type.
RULES = {
    "does they": ("DOES_THEY", "GRAMMAR", "grammar"),
    "  ": ("CONSECUTIVE_SPACES", "TYPOGRAPHY", "whitespace"),
    "in order to": ("IN_ORDER_TO", "REDUNDANCY", "style"),
    "qualia": ("MORFOLOGIK_RULE_EN_US", "TYPOS", "misspelling"),
}


class StandIn(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.reply("/tool/v2/languages", [{"code": "en", "longCode": "en-US"}])

    def do_POST(self) -> None:
        form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
        assert form["language"] == ["en-US"]
        text = form["text"][0]
        matches = [
            {
                "message": "The verb does not agree.",
                "replacements": [],
                "offset": text.index(words),
                "length": len(words),
                "context": {"text": text, "offset": text.index(words)},
                "rule": {"id": rule, "category": {"id": category}, "issueType": kind},
            }
            for words, (rule, category, kind) in RULES.items()
            if words in text
        ]
        self.reply("/tool/v2/check", {"matches": matches})

    def reply(self, path: str, body: object) -> None:
        assert self.path == path
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


@pytest.fixture
def url() -> Iterator[str]:
    with HTTPServer(("127.0.0.1", 0), StandIn) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/tool"
        server.shutdown()


@pytest.mark.parametrize("ending", ["", "/", "/v2", "/v2/check"])
def test_grammar_counts_and_typography_style_and_terms_do_not(url: str, ending: str) -> None:
    with closing(LanguageTool(url + ending)) as tool:
        assert tool.check(["How does they work?", "Do I need  qualia in order to see?"]) == [
            Verdict(False, 0.5, "the verb does not agree"),
            Verdict(True, 1.0, "no grammar error was found"),
        ]


def test_an_unreachable_server_is_named() -> None:
    address = closed_url()
    with pytest.raises(GrammarUnavailable, match=f"{address} could not be reached"):
        LanguageTool(address)


def test_another_kind_of_server_is_named() -> None:
    with (
        serve({"*": "<p>Hello</p>"}) as site,
        pytest.raises(GrammarUnavailable, match="did not answer"),
    ):
        LanguageTool(site.url)


def test_a_missing_extra_is_named(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setitem(sys.modules, "language_tool_python", None)
    with pytest.raises(GrammarUnavailable, match="languagetool extra"):
        LanguageTool(None)


@pytest.fixture
def no_download(monkeypatch: pytest.MonkeyPatch) -> None:
    def refuse(*args: object, **kwargs: object) -> None:
        raise TimeoutError("The download timed out.\nMore detail.")

    monkeypatch.setattr("language_tool_python.LanguageTool", refuse)


@pytest.mark.usefixtures("no_download")
def test_missing_java_is_named(monkeypatch: pytest.MonkeyPatch, tmp_path: Path) -> None:
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(GrammarUnavailable, match="needs Java"):
        LanguageTool(None)


@pytest.mark.usefixtures("no_download")
def test_a_failed_download_is_named(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr("shutil.which", lambda name: name)
    with pytest.raises(GrammarUnavailable, match=r"or started \(The download timed out\)\.$"):
        LanguageTool(None)
