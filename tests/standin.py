"""Builds without models: a state filled in advance, or a stand-in pipeline in the workers."""

import os
import re
import signal
import sys
import time
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from types import SimpleNamespace

from autofaq.errors import AutoFaqError
from autofaq.faq import Entry, Faq, Outcome, Piece

ROOT = Path(__file__).parents[1]


def seed(state: Path, source, make: Callable[[str, str], Faq]) -> None:
    from autofaq import Settings, read_pages
    from autofaq.fingerprint import recipe_hash, text_hash
    from autofaq.state import Work, open_state
    from autofaq_crawler.article import Article

    with open_state(state, source.key()) as store:
        for page in read_pages(source):
            if isinstance(page, Article):
                hashes = text_hash(page), recipe_hash(Settings())
                faq = make(page.url, page.title)
                store.save(page, Work(*hashes, Settings().questions, False, faq), None)


def use_stand_in(monkeypatch, folder: Path) -> Callable[[], list[str]]:
    """From now on, workers run `make_faq` below. Returns a way to take the titles that it got."""
    folder.mkdir(exist_ok=True)
    (folder / "sitecustomize.py").write_text(
        "import sys\n"
        "if any('autofaq.workers' in argument for argument in sys.orig_argv):\n"
        "    from tests.standin import install; install()\n"
    )
    paths = [str(folder), str(ROOT), *filter(None, [os.environ.get("PYTHONPATH")])]
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(paths))
    monkeypatch.setenv("STAND_IN", str(folder))

    def written() -> list[str]:
        log = folder / "written"
        titles = log.read_text().splitlines() if log.exists() else []
        log.unlink(missing_ok=True)
        return sorted(titles)

    return written


def install() -> None:
    from autofaq.workers.task import Task

    usual = Task.seconds
    Task.seconds = lambda task: 0.5 if "Stuck" in task.article.title else usual(task)
    sys.modules["spacy"] = SimpleNamespace()
    sys.modules["autofaq.pipeline"] = SimpleNamespace(make_faq=make_faq)
    sys.modules["autofaq.models.loader"] = SimpleNamespace(Models=SimpleNamespace(load=load))


def load(settings, threads):
    if settings.writer == "too-large":
        os.kill(os.getpid(), signal.SIGKILL)
    return SimpleNamespace(close=lambda: None)


def make_faq(article, settings, models, previous=None) -> Outcome:
    """An entry for each paragraph. Words in the title call up faults."""
    folder = Path(os.environ["STAND_IN"])
    with (folder / "written").open("a") as log:
        print(article.title, file=log)
    (folder / f"{os.getpid()}.pid").touch()
    if "Raises" in article.title:
        raise IndexError(f"odd {folder}")
    if "Fatal" in article.title:
        raise AutoFaqError("The model is lost.")
    time.sleep(60 if "Endless" in article.title else 0.2 if "Slow" in article.title else 0)
    if "Stuck" in article.title:
        re.match("(a+)+b", "a" * 99)  # No other thread of Python's runs meanwhile.
    if "Dies" in article.title:
        os.kill(os.getpid(), signal.SIGKILL)

    earlier = {entry.id: entry for entry in previous.entries} if previous else {}
    blocks = [block for section in article.sections for block in section.blocks]
    entries = []
    for block in blocks:
        key = sha256(block.text.encode()).hexdigest()[:16]
        question = f"What is {key}, of {len(blocks)}, by {settings.writer or 'default'}?"
        entries.append(earlier.get(key, Entry(key, question, (Piece(block),), "", "", 0.5)))
    faq = Faq(article.url, article.title, tuple(entries[: settings.questions]))
    return Outcome(faq, exhausted=len(entries) < settings.questions)
