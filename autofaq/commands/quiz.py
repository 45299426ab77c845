from pathlib import Path

from autofaq.config import Config
from autofaq.models.startup import import_spacy
from autofaq.option import Option
from autofaq.options import DEVICE, SOURCE
from autofaq.printing import counted
from autofaq.quiz.item import KINDS, parse_kinds
lazy from autofaq.quiz.build import build_quizzes
lazy from autofaq.render.paths import HOME

HELP = "write quizzes: a self-marking page, and files for Moodle and Anki"
OPTIONS = (
    *SOURCE,
    Option(
        "kinds", "the kinds of item, parted by commas", default=",".join(KINDS), check=parse_kinds
    ),
    Option("items", "at most this many for an article", kind=int, least=1, default=12),
    Option("out", "where the quizzes go", kind=Path, metavar="DIR", default="quiz"),
    DEVICE,
)


def run(config: Config) -> None:
    source = config.source()
    kinds = parse_kinds(config.kinds)
    import_spacy()
    quizzes = build_quizzes(source, kinds, config.items, config.out, config.device, print)
    print(f"{counted(sum(len(quiz.items) for quiz in quizzes), 'item')} in {config.out / HOME}.")
