"""The ratings file: JSON Lines that are only ever added to, each with the text that was rated."""

import os
from codecs import BOM_UTF8
from pathlib import Path
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, ValidationError, model_validator

from autofaq.errors import AutoFaqError

Mark = Annotated[int, Field(ge=0, le=5, strict=True)]
Pseudonym = Annotated[str, Field(pattern=r"^[\w-]{1,60}$")]


class Rated(NamedTuple):
    """What a rating is of. Another wording is another thing to rate, whatever its entry's id."""

    url: str
    question: str
    answer: str


class Marks(BaseModel):
    model_config = ConfigDict(frozen=True)

    rater: Pseudonym
    grammar: Mark
    meaningful: Literal["yes", "no", "maybe"]
    reason: str = Field("", max_length=1000)
    answerability: Mark

    @model_validator(mode="after")
    def _explained(self) -> Self:
        if self.meaningful == "maybe" and not self.reason.strip():
            raise ValueError("a maybe needs a reason")
        return self


class Rating(Marks):
    version: Literal[1]
    time: AwareDatetime
    url: str
    title: str
    question: str
    answer: str


def fault(error: ValidationError) -> str:
    first = error.errors()[0]
    return ": ".join([*map(str, first["loc"]), first["msg"].removeprefix("Value error, ")])


class RatingsFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._content = b""
        self._ratings: dict[Rated, dict[str, Rating]] = {}

    def read(self) -> dict[Rated, dict[str, Rating]]:
        """Each rater's latest rating of each thing, with those that other processes have added."""
        content = self.path.read_bytes().removeprefix(BOM_UTF8) if self.path.exists() else b""
        if not content.startswith(self._content):
            self._content, self._ratings = b"", {}
        first = self._content.count(b"\n") + 1
        for number, line in enumerate(content[len(self._content) :].split(b"\n"), first):
            if line.strip():
                rating = self._parse(line, number)
                rated = Rated(rating.url, rating.question, rating.answer)
                raters = self._ratings.setdefault(rated, {})
                # By time, so that files can be joined in any order.
                if raters.get(rating.rater, rating).time <= rating.time:
                    raters[rating.rater] = rating
        self._content = content
        return self._ratings

    def add(self, rating: Rating) -> None:
        self.read()
        # An editor may have saved the file without its last line break.
        start = b"\n" if self._content[-1:] not in (b"", b"\n") else b""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # One write in append mode: the lines of two processes cannot mix.
        with self.path.open("ab") as file:
            file.write(start + rating.model_dump_json().encode() + b"\n")
            file.flush()
            os.fsync(file.fileno())

    def _parse(self, line: bytes, number: int) -> Rating:
        try:
            return Rating.model_validate_json(line)
        except ValidationError as error:
            where = f"{self.path}, line {number}"
            raise AutoFaqError(f"{where} is not a rating ({fault(error)}).") from None
