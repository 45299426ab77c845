"""Time the default build and `eval.baseline` in turn, on the same long articles and cores."""

import argparse
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from autofaq.timing import Stopwatch
from eval.baseline import Baseline
from eval.builds import reread
from eval.timed import build, served, timed


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m eval.speed", description=__doc__)
    parser.add_argument("pages", nargs="+", type=Path, help="HTML files, an article each")
    parser.add_argument("--baseline", type=int, metavar="N", help="give it only the first N")
    args = parser.parse_args()
    with TemporaryDirectory() as name, served(Path(name)) as root:
        work = Path(name)
        (work / "site").mkdir()
        for n, page in enumerate(args.pages):
            shutil.copy(page, work / "site" / f"{n}.html")
        urls = [f"{root}site/{n}.html" for n in range(len(args.pages))]
        articles = list(map(reread, urls))
        print("Words:", *(len(article.plain().split()) for article in articles))
        print("autofaq --help:", timed("autofaq", "--help"))
        print("autofaq extract:", timed("autofaq", "extract", args.pages[0]))

        ours, theirs = build(urls[0], work / "one"), timed("eval.baseline", urls[0])
        print(f"One article, whole process: {ours}; baseline {theirs}")
        print(f"  {theirs.seconds / ours.seconds:.1f} times as fast", flush=True)

        # Our time includes the crawl, loading the models and publishing. The baseline's has none.
        site = build(f"{root}site/", work / "all")
        baseline, watch, compared = Baseline(), Stopwatch(), articles[: args.baseline]
        for article in compared:
            baseline.run(article, watch)
        stages = {stage: round(seconds / len(compared), 1) for stage, seconds in watch.items()}
        each = site.seconds / len(articles)
        print(f"A site: {site}; {each:.2f} s an article; baseline {stages}")
        print(f"  {sum(watch.values()) / len(compared) / each:.1f} times as fast")


if __name__ == "__main__":
    main()
