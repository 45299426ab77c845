"""What a worker does. A process loads its models once, and keeps them for the next task."""

from collections import Counter
from dataclasses import dataclass
from threading import Lock, Semaphore

from autofaq.errors import AutoFaqError
from autofaq.faq import Faq
from autofaq.fingerprint import models_hash, recipe_hash
from autofaq.settings import Settings
from autofaq.timing import Stopwatch
from autofaq.workers.watchdog import exit_after
from autofaq_crawler.article import Article
lazy from autofaq.models.loader import Models
lazy from autofaq.pipeline import make_faq


class PageError(Exception):
    """One page failed. The message is a clause that fits after "URL: "."""


DIED = "the process that wrote its questions kept dying, for lack of memory or of time"


@dataclass(frozen=True)
class Task:
    """`models` is the driver's `models_hash`."""

    article: Article
    settings: Settings
    previous: Faq | None
    models: str

    def seconds(self) -> float:
        """Its time limit: about a hundred times what two cores need. Others' writers get more."""
        questions = max(self.settings.questions, 25) * (10 if self.settings.writer else 1)
        return 20 * questions + len(self.article.plain()) / 500


@dataclass(frozen=True)
class Written:
    """An FAQ that is `exhausted` would gain nothing from a higher `questions`."""

    faq: Faq
    exhausted: bool
    drops: Counter[str]
    seconds: dict[str, float]


def lanes(settings: Settings) -> int:
    """Articles in hand in one process: the models work on one while Python handles the other.

    Others' writers and grammar checkers are not known to be safe in threads.
    """
    return 1 if settings.writer or settings.languagetool else 2


_lock = Lock()
_loaded: dict[str, tuple[Models, Semaphore]] = {}
_unreported = Stopwatch()


def load(settings: Settings, threads: int | None) -> tuple[Models, Semaphore]:
    key = f"{recipe_hash(settings)} {settings.languagetool} {settings.device}"
    with _lock:
        if key not in _loaded:
            unload()  # A cluster's worker outlives a build.
            with _unreported("load models"):
                _loaded[key] = Models.load(settings, threads), Semaphore(lanes(settings))
        return _loaded[key]


def unload() -> None:
    while _loaded:
        _, (models, _) = _loaded.popitem()
        models.close()


def write(task: Task, threads: int | None) -> Written:
    if task.models != models_hash():
        raise AutoFaqError("A worker has other models than this AutoFAQ; install one release.")
    models, turn = load(task.settings, threads)
    try:
        with turn, exit_after(task.seconds()):
            outcome = make_faq(task.article, task.settings, models, task.previous)
    except AutoFaqError:
        raise  # A lost model or grammar server would fail every other page too.
    except Exception as error:
        raise PageError(f"writing its questions raised {error!r}") from None
    drops = Counter(j.dropped_by for j in outcome.judgements if j.dropped_by)
    seconds = {"load models": _unreported.pop("load models", 0), **outcome.seconds}
    return Written(outcome.faq, outcome.exhausted, drops, seconds)
