from bs4 import BeautifulSoup

from autofaq import Source, read_pages
from autofaq.locate import locate
from autofaq.passages import Passage, letters, paragraphs
from autofaq.review.excerpt import BLOCKS_AROUND, excerpt
from autofaq_crawler.article import Article, Block, Section
from autofaq_crawler.markup import code, plain
from tests.faqs import SAMPLE_SITE


def marked(blocks, paragraph, start, stop):
    text = paragraphs(Article("a.html", "A", (Section("", "", 1, tuple(blocks)),)))
    key = Passage(text[paragraph], start, stop).key
    return excerpt(locate(text, {key})[key]).replace(' class="marked"', "")


def test_only_the_passage_is_marked_though_one_of_its_sentences_comes_twice():
    blocks = [Block("paragraph", f"Stop. Wait <b>. Stop. Run {code('x')}. End.")]
    assert marked(blocks, 0, 2, 4) == (
        "<p>Stop. Wait &lt;b&gt;. <mark>Stop. Run <code>x</code>.</mark> End.</p>"
    )


def test_a_list_and_a_listing_are_marked_with_their_sentence():
    blocks = [Block("paragraph", "Use:"), Block("bullets", "rye\nsalt:"), Block("code", "mix()")]
    page = BeautifulSoup(marked(blocks, 0, 0, 1), "lxml")
    assert [tag.text for tag in page.select("p mark, li mark")] == ["Use:", "rye", "salt:"]
    assert page.select_one("div pre").text == "mix()"


def test_a_long_section_is_cut_around_the_passage():
    blocks = [Block("paragraph", f"Step {n} is {'very ' * 40}long.") for n in range(99)]
    shown = [p.text[:7] for p in BeautifulSoup(marked(blocks, 50, 0, 1), "lxml").select("p")]
    steps = [f"Step {n}" for n in range(50 - BLOCKS_AROUND, 51 + BLOCKS_AROUND)]
    assert shown == ["[…]", *steps, "[…]"]


def test_every_prose_passage_of_the_sample_site_is_marked_exactly():
    checked = 0
    for article in read_pages(Source(paths=(SAMPLE_SITE,))):
        text = paragraphs(article) if isinstance(article, Article) else []
        for passage in locate(text, {paragraph.key for paragraph in text}).values():
            page = BeautifulSoup(excerpt(passage), "lxml")
            blocks = [block for sentence in passage.sentences for block in sentence.blocks]
            if not page.select(".marked math"):
                shown = "".join(tag.text for tag in page.select(".marked"))
                assert letters(shown) == letters("".join(plain(block.text) for block in blocks))
                checked += 1
    assert checked > 20
