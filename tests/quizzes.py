"""A quiz with an item of each sort, whose text is awkward for every format."""

from dataclasses import replace

from autofaq.quiz.item import BLANK, FALSE, TRUE, UNSETTLED, Item, Quiz
from autofaq_crawler.markup import code

AWKWARD = 'a~b=c#d {e} f:g \\n -> <i>x</i> "q" &amp; [sound:x.mp3] {{c1::y}} </script> é'
URL = "https://example.org/tides.html"


def item(id, kind, prompt, answer, accepted=(), options=(), evidence=AWKWARD):
    link = f"{URL}#moon:~:text=The%20Moon"
    return Item(id, kind, prompt, answer, accepted, options, evidence, evidence, "Moon", link)


ITEMS = (
    item("a", "short", f"Who explained {AWKWARD}?", "Émile O’Neil", ("Émile O’Neil", "O’Neil")),
    item("b", "short", "What is a tide?", "The rise and fall of the sea"),
    item("c", "cloze", f"Call {BLANK} at ebb.", code("ebb()"), ("ebb()", "ebb")),
    item("e", "truefalse", "// Tides rise twice a day.", TRUE, options=(TRUE, FALSE)),
    item("f", "truefalse", "Mars raises the tides.", FALSE, options=(TRUE, FALSE)),
)
OPEN = item("g", "truefalse", "Tides are old.", UNSETTLED)
QUIZ = Quiz(URL, "Tides:: <b>A/B</b> {1}", ITEMS, (OPEN,))
LOCAL = Quiz("notes.md", "Notes", (replace(ITEMS[3], id="h", link="notes.md#top"),))
