from autofaq.config import Config
from autofaq.models.startup import import_spacy
from autofaq.option import Option
from autofaq.options import DEVICE
from autofaq.printing import one_line
lazy from autofaq.ask import ask

HELP = "write the questions that a sentence answers"
OPTIONS = (
    Option("text", "a sentence or a few, in quotes", metavar="TEXT", positional=True, saved=False),
    Option("answer", "ask only for these words of the text", metavar="SPAN", saved=False),
    DEVICE,
)


def run(config: Config) -> None:
    import_spacy()
    for question, answer in ask(config.text, config.answer, config.device):
        print(one_line(question) + ("" if config.answer else f"\t{one_line(answer)}"))
