"""The endpoint writer against `transformers serve` running SmolLM2."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import urllib3

from autofaq import Settings
from autofaq.models.loader import load_writer
from tests.servers import closed_url
from tests.writing import PASSAGES

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"

pytestmark = pytest.mark.slow


@pytest.fixture
def endpoint():
    url = closed_url()
    options = f"--host 127.0.0.1 --port {urlsplit(url).port} --device cpu --dtype float32"
    command = [Path(sys.executable).with_name("transformers"), "serve", MODEL, *options.split()]
    with subprocess.Popen(command) as server:
        try:
            while not _is_up(url):
                assert server.poll() is None, "the server stopped"
                time.sleep(0.2)
            yield url
        finally:
            server.kill()


def _is_up(url):
    with suppress(urllib3.exceptions.HTTPError):
        return urllib3.request("GET", f"{url}health", retries=False).status == 200


def test_smollm2_asks_about_each_passage(endpoint):
    yeast, gluten = written = load_writer(Settings(writer=MODEL, endpoint=endpoint)).ask(
        PASSAGES, 2
    )
    assert "yeast" in yeast[0].text.lower()
    assert "gluten" in gluten[0].text.lower()
    for drafts in written:
        assert len(drafts) <= 2
        assert all(d.text[0].isupper() and d.text.index("?") == len(d.text) - 1 for d in drafts)
