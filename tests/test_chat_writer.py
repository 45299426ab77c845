"""The endpoint writer against loopback servers that misbehave."""

import json
import logging
import threading
import traceback
from types import SimpleNamespace

import pytest
import urllib3

from autofaq import AutoFaqError, Settings, UsageError
from autofaq.models import chat
from autofaq.models.loader import load_writer
from tests.servers import Reply, closed_url, redirect, self_signed, serve
from tests.writing import PASSAGES, YEAST, completion

KEY = "sk-very-secret"
GOOD = completion("Why does bread rise?")


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The pauses between retries, which are recorded and skipped."""
    monkeypatch.delenv(chat.KEY, raising=False)
    seconds = []
    monkeypatch.setattr("urllib3.util.retry.time", SimpleNamespace(sleep=seconds.append))
    return seconds


def ask(url, passages=PASSAGES[:1]):
    written = load_writer(Settings(writer="smol", endpoint=url)).ask(passages, 2)
    return [[draft.text for draft in drafts] for drafts in written]


def in_turn(*replies):
    waiting = iter(replies)
    return {"*": lambda path: next(waiting)}


@pytest.mark.parametrize(
    ("given", "base"),
    [
        ("", "/v1"),
        ("/v1/", "/v1"),
        ("/v1/chat/completions", "/v1"),
        ("/proxy", "/proxy/v1"),
        ("/v1beta/openai", "/v1beta/openai"),
    ],
)
def test_a_passage_is_sent_and_its_best_questions_come_back(given, base):
    with serve({"*": completion("1. What is yeast?\n2. Is it alive?\n3. Who found it?")}) as site:
        assert ask(site.url + given) == [["What is yeast?", "Is it alive?"]]
    assert site.paths == [f"{base}/chat/completions"]
    assert "Authorization" not in site.headers[0]
    sent = json.loads(site.bodies[0])
    assert (sent["model"], sent["temperature"], sent["seed"]) == ("smol", 0, 0)
    assert f'"Bread", section "Yeast":\n\n{YEAST}' in sent["messages"][0]["content"]


def test_a_busy_server_is_waited_for_within_bounds(waits):
    busy = [Reply(status=429, headers={"Retry-After": wait}) for wait in ("7", "86400")]
    with serve(in_turn(*busy, Reply(status=503), GOOD)) as site:
        assert ask(site.url) == [["Why does bread rise?"]]
    assert waits == [7, 60, 4]


@pytest.mark.parametrize(
    ("reply", "requests", "cause"),
    [
        (Reply(status=429), 5, "answered 429 Too Many Requests; try again later"),
        (Reply('{"error": "no\\nmemory"}', 500), 5, "500 Internal Server Error (no memory)"),
        (Reply(status=401), 1, "401 Unauthorized; set AUTOFAQ_API_KEY to a key that it accepts"),
        (
            Reply('{"error": {"message": "No such model."}}', 404),
            1,
            "404 Not Found (No such model); check the address and the model's name",
        ),
        (Reply("{", headers={"Content-Length": "9", "Connection": "close"}), 2, "speak HTTP"),
        ("<html>", 1, "sent a reply that is not a chat completion"),
        ('{"choices": []}', 1, "sent a reply that is not a chat completion"),
        (completion(None), 1, "if the model thinks, turn that off"),
        (completion("<think>What now?"), 1, "if the model thinks, turn that off"),
    ],
)
def test_a_lasting_fault_ends_in_one_sentence(reply, requests, cause):
    with serve({"*": reply}) as site, pytest.raises(AutoFaqError) as raised:
        ask(site.url)
    assert str(raised.value).startswith(f"The endpoint {site.url}/v1/chat/completions ")
    assert str(raised.value).endswith(f"{cause}.")
    assert len(site.paths) == requests


def test_a_silent_server_times_out(monkeypatch):
    monkeypatch.setattr(chat, "TIMEOUT", urllib3.Timeout(read=0.05))
    done = threading.Event()
    with serve({"*": lambda path: done.wait(30) and GOOD}) as site:
        with pytest.raises(AutoFaqError, match="did not answer in time"):
            ask(site.url)
        done.set()


def test_an_absent_server_is_named():
    with pytest.raises(AutoFaqError, match="could not be reached"):
        ask(closed_url())


def test_certificates_are_checked(tmp_path):
    with (
        serve({"*": GOOD}, self_signed(tmp_path)) as site,
        pytest.raises(AutoFaqError, match="certificate check"),
    ):
        ask(site.url)
    assert site.paths == []


def test_one_malformed_reply_costs_one_passage_and_is_reported(caplog):
    with serve(in_turn("oops", GOOD)) as site:
        assert ask(site.url, PASSAGES) == [[], ["Why does bread rise?"]]
    assert "Passages left out: 1 of 2." in caplog.text


def test_a_reply_without_a_question_is_no_fault():
    with serve({"*": completion("There is nothing to ask.")}) as site:
        assert ask(site.url) == [[]]


@pytest.mark.parametrize(
    "reply",
    [
        Reply(json.dumps({"error": {"message": f"Bad key {KEY[:-2]}**"}}), 400),
        Reply(KEY, 500),
        Reply(status=429, headers={"Retry-After": KEY}),
        Reply(status=401, headers={"X": f"y\r\n{KEY}"}),
        Reply([f"{KEY}\r\n".encode()], headers={"Transfer-Encoding": "chunked"}),
        json.dumps({"choices": KEY}),
        completion(f"What is {KEY}?"),
    ],
)
def test_an_echoed_key_reaches_no_error_or_log(reply, monkeypatch, caplog):
    monkeypatch.setenv(chat.KEY, f"{KEY}\n")
    caplog.set_level(logging.DEBUG)
    with serve({"*": reply}) as site, pytest.raises(AutoFaqError) as raised:
        ask(site.url)
    assert site.headers[0]["Authorization"] == f"Bearer {KEY}"
    assert KEY[:7] not in "".join(traceback.format_exception(raised.value)) + caplog.text


def test_a_key_of_two_lines_is_refused_unquoted(monkeypatch):
    monkeypatch.setenv(chat.KEY, f"{KEY}\n{KEY}")
    with pytest.raises(AutoFaqError, match=r"^AUTOFAQ_API_KEY must be one line of ASCII \w+\.$"):
        ask(closed_url())


def test_a_redirect_is_not_followed(monkeypatch):
    monkeypatch.setenv(chat.KEY, KEY)
    with (
        serve({"*": GOOD}) as other,
        serve({"*": redirect(other.url, 307)}) as site,
        pytest.raises(AutoFaqError, match="307 Temporary Redirect; give the address"),
    ):
        ask(site.url)
    assert other.paths == []


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"endpoint": "http://localhost"}, "needs a writer"),
        ({"writer": " "}, "name or folder"),
        ({"writer": "m", "recipe": "paper"}, "paper recipe"),
        ({"writer": "m", "endpoint": "localhost:11434"}, "has no scheme"),
        ({"writer": "m", "endpoint": f"http://me:{KEY}/@localhost"}, "no credentials"),
        ({"writer": "m", "endpoint": f"http://localhost/v1?key={KEY}"}, "no credentials"),
    ],
)
def test_wrong_settings_are_refused(fields, message):
    with pytest.raises(UsageError, match=message) as raised:
        Settings(**fields)
    assert KEY not in str(raised.value)
