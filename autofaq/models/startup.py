"""Starting a process of our own quickly. A program that calls the API is left as it is."""

import gc
import sys


def import_spacy() -> None:
    """spaCy imports torch wherever that is installed, which takes longer than all the rest."""
    hides_torch = "torch" not in sys.modules
    if hides_torch:
        sys.modules["torch"] = None  # type: ignore[assignment]
    gc.disable()  # An import makes many objects, and no garbage.
    try:
        import spacy  # noqa: F401
    finally:
        if hides_torch:
            del sys.modules["torch"]
        gc.freeze()
        gc.enable()
