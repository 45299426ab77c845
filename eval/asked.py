"""Paragraphs with the sentences that people asked about, from SQuAD and Natural Questions."""

import re
from collections import defaultdict
from pathlib import Path

from autofaq.passages import Paragraph, paragraphs, text_key
from autofaq_crawler.article import Article, Block, Section
from eval import corpus


def squad(path: Path) -> list[tuple[Paragraph, dict]]:
    sentences = defaultdict(list)
    for row in corpus.rows(path):
        sentences[row["title"].replace("_", " "), row["paragraph"]].append(row["sentence"])
    return [pair for place, asked in sentences.items() for pair in _marked(*place, asked)]


def natural_questions(folder: Path) -> list[tuple[Paragraph, dict]]:
    return [
        pair
        for row in corpus.rows(folder / "qed_dev.jsonl")
        if row["sentence"]
        for pair in _marked(row["title"], _untokenised(row["paragraph"]), [row["sentence"]])
    ]


def _marked(title: str, text: str, sentences: list[str]) -> list[tuple[Paragraph, dict]]:
    """The paragraph, if it offers a choice and holds one of `sentences`."""
    section = Section("", "", 1, (Block("paragraph", " ".join(text.split())),))
    paragraph = paragraphs(Article("", title, (section,)))[0]
    keys = set(map(text_key, sentences))
    asked = [n for n, sentence in enumerate(paragraph.sentences) if text_key(sentence.text) in keys]
    return [(paragraph, {"asked": asked})] if asked and len(paragraph.sentences) > 1 else []


def _untokenised(text: str) -> str:
    return re.sub(r" (?=[.,;:?!)%]|'s\b)|(?<=\() ", "", text)
