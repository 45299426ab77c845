"""A small built site for the tests of `autofaq review`, with real passages and no model."""

import json
from pathlib import Path

from autofaq import Source, build_site, read_pages
from autofaq.faq import Faq
from autofaq.passages import Passage, paragraphs
from autofaq.review.app import review_app
from tests.faqs import seed

MORE = (
    "Bakers have argued about this for centuries, and every town has a way of its own which "
    "its people will defend against all comers, whatever the books on the shelf may say of it."
)
PAGES = {
    "bread.md": f"""# Bread

## Water

Hydration is the ratio of water to flour. {MORE}

## Salt

Salt slows the yeast and tightens the dough. {MORE}

## Heat

Write `<img src=x onerror=alert(1)>` on the oven door. {MORE}
""",
    "cake.md": f"""# Cake \\<b>&\\</b> more

## Sugar

Sugar keeps a cake moist for several days. {MORE}
""",
}


class Project:
    """Each section's first sentence answers "What about HEADING?"."""

    def __init__(self, folder: Path):
        self.folder, self.pages, self.state = folder, folder / "pages", folder / ".autofaq"
        self.edits = folder / "autofaq-edits.toml"
        self.ratings = folder / "autofaq-ratings.jsonl"
        self.pages.mkdir()
        for name, text in PAGES.items():
            (self.pages / name).write_text(text)
        self.build()

    def build(self, **options) -> list[str]:
        """The questions that are published."""
        source = Source(paths=(self.pages,), source_url="https://example.org/")
        articles = {article.url: article for article in read_pages(source)}

        def write(url, title):
            text = paragraphs(articles[url])
            entries = (Passage(p, 0, 1).entry(f"What about {p.heading}?", 0.5) for p in text)
            return Faq(url, title, tuple(entries))

        seed(self.state, source, write)
        edits, out = self.edits if self.edits.exists() else None, self.folder / "faq"
        build_site(source, out=out, state=self.state, edits=edits, **options)
        return [line["question"] for line in json_lines(out / "faq.jsonl")]

    def app(self, rate=False):
        return review_app(self.state, self.ratings, None if rate else self.edits)


def json_lines(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]
