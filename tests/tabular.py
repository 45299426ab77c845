"""Made-up entries, and a folder of pages for builds with questions from tables."""

from autofaq.faq import Entry, Piece
from autofaq.passages import text_key
from autofaq_crawler.article import Block
from tests.nights import article


def entry(question: str) -> Entry:
    answer = f"This answers {question}"
    return Entry(text_key(answer), question, (Piece(Block("paragraph", answer)),), "", "", 0.8)


def write(nights, title: str, extra: str) -> None:
    """The usual page of that title, with `extra` at the end of its article."""
    page = article(title).replace("</article>", f"{extra}</article>")
    (nights.docs / f"{title.lower()}.html").write_text(page)


def edit(nights, item: dict, decision: str):
    """Adds a decision on a line of faq.jsonl to the edits file, and returns the file."""
    file = nights.folder / "edits.toml"
    with file.open("a") as edits:
        edits.write(f'[[entry]]\nid = "{item["id"]}"\noriginal = "{item["question"]}"\n')
        edits.write(f"quote = '''{item['answer']}'''\n{decision}\n")
    return file
