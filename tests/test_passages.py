from autofaq.passages import MAX_SENTENCES, paragraphs, text_key
from autofaq.proposal import Proposal
from autofaq_crawler.article import Article, Block, Section
from autofaq_crawler.markup import code, math
from tests.texts import article, paragraph, passage

LONG = "The sea " + "rises and falls " * 12 + "daily."


def answer(*blocks, **place):
    return Proposal("Why?", passage(*blocks, **place), {}).entry().plain_answer()


def test_a_sentence_keeps_the_list_that_it_introduces():
    text = answer("Tides vary. There are two kinds:", Block("bullets", "spring\nneap"))
    assert text == "Tides vary. There are two kinds:\n\n- spring\n- neap"


def test_steps_keep_their_listing_and_go_on_after_it():
    blocks = "Do this:", Block("bullets", "Add:"), Block("code", "x"), Block("bullets", "Save.")
    assert answer(*blocks) == "Do this:\n\n- Add:\n\nx\n\n- Save."


def test_items_are_not_parted_from_what_frames_them():
    blocks = "Common beliefs are false.", Block("bullets", "The Sun makes no tide.")
    assert len(paragraphs(article(*blocks))) == 1


def test_a_sentence_that_announces_more_is_not_finished():
    sentences = paragraph(f"It holds that {math('x=1.')} The proof is as follows.").sentences
    assert [sentence.finished for sentence in sentences] == [True, False]


def test_a_sentence_goes_on_after_its_formula():
    blocks = "The force is", Block("formula", "F = ma"), "where m is mass. It is small."
    first, second = paragraph(*blocks).sentences
    assert [block.kind for block in first.blocks] == ["paragraph", "formula", "paragraph"]
    assert second.text == "It is small."
    assert answer(*blocks) == "The force is\n\n\\[F = ma\\]\n\nwhere m is mass. It is small."


def test_a_listing_stays_whole_though_models_see_its_start():
    listing = "\n".join(f"x{n} = {n}" for n in range(30))
    assert "x29" not in passage("Set them all.", Block("code", listing)).text
    assert answer("Set them all.", Block("code", listing)).endswith(listing)


def test_nothing_is_joined_across_a_list_that_is_left_out():
    found = paragraphs(article("Tides vary.", Block("bullets", "Boats float."), "Winds blow."))
    assert [[s.text for s in p.sentences] for p in found] == [
        ["Tides vary."],
        ["Boats float."],
        ["Winds blow."],
    ]


def test_short_paragraphs_are_read_with_the_next_and_keep_their_break():
    assert [len(p.sentences) for p in paragraphs(article("Tides vary.", LONG, LONG))] == [2, 1]
    assert answer("Tides vary.", LONG) == f"Tides vary.\n\n{LONG}"


def test_a_very_long_paragraph_is_read_to_its_end():
    found = paragraphs(article(" ".join(f"Tide {n} rose." for n in range(100))))
    assert max(len(p.sentences) for p in found) == MAX_SENTENCES
    assert found[-1].sentences[-1].text == "Tide 99 rose."


def test_an_api_entry_is_answered_under_its_signature():
    text = answer("Return the height.", heading=code("tide.at()"), term=code("tide.at(when)"))
    assert text == "tide.at(when)\n\nReturn the height."


def test_an_interrupted_section_is_still_one_part():
    blocks = (Block("paragraph", LONG),)
    places = [("", 1), ("Causes", 2), ("Moon", 3), ("Causes", 2), ("Uses", 2)]
    sections = tuple(Section(name, name, level, blocks) for name, level in places)
    assert [p.part for p in paragraphs(Article("u", "Tides", sections))] == [0, 1, 1, 1, 2]


def test_a_key_is_the_same_for_any_copy_of_a_text():
    assert (
        text_key("The Moon’s  pull.") == text_key("the moon's pull") != text_key("the sun's pull")
    )
