"""The pipeline with the real models, and a floor on its quality."""

import math
import re
from contextlib import closing
from dataclasses import replace

import pytest

from autofaq import Settings, Source, read_pages
from autofaq.duplicates import Page
from autofaq.models.loader import Models, load_writer
from autofaq.models.ranker import Choice
from autofaq.pipeline import make_faq
from autofaq.proposal import Proposal
from autofaq_crawler.article import Article, Block
from tests.faqs import SAMPLE_SITE
from tests.texts import article, paragraph, passage

TIDES = (
    "Tides are caused mainly by the gravity of the Moon. The Moon pulls hardest on the nearest "
    "water, and so stretches the oceans into two bulges through which the Earth turns."
)


@pytest.fixture(scope="module")
def models():
    with closing(Models.load(Settings())) as models:
        yield models


@pytest.fixture(scope="module")
def articles():
    pages = read_pages(Source(paths=[SAMPLE_SITE]))
    return {page.title: page for page in pages if isinstance(page, Article)}


@pytest.fixture(scope="module")
def outcomes(articles, models):
    return {title: make_faq(each, Settings(), models) for title, each in articles.items()}


def test_answers_are_the_sources_sentences_in_order_and_each_is_used_once(articles, outcomes):
    for title, outcome in outcomes.items():
        source, used = articles[title].plain().lower(), []
        for entry in outcome.faq.entries:
            texts = [re.sub(r"^\[.*?\] ", "", p.block.plain()).lower() for p in entry.answer]
            at = 0
            for text in texts:
                at = source.index(text, at)
            assert sum(piece.key for piece in entry.answer) == 1
            used += texts
        assert len(used) == len(set(used))


def test_a_page_opens_with_what_its_subject_is(outcomes):
    firsts = [outcomes[title].faq.entries[0].question for title in ("Yeast", "Gluten", "Staling")]
    assert firsts == ["What is yeast?", "What is gluten?", "What is staling?"]


def test_a_page_has_enough_entries_and_they_are_no_quiz(outcomes):
    questions = [e.question for outcome in outcomes.values() for e in outcome.faq.entries]
    assert min(len(outcome.faq.entries) for outcome in outcomes.values()) >= 5
    assert sum(q.startswith(("Why", "How do")) for q in questions) >= len(questions) / 4
    assert not [q for q in questions if re.search(r"\b(passage|author|what year)\b", q.lower())]


def test_every_candidate_is_published_or_has_a_reason(outcomes):
    for outcome in outcomes.values():
        kept = [j for j in outcome.judgements if not j.dropped_by]
        assert len(kept) == len(outcome.faq.entries)
        assert all(j.reason for j in outcome.judgements if j.dropped_by)
        for judgement in kept:
            passed = {name for name, verdict in judgement.verdicts.items() if verdict.passed}
            assert passed >= {"qa_match", "grammar", "wh_words", "ner"}
        assert outcome.faq.note.startswith("passages that could stand alone")


def test_the_ranker_prefers_the_sound_entry(models):
    questions = [
        "What causes tides?",
        "Why does the Moon have no effect on tides?",
        "How are tides predicted?",
        "What does it do?",
    ]
    leaning = "This second effect is also weaker than the other, as the example showed."
    ratings, [lean] = models.ranker.rate(
        [Choice("Tides", TIDES, questions), Choice("Tides", leaning, questions[:1])]
    )
    good, *bad = (rating.answer * rating.question for rating in [*ratings, lean])
    assert good > 0.5
    assert max(bad) < 0.3


def test_the_summariser_knows_a_sentence_that_leans_on_another(models):
    text = f"{TIDES} This view was rejected by him. Spring tides occur at new and full moon."
    [scores] = models.summariser.score([paragraph(text)])
    assert scores.opens[2] < 0.2 < 0.7 < min(scores.opens[0], scores.opens[3])
    assert scores.promise[2] < scores.promise[0]


def test_the_summarisers_vectors_tell_what_a_sentence_is_about(models):
    text = "The Moon pulls on the oceans. Yeast makes dough rise. Tides follow the lunar orbit."
    [scores] = models.summariser.score([paragraph(text)])
    moon, yeast, tides = (row / math.hypot(*row) for row in scores.meaning)
    assert moon @ tides > max(moon @ yeast, yeast @ tides)


@pytest.mark.parametrize(
    ("second", "same"),
    [
        ("What are the causes of spring tides?", True),
        ("What causes neap tides?", False),
        ("Why are spring tides dangerous?", False),
    ],
)
def test_one_meaning_is_asked_once(models, second, same):
    one, other = (Proposal(q, passage(TIDES), {}) for q in ("What causes spring tides?", second))
    page = Page([one, other], models.embedder)
    page.add(one, ["One."])
    page.add(other, ["Another."])
    assert page.entries == ([one] if same else [one, other])


def test_questions_is_a_ceiling(articles, models):
    faq = make_faq(articles["Yeast"], Settings(questions=2), models).faq
    assert (len(faq.entries), faq.entries[0].question, faq.note) == (2, "What is yeast?", "")


@pytest.mark.parametrize("recipe", ["default", "paper"])
@pytest.mark.parametrize("blocks", [(), (Block("code", "x = 1"),), ("And so",)])
def test_an_article_with_nothing_to_say_gets_a_note(models, recipe, blocks):
    faq = make_faq(article(*blocks), Settings(recipe=recipe), models).faq
    assert (faq.entries, faq.note) == ((), "no passage stands alone as an answer")


def test_the_papers_recipe(articles, models):
    settings = Settings(recipe="paper")
    outcome = make_faq(articles["Yeast"], settings, replace(models, writer=load_writer(settings)))
    kept = [j for j in outcome.judgements if not j.dropped_by]
    assert len(kept) == len(outcome.faq.entries) >= 5
    for judgement in kept:
        assert judgement.verdicts["qa_match"].passed
        assert sum(not verdict.passed for verdict in judgement.verdicts.values()) <= 1
    named = {j.question for j in kept if j.verdicts["ner"].passed}
    assert {entry.question for entry in outcome.faq.entries[: len(named)]} == named
    assert any("span" in judgement.reason for judgement in outcome.judgements)


def edited(article, old, new):
    def edit(section):
        blocks = tuple(replace(b, text=b.text.replace(old, new)) for b in section.blocks)
        return replace(section, blocks=blocks)

    changed = replace(article, sections=tuple(map(edit, article.sections)))
    assert changed != article
    return changed


def test_an_edit_leaves_the_other_entries_as_they_were(articles, outcomes, models):
    before = outcomes["Yeast"].faq
    # No model would write these, so they can only have been kept.
    entries = tuple(replace(e, question=f"Question {n}?") for n, e in enumerate(before.entries))
    ending = entries[2].answer[-1].block.text[-30:]
    changed = edited(articles["Yeast"], ending, f"{ending[:-1]} in most kitchens.")
    after = make_faq(changed, Settings(), models, replace(before, entries=entries)).faq
    assert [e for e in after.entries if e.id in {e.id for e in entries}] == [
        *entries[:2],
        *entries[3:],
    ]
    assert sum("in most kitchens" in entry.plain_answer() for entry in after.entries) == 1


def test_a_kept_entry_takes_the_sources_new_punctuation(articles, outcomes, models):
    before = outcomes["Yeast"].faq
    full = Settings(questions=len(before.entries))
    after = make_faq(edited(articles["Yeast"], ", and", "; and"), full, models, before).faq
    assert [(e.id, e.question) for e in after.entries] == [
        (e.id, e.question) for e in before.entries
    ]
    assert [e.plain_answer() for e in after.entries] == [
        e.plain_answer().replace(", and", "; and") for e in before.entries
    ]
