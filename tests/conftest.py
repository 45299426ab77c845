"""The real models, loaded once for all tests."""

import signal

import pytest
from spacy.language import Language

from autofaq.models.parser import load_parser
from autofaq.models.reader import Reader
from autofaq.models.store import ROBERTA_SQUAD2, converted

# A shell starts a background job with Ctrl-C ignored, and our commands would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def nlp() -> Language:
    return load_parser()


@pytest.fixture(scope="session")
def reader() -> Reader:
    return Reader(converted(ROBERTA_SQUAD2))
