import pytest

from autofaq.introduction import definitions, introduces, misses_the_term, mistakes_the_subject
from autofaq.passages import Passage, paragraphs
from autofaq.subject import Subject
from autofaq_crawler.article import Article, Block, Section
from autofaq_crawler.markup import code
from tests.texts import article, paragraph

HE = "He sailed far, and his ship was small."
FILLER = "The sea is calm. Boats leave early. Gulls cry. Nets dry."
USES_CODE = f"Call {code('run()')} first."


def question(title, text):
    return next(iter(definitions(paragraphs(article(text, title=title))).values()), None)


THINGS = [
    ("Tides", "The tides are the rise and fall of seas.", "What are the tides?"),
    ("Tide", "A tide (from Old English) is a long wave.", "What is a tide?"),
    ("Mercury (planet)", "Mercury is the first planet.", "What is Mercury?"),
    ("Crimean War", "The Crimean War (1853–1856) was a war.", "What was the Crimean War?"),
    ("World War I", "World War I (1914–1918) was a global war.", "What was World War I?"),
    ("To the Sea", "To the Sea is a poem, sung to all.", "What is To the Sea?"),
    ("Emma", "Emma is a comic novel by Austen. She loved her heroine.", "What is Emma?"),
    ("Yugoslavia", "Yugoslavia (1918–1992) was a state. It ended.", "What was Yugoslavia?"),
    ("Dues", "Dues are fees owed. Members pay dues.", "What are dues?"),
    ("The Wave Theory", "The wave theory is a model of light.", "What is the wave theory?"),
    ("Sea Fever", "“Sea Fever” names a longing. Few cure sea fever.", "What is sea fever?"),
    ("Slack", "In sailing, “slack” usually refers to a calm, or slack.", "What is slack?"),
    ("Leith, Scotland", "Leith /ˈliːθ/ is Edinburgh’s port.", "What is Leith?"),
    ("Faroese language", "Faroese is a Nordic language.", "What is Faroese?"),
    ("Mali", "The Republic of Mali, commonly known as Mali, is a state.", "What is Mali?"),
    ("Ebb", "An ebb or reflux—the word is old—is a falling tide.", "What is an ebb?"),
    ("Holism", f"{FILLER} Holism is the view that all is one, or holism.", "What is holism?"),
    ("Holism in Law", "Holism is a doctrine. Few hold holism.", "What is holism?"),
    ("Old Theories of Tides", "A tide is a long wave.", "What is a tide?"),
    (
        "Rules of Way in Law",
        "Rules of way are customs. Heed rules of way.",
        "What are rules of way?",
    ),
    (
        "Tidal Bore",
        "Seas move. The eagre, also called the tidal bore, is a wave.",
        "What is the tidal bore?",
    ),
    ("Fair Play", "Fair play requires that all row. We like fair play.", "What is fair play?"),
    ("Law of Tides", "Law of Tides concerns seas, as law of tides does.", "What is law of tides?"),
    ("Dialects", "The dialect is the link to a database.", "What are dialects?"),
    ("Wave Functions", "A wave function is a map.", "What is a wave function?"),
    ("Tide Pooling", "A tide pool is a store of tides.", "What is a tide pool?"),
    ("The Ebbists", "The Ebbists were a group of Leith poets.", "Who were the Ebbists?"),
    ("Tide", "Seas move. Though odd, tides are often seen as long waves.", "What are tides?"),
    ("Thales’ Rule", "Thales’ rule is a law.", "What is Thales’ rule?"),
    ("Dues", "‘Dues’ are fees owed. Members pay dues.", "What are dues?"),
]
PEOPLE = [
    ("Jon Roe", f"A noted novelist, Jon Roe (1607–1701) wrote. {HE}", "Who was Jon Roe?"),
    ("Jon Roe", f"Poet, sailor and critic, Jon Roe is a major figure. {HE}", "Who was Jon Roe?"),
    ("Roe", f"Roe, one of the most famous Greek poets, lived long. {HE}", "Who was Roe?"),
    ("Jon Al Roe", f"Jon-Al Roe remains a force in ethics. {HE}", "Who was Jon Al Roe?"),
    ("Ada Lovelace", "Augusta Ada Lovelace (1815–1852) wrote. She saw.", "Who was Ada Lovelace?"),
    ("Ann Roe", "Ann Roe (born 1975) is a surveyor.", "Who is Ann Roe?"),
    ("Ann Roe", "Ann Roe is a singer. She tours, and her songs sell.", "Who is Ann Roe?"),
    ("Pytheas", f"Pytheas was a Greek explorer. {HE}", "Who was Pytheas?"),
    ("Lean", f"Lean was an English film director. {HE}", "Who was Lean?"),
    (
        "Jon Roe",
        f"Jon Roe (1798–1857) is the founder of tidalism. It sank. {HE}",
        "Who was Jon Roe?",
    ),
    ("Roe", f"Marcus Roe (106–43 BCE) is best known as an orator. {HE}", "Who was Roe?"),
    ("Jon Roe", f"Jon Roe is widely regarded as a great thinker. {HE}", "Who was Jon Roe?"),
    ("Jon Roe", f"Though little read, Roe (b. 1801, d. 1870) taught. {HE}", "Who was Jon Roe?"),
    ("al-Ruh", f"Al-Rûh or “Ruhi” (c. 1290–1343) was a jurist. {HE}", "Who was al-Ruh?"),
]
PROGRAMS = [
    ("sea.ebb — Tides", "HTTP code shared by ports.", f"What is the {code('sea.ebb')} module for?"),
    ("sea.ebb — Tides", "Tables of tides for ports.", f"What is the {code('sea.ebb')} module for?"),
    ("DROP TIDE", "The DROP TIDE statement removes it.", "What does the DROP TIDE statement do?"),
    (
        "The tide_log Virtual Table",
        "The tide_log extension is a log.",
        "What is the tide_log extension?",
    ),
    (
        "ebb — Tide tables",
        "This module provides tables.",
        f"What does the {code('ebb')} module do?",
    ),
    ("Apache Module mod_ebb", "This module logs.", f"What does the {code('mod_ebb')} module do?"),
    ("sea-ebb(1) Manual Page", "Shows the tides.", f"What does {code('sea-ebb')} do?"),
    ("DROP TIDE", f"{code('DROP TIDE')} removes a tide.", f"What does {code('DROP TIDE')} do?"),
    ("DROP TIDE", f"{code('DROP TIDE')} will end a tide.", f"What does {code('DROP TIDE')} do?"),
    ("Ebb API", f"The Ebb API can be used to log tides. {USES_CODE}", "What is the Ebb API?"),
    ("Welcome to Ebb", "Ebb is a package for tides.", "What is Ebb?"),
    (
        "The Tide Cache",
        f"The tide cache keeps track of tides. {USES_CODE}",
        "What is the tide cache?",
    ),
]


@pytest.mark.parametrize(("title", "text", "wanted"), [*THINGS, *PEOPLE, *PROGRAMS])
def test_a_definition_of_the_subject_gets_an_opening_question(title, text, wanted):
    assert question(title, text) == wanted
    assert introduces(wanted, title)


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("Kant's Ethics", "Kant was a thinker. He wrote."),
        ("Tides", "Waves are a kind of motion."),
        ("Tides", "Tides are often late."),
        ("Tides", "Tides are caused by moons."),
        ("Tides", "Tides, waves and currents are the work of winds."),
        ("Courage", "Courage is one of the most discussed virtues, and courage is rare."),
        ("Holism", "According to critics, holism is a muddle."),
        ("Leith", f"{FILLER} Leith is a busy place in June."),
        ("Leith", "Ships call. Leith is the home of a yacht."),
        ("Leith", "Ships call. Leith was a burgh once."),
        ("Jon Roe", f"Roe was born in Leith. {HE}"),
        ("Jon Roe", f"The system of Roe (1801–1870) was a muddle. {HE}"),
        ("Jon Roe", f"Roe’s critics were the leading thinkers. {HE}"),
        ("ebb — Tide tables", "This module is imported at the start."),
        ("ebb — Tide tables", "This module also defines a class."),
        ("Tide Tables", "This module provides tables."),
        ("sea.ebb — Tides", "Are you tired of late tides?"),
        ("Tidology", "Seas move. Tidology is one natural result."),
        ("Jon Roe", f"Given his reading, Roe could have been a great scholar. {HE}"),
        ("sea.ebb — Tides", "Deprecated since version 6.0: Use the flood module instead."),
        ("Using Ebb", "Ebb is the default broker."),
        ("Writing plugins", "A plugin contains hooks."),
        ("Clothing", "Clothing provides warmth."),
    ],
)
def test_a_remark_on_the_subject_gets_none(title, text):
    assert question(title, text) is None


@pytest.mark.parametrize(
    ("heading", "found"), [("Description", {1: "What is a tide?"}), ("Myths", {})]
)
def test_beyond_the_lead_only_a_section_that_promises_one_holds_the_definition(heading, found):
    sections = (
        Section("", "", 1, (Block("paragraph", "Seas move."),)),
        Section(heading, "", 2, (Block("paragraph", "A tide is a long wave."),)),
    )
    assert definitions(paragraphs(Article("page", "Tides", sections))) == found


@pytest.mark.parametrize(
    ("title", "question", "wanted"),
    [
        ("Tides", "What is a tide?", True),
        ("json — JSON encoder", "What does the json module do?", True),
        ("Isaac Newton", "Who was Newton?", True),
        ("Tides", "What is a spring tide?", False),
        ("Tides", "What does a tide do?", False),
        ("Spring tides", "What is a spring?", False),
        ("Tides", "Why are tides late?", False),
    ],
)
def test_knows_an_opening_question(title, question, wanted):
    assert introduces(question, title) == wanted


@pytest.mark.parametrize(
    ("question", "text", "mistaken"),
    [
        ("Who was Enlightenment?", "The heart of the Enlightenment is its trust in reason.", True),
        ("Who was Giambattista della Porta?", "Few read Porta now, though his books sold.", False),
        ("What is Giambattista della Porta?", "Few read Porta now, though his books sold.", True),
        ("Who is Porta?", "Porta died in Naples, and his books sold.", True),
        ("What is Tuvalu?", "Tuvalu is small, and its reefs are wide.", False),
    ],
)
def test_only_a_person_is_asked_about_with_who(question, text, mistaken):
    title = question.split(" ", 2)[2].removesuffix("?")
    assert (
        mistakes_the_subject(question, Subject(paragraphs(article(text, title=title)))) == mistaken
    )


@pytest.mark.parametrize(
    ("question", "start", "misses"),
    [
        ("What does ping() do?", 0, False),
        ("What does Socket.ping() do?", 1, True),
        ("What is the ping method used for?", 1, True),
        ("What is a closed socket?", 1, False),
        ("When does ping() fail?", 1, False),
    ],
)
def test_only_the_start_of_a_reference_entry_says_what_it_does(question, start, misses):
    text = "Sends a frame. Raises an error if the socket is closed."
    entry = paragraph(text, heading=code("net.Socket.ping()"), term=code("ping(data)"))
    assert misses_the_term(question, Passage(entry, start, start + 1)) == misses
