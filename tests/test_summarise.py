"""How scores become passages. The trained model is tested in test_pipeline.py."""

from dataclasses import replace

import numpy as np
import pytest

from autofaq.models.summariser import SentenceScores
from autofaq.openings import without_connective
from autofaq.passages import Passage, paragraphs
from autofaq.shortlist import Shortlist, spread
from autofaq.summarise import Summary, summarise
from autofaq.textrank import centrality
from autofaq_crawler.article import Article, Block, Section
from autofaq_crawler.markup import code
from tests.texts import paragraph

FILL = "with enough plain words in it to be a whole answer for any reader"


def scored(starts, continues, opens=None):
    """The scores of an article of one paragraph."""
    rows = [[1] * len(starts), opens or [1] * len(starts), starts, continues, starts]
    return [SentenceScores(*np.array(rows, np.float32), np.eye(len(starts)))]


def spans(sentences, scores):
    whole = paragraph(" ".join(sentence.replace("…", FILL) for sentence in sentences))
    found = summarise([whole], [whole.sentences], scores)
    return [(summary.passage.start, summary.passage.stop) for summary in found]


def test_passages_follow_the_scores_and_share_no_sentence():
    scores = scored([0.5, 0.1, 0.9, 0.1], [0, 0.9, 0.9, 0.9])
    assert spans(["One ….", "Two ….", "Three ….", "Four …."], scores) == [(2, 4), (0, 2)]


def test_no_passage_opens_on_a_sentence_that_leans_on_another():
    assert spans(["One ….", "This …."], scored([0.2, 0.9], [0, 0], opens=[1, 0.1])) == [(0, 1)]


def test_no_passage_ends_on_a_question_or_an_announcement():
    scores = scored([0.9, 0, 0], [0, 0.9, 0.9], opens=[1, 0, 0])
    assert spans(["One ….", "Why …?", "These …:"], scores) == [(0, 1)]


def test_no_passage_points_elsewhere_on_the_page():
    scores = scored([0.9, 0.1], [0, 0.9])
    assert spans(["One ….", "The next section …."], scores) == [(0, 1)]


def test_no_passage_cites_a_numbered_claim_that_it_lacks():
    assert spans(["Claim (3) fails …."], scored([0.9], [0])) == []
    assert spans(["It needs (1) water and (2) a moon, …."], scored([0.9], [0])) == [(0, 1)]


def test_no_passage_holds_a_citation_inside_a_remark():
    assert spans(["One (a view of Lee 2004, since dropped) …."], scored([0.9], [0])) == []
    assert spans(["One (born 3 October 1950, in Leeds) …."], scored([0.9], [0])) == [(0, 1)]


def test_no_passage_opens_in_mid_series_or_repeats_the_authors_slip():
    assert spans(["A third view ….", "It goes to to sea …."], scored([0.9, 0.9], [0, 0])) == []


def test_no_passage_opens_on_a_subtitle():
    whole = paragraph("All about tides", f"One {FILL}.")
    [summary] = summarise([whole], [whole.sentences], scored([0.9, 0.5], [0, 0.9]))
    assert summary.passage.start == 1


def test_textrank_prefers_the_sentence_that_is_like_the_others():
    vectors = np.array([[1, 0, 0], [0.7, 0.7, 0], [0, 1, 0], [0, 0, 1]], np.float32)
    ranks = centrality(vectors)
    assert (ranks.argmax(), ranks.argmin()) == (1, 3)


@pytest.mark.parametrize(("is_thin", "wanted"), [(False, [2, 3, 4]), (True, [2, 3, 4, 0, 1])])
def test_a_section_with_no_entry_is_tried_again(is_thin, wanted):
    whole = paragraph("One.")
    found = [Summary(Passage(replace(whole, part=p), 0, 1), 1, 1) for p in (1, 1, 2, 2, 2, 2, 1)]
    second = Shortlist(found[:1] * 18, found[:3], found[3:]).second(is_thin, served={1})
    assert [found.index(summary) for summary in second] == wanted


def test_spread_serves_every_part_first():
    parts = (replace(paragraph("Tides rise."), part=n) for n in (1, 1, 2, 1, 3))
    found = [Summary(Passage(part, 0, 1), 1, 1) for part in parts]
    assert [found.index(summary) for summary in spread(found, each=1)] == [0, 2, 4, 1, 3]


def test_no_passage_cites_an_equation_or_has_a_list_that_points_elsewhere():
    assert spans([r"One (\ref{sum}) …."], scored([0.9], [0])) == []
    whole = paragraph(f"Two tides {FILL}:", Block("bullets", "spring\nneap, described below"))
    assert summarise([whole], [whole.sentences], scored([0.9], [0])) == []


def test_a_series_is_read_to_its_end_or_not_used():
    series = ["Tides have two causes ….", "First, the Moon ….", "Second, the Sun ….", "Waves …."]
    scores = scored([0.9, 0, 0, 0], [0, 0.9, 0, 0], opens=[1, 0, 0, 0])
    assert spans(series, scores) == [(0, 3)]
    assert spans([*series[:2], "Waves ….", "Foam …."], scores) == []


def test_a_passage_ends_neither_in_a_quotation_nor_in_the_next_definition():
    assert spans(["He wrote “tides …."], scored([0.9], [0])) == []
    whole = paragraph(f"ebb: Water {FILL}.", f"flood: Water {FILL}.")
    found = summarise([whole], [whole.sentences], scored([0.9, 0.8], [0, 1]))
    assert [(s.passage.start, s.passage.stop) for s in found] == [(0, 1), (1, 2)]


@pytest.mark.parametrize(
    ("sentence", "usable"),
    [
        ("Neap tides, however, are weak ….", False),
        ("The Sun also pulls ….", False),
        ("More generally, tides vary ….", False),
        ("For present purposes tides are waves ….", False),
        ("We will not much be concerned with tides ….", False),
        ("Tides obey the rule above, ….", False),
        ("Lee 1988 adds a term ….", False),
        ("As he says in Lee 2013c, tides are waves ….", False),
        ("Tides are like sighs (Lee, On Seas, vol. 2, col. 9) ….", False),
        ("Tides are like breath (Phaedo, 111d) ….", False),
        ("Tides are stored as described in the txt section ….", False),
        ("Below we illustrate tides ….", False),
        ("See Tide Tables for more ….", False),
        ("Tides vary …; see Table 8.3.", False),
        ("The tables below give tides ….", False),
        ("Description: Sets the tide ….", False),
        ("[Editor’s Note: This replaces the former text ….]", False),
        ("You can read more about tides ….", False),
        ("Tides are documented under Seas ….", False),
        ("For more information on tides …, ask.", False),
        ("The sections that follow give tides ….", False),
        ("which is a tide ….", False),
        ("pytest is a runner of tests ….", True),
        ("Tides fall below the mark ….", True),
        ("Boats moor in the northern section ….", True),
        ("Sail out, see how tides turn ….", True),
        ("A tide, also known as a flux, comes ….", True),
        ("You can also sail ….", True),
        ("Water at 40 degrees or above, …, kills yeast.", True),
        ("The Summer 2012 floods came ….", True),
    ],
)
def test_wording_that_needs_the_rest_of_the_page(sentence, usable):
    assert bool(spans([sentence], scored([0.9], [0]))) == usable


def test_no_passage_runs_through_a_label():
    whole = paragraph(f"One {FILL}.", "► Table Of Contents", f"Two {FILL}.")
    found = summarise([whole], [whole.sentences], scored([0.9, 0, 0.5], [0, 1, 1]))
    assert [(s.passage.start, s.passage.stop) for s in found] == [(0, 1), (2, 3)]


def test_a_sentence_may_point_below_at_its_own_listing():
    whole = paragraph(f"Ask for tides {FILL}, as shown below:", Block("code", "tides()"))
    assert len(summarise([whole], [whole.sentences], scored([0.9], [0]))) == 1


@pytest.mark.parametrize(
    ("sentences", "wanted"),
    [
        (["Seas move ….", "A tide is a long wave ….", "Foam …."], (1, 2)),
        (["A tide is a long wave that the Moon raises.", "It turns ….", "Foam …."], (0, 2)),
        (["A tide is a long wave that the Moon raises.", "See Waves.", "Foam …."], (0, 1)),
    ],
)
def test_the_definition_is_a_passage_whatever_the_scores(sentences, wanted):
    whole = paragraph(" ".join(sentences).replace("…", f"{FILL} at all"))
    found = summarise([whole], [whole.sentences], scored([0.1] * 3, [0] * 3, opens=[0.1] * 3))
    assert [(s.question, s.passage.start, s.passage.stop) for s in found] == [
        ("What is a tide?", *wanted)
    ]


def test_a_definition_that_leans_back_keeps_what_it_leans_on():
    whole = paragraph(f"Seas rise {FILL}. A tide is a wave of this kind.")
    [found] = summarise([whole], [whole.sentences], scored([0.1, 0.1], [0, 0]))
    assert (found.question, found.passage.start, found.key) == ("What is a tide?", 0, 1)


def test_a_definition_loses_its_pointer_to_an_earlier_page():
    whole = paragraph("As previously discussed, a tide is a long wave.")
    opening = tuple(map(without_connective, whole.sentences))
    [found] = summarise([whole], [opening], scored([0.1], [0]))
    assert found.passage.text == "A tide is a long wave."


def test_an_answer_keeps_the_example_after_its_paragraph():
    whole = paragraph(f"Ask {FILL}, {FILL}, {FILL}.", "For example:", Block("code", "tides()"))
    [found] = summarise([whole], [whole.sentences], scored([0.9, 0], [0, 0], opens=[1, 0]))
    assert found.passage.text.endswith("[code: tides()]")


def offered(sections, scores):
    text = paragraphs(Article("page", "Tides", tuple(sections)))
    found = summarise(text, [p.sentences for p in text], scores * len(text))
    return [summary.passage.paragraph.heading for summary in found]


@pytest.mark.parametrize(("count", "wanted"), [(2, ["ebb", "neap"]), (3, [])])
def test_reference_entries_that_a_template_wrote_are_no_answers(count, wanted):
    entries = [
        Section(name, name, 2, (Block("paragraph", f"Apply {code(name)} {FILL}."),), code(name))
        for name in ("ebb", "neap", "flood")[:count]
    ]
    assert offered(entries, scored([0.9], [0])) == wanted


@pytest.mark.parametrize(("opens", "wanted"), [(0.3, ["Why"]), (0.1, [])])
def test_a_main_section_without_a_passage_offers_its_start(opens, wanted):
    section = Section("Why", "", 2, (Block("paragraph", f"One {FILL}."),))
    assert offered([section], scored([0.3], [0], opens=[opens])) == wanted
