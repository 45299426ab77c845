"""Our model-written labels, joined to the paragraphs that they were written for."""

from collections.abc import Container, Iterable, Sequence

from autofaq.openings import without_connective
from autofaq.passages import Paragraph, Passage, paragraphs
from autofaq.summarise import as_scored
from autofaq_crawler.article import Article
from eval import corpus

Rows = Sequence[tuple[Paragraph, dict]]


def labelled(name: str, articles: Iterable[Article]) -> list[tuple[Paragraph, dict]]:
    """Each row of the label file `name` whose paragraph is among `articles`."""
    found = {p.key: p for article in articles for p in paragraphs(article)}
    rows = corpus.rows(corpus.LABELS / name)
    joined = [
        (found[row["paragraph"]], row)
        for row in rows
        if row["paragraph"] in found and len(found[row["paragraph"]].sentences) == row["sentences"]
    ]
    print(f"{name}: found the text of {len(joined)} of {len(rows)} rows", flush=True)
    return joined


def passage(paragraph: Paragraph, row: dict) -> Passage:
    """The answer that a row of ratings is about, with its opening edited as the rater saw it."""
    opening = without_connective(paragraph.sentences[row["start"]])
    if row["name"]:
        opening = opening.reworded(f"{row['name']} {opening.blocks[0].text.partition(' ')[2]}")
    return Passage(paragraph, row["start"], row["stop"], opening)


def as_read(paragraph: Paragraph, row: dict) -> Paragraph:
    """What the summariser reads, for a row of ratings."""
    openings = list(paragraph.sentences)
    openings[row["start"]] = passage(paragraph, row).sentences[0]
    return as_scored(paragraph, openings)


def went_well(row: dict) -> bool:
    """Whether a rated answer, and at least half of its questions, were good."""
    good = [fault == "-" for _, fault in row["questions"]]
    return bool(row["answer"]) and 2 * sum(good) >= len(good)


def held_out(paragraph: Paragraph) -> bool:
    """One article in ten is kept from the small models, to measure them."""
    return corpus.share(paragraph.title) % 10 == 0


def training(rows: Iterable[tuple[Paragraph, dict]]) -> list[tuple[Paragraph, dict]]:
    return [(paragraph, row) for paragraph, row in rows if not held_out(paragraph)]


def of_rounds(
    rows: Iterable[tuple[Paragraph, dict]], rounds: Container[int]
) -> list[tuple[Paragraph, dict]]:
    return [(paragraph, row) for paragraph, row in rows if row["round"] in rounds]
