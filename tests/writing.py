"""Two short passages for a question writer, and a chat server's replies."""

import json

from autofaq.passages import Passage, paragraphs
from autofaq_crawler.article import Article, Block, Section

YEAST = "Yeast makes bread rise because it turns sugar into carbon dioxide."
GLUTEN = "Gluten is a network of proteins that forms when wheat flour is mixed with water."
_SECTIONS = (
    Section("Yeast", "yeast", 2, (Block("paragraph", YEAST),)),
    Section("Gluten", "gluten", 2, (Block("paragraph", GLUTEN),)),
)
ARTICLE = Article("https://example.org/bread", "Bread", _SECTIONS)
PASSAGES = [Passage(paragraph, 0, 1) for paragraph in paragraphs(ARTICLE)]


def completion(text: str | None) -> str:
    return json.dumps({"choices": [{"message": {"role": "assistant", "content": text}}]})
