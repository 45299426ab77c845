"""Turns a website into ranked FAQ pages. See docs/api.md."""

# Imported on first use, so that `autofaq --help` is instant.
lazy from autofaq.build import build_site, faqs_of
lazy from autofaq.config import load_config
lazy from autofaq.errors import AutoFaqError, UsageError
lazy from autofaq.explain import explain_article
lazy from autofaq.progress import Progress
lazy from autofaq.publishing import Publishing
lazy from autofaq.report import Report
lazy from autofaq.settings import Settings
lazy from autofaq.source import Source, read_pages
lazy from autofaq.stored import open_stored

__all__ = [
    "AutoFaqError",
    "Progress",
    "Publishing",
    "Report",
    "Settings",
    "Source",
    "UsageError",
    "build_site",
    "explain_article",
    "faqs_of",
    "load_config",
    "open_stored",
    "read_pages",
]
