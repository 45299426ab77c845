"""Turns a website into ranked FAQ pages. See docs/api.md."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from autofaq.build import build_site as build_site
    from autofaq.build import faqs_of as faqs_of
    from autofaq.config import load_config as load_config
    from autofaq.errors import AutoFaqError as AutoFaqError
    from autofaq.errors import UsageError as UsageError
    from autofaq.explain import explain_article as explain_article
    from autofaq.progress import Progress as Progress
    from autofaq.publishing import Publishing as Publishing
    from autofaq.report import Report as Report
    from autofaq.settings import Settings as Settings
    from autofaq.source import Source as Source
    from autofaq.source import read_pages as read_pages
    from autofaq.stored import open_stored as open_stored
else:
    # Imported on first use, so that `autofaq --help` is instant.
    _MODULES = {
        "AutoFaqError": "errors",
        "Progress": "progress",
        "Publishing": "publishing",
        "Report": "report",
        "Settings": "settings",
        "Source": "source",
        "UsageError": "errors",
        "build_site": "build",
        "explain_article": "explain",
        "faqs_of": "build",
        "load_config": "config",
        "open_stored": "stored",
        "read_pages": "source",
    }
    __all__ = list(_MODULES)

    def __getattr__(name):
        if name not in _MODULES:
            raise AttributeError(f"module 'autofaq' has no attribute {name!r}")
        return getattr(import_module(f"autofaq.{_MODULES[name]}"), name)
