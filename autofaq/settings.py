"""The choices that decide what an article's FAQ holds."""

from dataclasses import dataclass
from typing import Literal, get_args

from autofaq.errors import UsageError
lazy from autofaq_crawler.scope import check_url

Recipe = Literal["default", "paper"]
Device = Literal["auto", "cpu", "cuda"]


@dataclass(frozen=True)
class Settings:
    """`questions` is a ceiling per article. `languagetool` is "local" or a server's URL, and takes
    the place of the built-in grammar check. `writer` is a seq2seq model's name or folder or, with
    `endpoint`, the name of a chat model on that OpenAI-compatible server. `tables` adds
    questions about tables and infoboxes to what the models wrote, and `follow_ups` puts specific
    questions under the general one that leads to them."""

    questions: int = 25
    recipe: Recipe = "default"
    languagetool: str | None = None
    writer: str | None = None
    endpoint: str | None = None
    device: Device = "auto"
    tables: bool = False
    follow_ups: bool = False

    def __post_init__(self) -> None:
        if self.questions < 1:
            raise UsageError(f"questions must be at least 1, not {self.questions}.")
        if self.recipe not in get_args(Recipe):
            raise UsageError(f"recipe must be default or paper, not {self.recipe!r}.")
        if self.device not in get_args(Device):
            raise UsageError(f"device must be auto, cpu or cuda, not {self.device!r}.")
        if self.languagetool not in (None, "local") and not str(self.languagetool).startswith(
            ("http://", "https://")
        ):
            raise UsageError("languagetool must be local or a server's http(s) URL.")
        if self.writer is not None and not self.writer.strip():
            raise UsageError("writer must be a model's name or folder.")
        if self.recipe == "paper" and (self.writer or self.endpoint):
            raise UsageError("The paper recipe has its own writer, and takes no other.")
        if self.endpoint is not None:
            _check_endpoint(self.endpoint)
            if not self.writer:
                raise UsageError("An endpoint needs a writer: the name of the model to ask there.")


def _check_endpoint(url: str) -> None:
    # Checked first, since the other messages quote the URL.
    if set(url) & set("@?#"):
        raise UsageError(
            "endpoint must hold no credentials, query or fragment; put a key in AUTOFAQ_API_KEY."
        )
    try:
        check_url(url)
    except ValueError as error:
        raise UsageError(f"The endpoint {error}.") from error
