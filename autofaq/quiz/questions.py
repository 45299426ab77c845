"""A question for a year. It turns its verb around, which the span writer does well."""

import re

from autofaq import spelling
from autofaq.models.writer import span_prompt
from autofaq.passages import readable
from autofaq.quiz.card import Card
from autofaq.quiz.models import QuizModels
from autofaq.quiz.usage import Usage
from autofaq.quiz.words import clues, overlap
from autofaq_heuristics import grammar, standalone

BEAMS = 4
# A question that drops more of its statement than this may fit other answers too.
MIN_KEPT = 0.8

_OPENING = re.compile("(?:When|In what year) ")


def written_question(card: Card, usage: Usage, models: QuizModels) -> str:
    """The likeliest question that says what the statement does and no more, or ""."""
    start = len(readable(card.before))
    prompt = span_prompt(readable(card.statement), start, start + len(readable(card.key)))
    [drafts] = models.writer.write([prompt], BEAMS)
    for draft in drafts:
        question = spelling.restore(draft.text, card.fact.passage)
        # The writer drops the capital of a name that opened the statement.
        if usage.is_name(first := card.before.split()[0]):
            question = question.replace(f" {first.lower()} ", f" {first} ")
        opening = _OPENING.match(question)
        if not opening or overlap(card.before, question) < MIN_KEPT:
            continue
        # One word may be the verb in another form.
        if len(clues(question[opening.end() :]) - clues(card.clue)) > (" did " in question):
            continue
        parses = list(models.nlp.pipe([readable(question)]))
        if all(module.check(parses)[0].passed for module in (grammar, standalone)):
            return question
    return ""
