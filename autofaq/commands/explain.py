import json
from dataclasses import asdict

from autofaq.config import Config
from autofaq.models.startup import import_spacy
from autofaq.option import Option
from autofaq.options import PAGE, SETTINGS
from autofaq.printing import printable
lazy from autofaq.explain import explain_article, explanation

HELP = "show why each question was kept or dropped"
OPTIONS = (*PAGE, *SETTINGS, Option("json", "print JSON", kind=bool, saved=False))


def run(config: Config) -> None:
    source, settings = config.source(), config.settings()
    import_spacy()
    outcome = explain_article(source, settings)
    if config.json:
        faq = outcome.faq
        fields = {"url": faq.url, "title": faq.title, "note": faq.note}
        candidates = [asdict(judgement) for judgement in outcome.judgements]
        print(json.dumps({**fields, "candidates": candidates}, indent=2))
    else:
        print(printable("\n".join(explanation(outcome))))
