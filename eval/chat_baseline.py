"""What a user would try instead: a chat model writes the FAQ, section by section.

The result is a faq.jsonl in the product's format.
"""

import argparse
import random
import re
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from autofaq.models.chat import Chat
from autofaq.models.replies import questions_in
from autofaq.passages import text_key
from autofaq.render.layout import section_url
from autofaq.render.paths import ENTRIES
from autofaq_crawler.article import Article, Section
from autofaq_crawler.markup import plain
from eval.builds import reread
from eval.sheet import write_jsonl

MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
# A shorter section holds no answer, and a longer one is cut to fit a context of 8,192 tokens.
MIN_WORDS = 30
MAX_CHARACTERS = 16_000
MAX_TOKENS = 600
PROMPT = """\
Here is the section "{heading}" of the article "{title}":

{text}

Write three FAQ entries for this section. Ask what a reader would really ask, so that each \
question makes sense on its own. Answer in a few full sentences, using only the text above. \
Use this format:

Q1: the first question
A1: its answer
Q2: the second question
A2: its answer
Q3: the third question
A3: its answer"""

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


def sections(article: Article, sample: int | None) -> list[Section]:
    usable = [s for s in article.sections if len(section_text(s).split()) >= MIN_WORDS]
    return random.Random(article.title).sample(usable, min(sample or len(usable), len(usable)))


def prompt(article: Article, section: Section) -> str:
    heading, text = plain(section.heading) or "Introduction", section_text(section)
    return PROMPT.format(heading=heading, title=article.title, text=text[:MAX_CHARACTERS])


def rows(asked: Sequence[tuple[Article, Section]], replies: Sequence[str]) -> Iterator[dict]:
    seen: dict[str, set[str]] = {}
    for (article, section), reply in zip(asked, replies, strict=True):
        questions = seen.setdefault(article.url, set())
        for question, answer in entries_in(reply):
            if text_key(question) not in questions:
                questions.add(text_key(question))
                yield {
                    "id": text_key(article.url + question),
                    "url": article.url,
                    "title": article.title,
                    "section": plain(section.heading),
                    "source": section_url(article.url, section.anchor),
                    "rank": len(questions),
                    "score": None,
                    "question": question,
                    "answer": answer,
                }


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m eval.chat_baseline", description=__doc__)
    parser.add_argument("urls", nargs="+")
    parser.add_argument("--endpoint", required=True, help="an OpenAI-compatible server")
    parser.add_argument("--model", default=MODEL)
    parser.add_argument("--out", required=True, type=Path, metavar="DIR")
    parser.add_argument("--sections", type=int, metavar="N", help="a seeded sample per article")
    args = parser.parse_args(argv)
    chat = Chat(args.endpoint, args.model)
    asked = [(a, section) for a in map(reread, args.urls) for section in sections(a, args.sections)]
    args.out.mkdir(parents=True, exist_ok=True)
    began, replies, words = time.monotonic(), [], 0
    for count, (article, section) in enumerate(asked, 1):
        replies.append(chat.reply(prompt(article, section), MAX_TOKENS))
        write_jsonl(args.out / ENTRIES, rows(asked[:count], replies))  # A run may be cut short.
        words += len(section_text(section)[:MAX_CHARACTERS].split())
        print(f"{count} sections, {words:,} words: {time.monotonic() - began:.0f} s", flush=True)


if __name__ == "__main__":
    main()
