"""Time the pipeline on single articles, with the models loaded, and report its peak memory."""

import argparse
import resource
import time

import pandas as pd

from autofaq.models.loader import Models
from autofaq.pipeline import make_faq
from autofaq.settings import Settings
from eval.builds import reread


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m eval.speed", description=__doc__)
    parser.add_argument("urls", nargs="+")
    articles = list(map(reread, parser.parse_args().urls))
    models, rows = Models.load(Settings()), {}
    for article in articles:
        began = time.perf_counter()
        outcome = make_faq(article, Settings(), models)
        seconds = time.perf_counter() - began
        words = len(article.plain().split())
        rows[article.title[:40]] = {"words": words, "seconds": seconds, **outcome.seconds}
    print(pd.DataFrame(rows).T.round(1).to_string())
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20:.2f} GiB")


if __name__ == "__main__":
    main()
