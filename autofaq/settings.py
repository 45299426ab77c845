"""The choices that decide what an article's FAQ holds."""

from dataclasses import dataclass
from typing import Literal, get_args

from autofaq.errors import UsageError

Recipe = Literal["default", "paper"]


@dataclass(frozen=True)
class Settings:
    """`questions` is a ceiling per article. `languagetool` is "local" or a server's URL, and takes
    the place of the built-in grammar check."""

    questions: int = 25
    recipe: Recipe = "default"
    languagetool: str | None = None

    def __post_init__(self) -> None:
        if self.questions < 1:
            raise UsageError(f"questions must be at least 1, not {self.questions}.")
        if self.recipe not in get_args(Recipe):
            raise UsageError(f"recipe must be default or paper, not {self.recipe!r}.")
        if self.languagetool not in (None, "local") and not str(self.languagetool).startswith(
            ("http://", "https://")
        ):
            raise UsageError("languagetool must be local or a server's http(s) URL.")
