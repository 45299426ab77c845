"""The whole job of `autofaq quiz`: read the pages, make their quizzes, and write every format."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import cache
from pathlib import Path

from autofaq.errors import AutoFaqError, UsageError
from autofaq.output import open_output
from autofaq.printing import counted, page_line, unread_line
from autofaq.quiz import formats
from autofaq.quiz.item import Kind, Quiz
from autofaq.quiz.making import make_quiz
from autofaq.quiz.models import QuizModels
from autofaq.quiz.pages import pages
from autofaq.quiz.study import study
from autofaq.render.paths import HOME
from autofaq.settings import Device
from autofaq.source import Source, read_pages
from autofaq_crawler.article import Article
from autofaq_crawler.errors import Unread

DATA = "quiz.jsonl"
FORMATS = {"quiz.gift": formats.gift, "anki.txt": formats.anki, DATA: formats.jsonl}


def build_quizzes(
    source: Source,
    kinds: Sequence[Kind],
    wanted: int,
    out: Path,
    device: Device,
    say: Callable[[str], None],
) -> list[Quiz]:
    """Writes the quizzes that have any items into `out`, and tells `say` of each page."""
    with open_output(out) as output:
        if output.files() and DATA not in output.files():
            raise UsageError(f"{out} holds an FAQ; choose another folder for the quiz.")
        output.check([HOME, *FORMATS])
        quizzes = []
        with closing(read_pages(source, passed_over=(out,))) as read:
            for quiz in _quizzes(_articles(read, say), kinds, wanted, device):
                say(page_line("built", quiz.url, counted(len(quiz.items), "item")))
                quizzes += [quiz] if quiz.items else []
        if not quizzes:
            raise AutoFaqError(
                "No quiz could be made: no page defines a term or says what someone held or did."
            )
        files = [*pages(quizzes), *((name, write(quizzes)) for name, write in FORMATS.items())]
        output.publish((name, text.encode(errors="replace")) for name, text in files)
    return quizzes


def _articles(read: Iterable[Article | Unread], say: Callable[[str], None]) -> Iterator[Article]:
    for page in read:
        if isinstance(page, Unread):
            say(unread_line(page))
        else:
            yield page


def _quizzes(
    articles: Iterator[Article], kinds: Sequence[Kind], wanted: int, device: Device
) -> Iterator[Quiz]:
    models = cache(lambda: QuizModels(device))  # Not before there is an article.
    for article in articles:
        yield make_quiz(study(article, wanted, models()), kinds, wanted, models())
