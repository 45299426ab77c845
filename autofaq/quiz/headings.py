"""Cards for what a section opens by saying of its heading. Those beside it are its rivals."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from spacy.language import Language

from autofaq.quiz.card import Card
from autofaq.quiz.facts import Fact
from autofaq.quiz.nouns import REMARK, looks_like_a_term
from autofaq.quiz.usage import LONGEST_TERM, Usage
from autofaq.quiz.words import clues
from autofaq_crawler.article import Article
from autofaq_crawler.markup import masked

MIN_CLUES = 6

# What may be, or has a part in something, is as true of the next heading.
_HEDGE = re.compile(
    r"\b(?:may|can|often|sometimes|many|some|several|various|role|one of|been|not|no)\b"
)


def heading_cards(
    article: Article, found: Sequence[Fact], usage: Usage, nlp: Language
) -> Iterator[Card]:
    parents = _parents(article)
    by_heading = defaultdict[str, list[Fact]](list)
    for fact in found:
        if fact.passage.paragraph.opens_section and not fact.passage.term:
            by_heading[fact.passage.paragraph.section.heading].append(fact)
    for heading, opening in by_heading.items():
        name = re.sub(r"^(?:The|An?) ", "", heading)
        if not 0 < len(name.split()) <= LONGEST_TERM or not looks_like_a_term(name):
            continue
        pattern = re.compile(rf"(?i)(|(?:the|an?) )({re.escape(name)})( [a-z].+)")
        for fact in opening[:3]:
            if match := pattern.fullmatch(fact.text):
                before, key, after = match.groups()
                key = key if before else usage.inside_a_sentence(key)
                [parse] = nlp.pipe([masked(f"{fact.text}.")])
                verb = next(token for token in parse if token.idx > match.end(2))
                if verb.tag_ in ("VBZ", "VBP", "VBD") and usage.count(key) > 1:
                    sure = len(clues(after) - clues(f"{usage.title} {key}")) >= MIN_CLUES
                    sure &= not _HEDGE.search(after) and not any(
                        map(REMARK.fullmatch, after.split())
                    )
                    family = f"under {parents[heading]}"
                    yield Card(
                        fact,
                        "heading",
                        before,
                        key,
                        after,
                        0.9,
                        family=family,
                        sure=sure,
                        unique=False,
                    )
                    break


def _parents(article: Article) -> dict[str, str]:
    parents: dict[str, str] = {}
    above: dict[int, str] = {}
    for section in article.sections:
        parents[section.heading] = above.get(section.level - 1, "")
        above[section.level] = section.heading
    return parents
