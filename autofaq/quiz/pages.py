"""The self-marking pages. Each is one file, so that it can be mailed or uploaded as it is."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from markupsafe import Markup

from autofaq.quiz.item import Quiz
from autofaq.render import html, layout
from autofaq.render.looks import environment
from autofaq.render.paths import HOME, page_path
from autofaq_crawler import marks


def pages(quizzes: Sequence[Quiz]) -> Iterator[tuple[str, str]]:
    """Each file's name and text. A lone quiz is the home page."""
    templates = environment(Path(__file__).with_name("templates"))
    templates.filters.update(html=lambda text: Markup(html.inline(text)), href=layout.href)
    templates.tests["linkable"] = layout.is_linkable
    templates.globals.update(generator=marks.GENERATOR, machine_written=layout.MACHINE_WRITTEN)
    if len(quizzes) == 1:
        yield HOME, templates.get_template("quiz.html").render(quiz=quizzes[0], home="")
        return
    files = {page_path(quiz.url, "html"): quiz for quiz in quizzes}
    for name, quiz in files.items():
        yield name, templates.get_template("quiz.html").render(quiz=quiz, home=HOME)
    yield HOME, templates.get_template("quizzes.html").render(files=files)
