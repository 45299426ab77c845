"""Scores extraction against annotated article bodies: python -m eval.extraction DATA_FOLDER"""

import argparse
import gzip
import json
import re
from collections import Counter
from pathlib import Path
from statistics import mean

from autofaq_crawler.errors import NotAnArticle
from autofaq_crawler.extract import extract_html
from autofaq_crawler.markup import plain


def four_grams(text: str) -> Counter[tuple[str, ...]]:
    words = re.findall(r"\w+", text)
    return Counter(tuple(words[i : i + 4]) for i in range(len(words) - 3))


def score(found: str, gold: str) -> tuple[float, float, float]:
    """Precision, recall and F1 over word 4-grams."""
    ours, theirs = four_grams(found), four_grams(gold)
    shared = (ours & theirs).total()
    if not shared:
        return 0.0, 0.0, 0.0
    return shared / ours.total(), shared / theirs.total(), 2 * shared / (ours + theirs).total()


def body(html: str, url: str) -> str:
    """Headings and blocks. The annotations leave out the title."""
    try:
        sections = extract_html(html, url).sections
    except NotAnArticle:
        return ""
    return plain("\n".join(t for s in sections for t in (s.heading, *(b.text for b in s.blocks))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with pages.jsonl.gz (url, html, gold)")
    with gzip.open(parser.parse_args().data / "pages.jsonl.gz") as lines:
        pages = [json.loads(line) for line in lines]
    scores = {page["url"]: score(body(page["html"], page["url"]), page["gold"]) for page in pages}
    row = "precision {:.3f}  recall {:.3f}  F1 {:.3f}  {}"
    for url in sorted(scores, key=lambda url: scores[url][2])[:10]:
        print(row.format(*scores[url], url))
    print(row.format(*map(mean, zip(*scores.values(), strict=True)), f"mean of {len(pages)} pages"))


if __name__ == "__main__":
    main()
