"""The editors' decisions: reading their file, applying it to FAQs, and writing to it."""

from autofaq.edits.applying import Applied, Stale, apply, strays
from autofaq.edits.edit import Edit, Edits
from autofaq.edits.ids import entry_id
from autofaq.edits.reading import load
from autofaq.edits.typed_text import typed, typed_answer
from autofaq.edits.writing import KEEP, Undo, decide, discard, undo

__all__ = [
    "KEEP",
    "Applied",
    "Edit",
    "Edits",
    "Stale",
    "Undo",
    "apply",
    "decide",
    "discard",
    "entry_id",
    "load",
    "strays",
    "typed",
    "typed_answer",
    "undo",
]
