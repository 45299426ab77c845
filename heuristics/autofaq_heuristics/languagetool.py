"""Grammar by LanguageTool, in place of the built-in check. It needs the `languagetool` extra."""

import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from autofaq_heuristics.verdict import Verdict

if TYPE_CHECKING:
    from language_tool_python.match import Match

_IGNORED_CATEGORIES = {"TYPOGRAPHY", "CASING", "STYLE", "REDUNDANCY", "PLAIN_ENGLISH"}
_IGNORED_TYPES = {"typographical", "whitespace", "style", "register", "locale-violation"}
# A dictionary cannot tell a typo from a name or a term. Confused words have rules of their own.
_DICTIONARY_RULE = re.compile("MORFOLOGIK|HUNSPELL")


class GrammarUnavailable(Exception):
    """LanguageTool cannot be used. The message is one sentence that names the cause."""


class LanguageTool:
    """A client of the server at the URL `server`, or with None of one that it starts here."""

    def __init__(self, server: str | None) -> None:
        try:
            import language_tool_python
        except ImportError as error:
            raise GrammarUnavailable(
                "LanguageTool needs language-tool-python; add AutoFAQ's languagetool extra."
            ) from error
        if server is None and not shutil.which("java"):
            raise GrammarUnavailable(
                "A local LanguageTool needs Java, which was not found; "
                "install Java 17 or give a server's URL."
            )
        self._server = server
        # The client adds "v2/" itself, and drops a last segment that has no slash after it.
        url = server and re.sub(r"(/v2(/check)?)?/*$", "", server) + "/"
        with self._explained():
            self._client = language_tool_python.LanguageTool("en-US", remote_server=url)

    def check(self, questions: Sequence[str]) -> list[Verdict]:
        # One request each, as some rules look across sentences.
        with self._explained():
            return [_judge(self._client.check(question)) for question in questions]

    def close(self) -> None:
        self._client.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        # The client raises built-in errors of many kinds, and exits on a Java that it cannot read.
        except (Exception, SystemExit) as error:
            if self._server is None:
                cause = (str(error).strip() or type(error).__name__).splitlines()[0]
                cause = cause.split(". ")[0].rstrip(".")
                message = f"LanguageTool could not be downloaded or started ({cause})."
            elif isinstance(error.__cause__, OSError) and not isinstance(
                error.__cause__, ValueError
            ):
                message = f"The LanguageTool server at {self._server} could not be reached."
            else:
                message = f"The server at {self._server} did not answer as LanguageTool does."
            raise GrammarUnavailable(message) from error


def _judge(matches: Sequence[Match]) -> Verdict:
    errors = [
        match.message.rstrip(".")
        for match in matches
        if match.category not in _IGNORED_CATEGORIES
        and match.rule_issue_type not in _IGNORED_TYPES
        and not _DICTIONARY_RULE.match(match.rule_id)
    ]
    if errors:
        return Verdict(False, 0.5 / len(errors), errors[0][:1].lower() + errors[0][1:])
    return Verdict(True, 1.0, "no grammar error was found")
