"""What a user would try instead: a chat model writes the FAQ, section by section.

Writes faq.jsonl, in the product's format, and articles.jsonl, with each article's cost.
"""

import argparse
import json
import random
import re
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TextIO

from autofaq.errors import AutoFaqError
from autofaq.models.chat import Chat, MalformedReply
from autofaq.models.replies import questions_in
from autofaq.passages import text_key
from autofaq.render.layout import section_url
from autofaq.settings import Settings
from autofaq.source import Source, read_pages
from autofaq_crawler.article import Article, Section
from autofaq_crawler.markup import plain

# A shorter section holds no answer, and a longer one is cut to fit a context of 8,192 tokens.
MIN_WORDS = 30
MAX_CHARACTERS = 16_000
MAX_TOKENS = 600
PROMPT = """\
Here is the section "{heading}" of the article "{title}":

{text}

Write up to 3 FAQ entries for this section. Ask what a reader would really ask, so that each \
question makes sense on its own. Answer in a few full sentences, using only the text above. \
Use this format:

Q: the question
A: the answer"""

_ANSWER_LABEL = re.compile(r"(?:^|(?<=\?) )[ \t*-]*(?:A|Answer) ?\d*:\**\s*", re.MULTILINE)
_QUESTION_LABEL = re.compile(r"[\s#*\d.)-]*(?:Q|Question) ?\d*[:.]")


def entries_in(reply: str) -> list[tuple[str, str]]:
    """Questions with their answers. The labels are optional, so that no model loses on format."""
    found: list[tuple[str, list[str]]] = []
    for line in _ANSWER_LABEL.sub("\nA: ", reply).splitlines():
        asked = questions_in(line)
        if _QUESTION_LABEL.match(line) or (asked and line.rstrip('*" ').endswith("?")):
            found.append((asked[0] if asked else _QUESTION_LABEL.sub("", line).strip("* "), []))
        elif found:
            found[-1][1].append(line.removeprefix("A: "))
    return [(question, answer) for question, lines in found if (answer := "\n".join(lines).strip())]


def section_text(section: Section) -> str:
    return "\n\n".join(block.plain() for block in section.blocks)


def write_article(article: Article, chat: Chat, sample: int | None, out: TextIO) -> dict[str, int]:
    """Writes the article's rows, and returns what was read for them."""
    usable = [s for s in article.sections if len(section_text(s).split()) >= MIN_WORDS]
    size = min(sample or len(usable), len(usable))
    chosen = sorted(random.Random(article.title).sample(range(len(usable)), size))
    seen: set[str] = set()
    words = 0
    for section in (usable[n] for n in chosen):
        text, heading = section_text(section)[:MAX_CHARACTERS], plain(section.heading)
        words += len(text.split())
        prompt = PROMPT.format(heading=heading or "Introduction", title=article.title, text=text)
        try:
            reply = chat.reply(prompt, MAX_TOKENS)
        except MalformedReply as fault:
            print(fault, file=sys.stderr)
            continue
        for question, answer in entries_in(reply):
            if (key := text_key(question)) in seen:
                continue
            seen.add(key)
            row = {
                "id": text_key(article.url + question),
                "url": article.url,
                "title": article.title,
                "section": heading,
                "source": section_url(article.url, section.anchor),
                "rank": len(seen),
                "score": None,
                "question": question,
                "answer": answer,
            }
            print(json.dumps(row), file=out, flush=True)
    return {
        "entries": len(seen),
        "sections_read": size,
        "sections": len(usable),
        "words_read": words,
        "words": len(article.plain().split()),
    }


def articles(places: Sequence[str]) -> Iterator[Article]:
    for place in places:
        source = Source(url=place) if "://" in place else Source(paths=[place])
        yield from (page for page in read_pages(source, follow=False) if isinstance(page, Article))


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("places", nargs="+", metavar="URL_OR_PATH")
    parser.add_argument("--endpoint", required=True, metavar="URL")
    parser.add_argument("--model", required=True, metavar="NAME")
    parser.add_argument("--out", required=True, type=Path, metavar="DIR")
    parser.add_argument("--sections", type=int, metavar="N", help="a seeded sample per article")
    arguments = parser.parse_args(argv)
    if arguments.sections is not None and arguments.sections < 1:
        parser.error("--sections must be at least 1")
    Settings(writer=arguments.model, endpoint=arguments.endpoint)  # Checks the address.
    chat, out = Chat(arguments.endpoint, arguments.model), arguments.out
    out.mkdir(parents=True, exist_ok=True)
    with (out / "faq.jsonl").open("w") as rows, (out / "articles.jsonl").open("w") as costs:
        for article in articles(arguments.places):
            start = time.perf_counter()
            read = write_article(article, chat, arguments.sections, rows)
            seconds = round(time.perf_counter() - start, 2)
            cost = {"url": article.url, "title": article.title, "seconds": seconds, **read}
            for file in (costs, sys.stdout):
                print(json.dumps(cost), file=file, flush=True)


if __name__ == "__main__":
    try:
        main()
    except AutoFaqError as error:
        sys.exit(str(error))
