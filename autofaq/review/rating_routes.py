"""What a rater's browser asks for."""

from collections.abc import Sequence

from pydantic import BaseModel
from starlette.routing import Route

from autofaq.faq import Faq
from autofaq.review.ratings import Marks, Pseudonym, RatingsFile
from autofaq.review.results import table
from autofaq.review.study import Study
from autofaq.review.web import call, page, render


class _Wanted(BaseModel):
    rater: Pseudonym
    article: str = ""
    key: str = ""  # Of an item to rate again.


class _Marked(BaseModel):
    key: str
    marks: Marks


def rating_routes(faqs: Sequence[Faq], file: RatingsFile) -> list[Route]:
    study = Study(faqs, file)

    def item(wanted: _Wanted) -> dict[str, object]:
        found = study.item(wanted.key) if wanted.key else study.next(wanted.rater, wanted.article)
        progress = study.progress(wanted.rater, wanted.article)
        html = render("item.html", item=found, rater=wanted.rater, **progress._asdict())
        return {"key": found and found.key, "html": html}

    return [
        page("/rate", "rate.html", lambda: {"faqs": faqs}),
        page("/results", "results.html", lambda: {"rows": table(file.read()), "path": file.path}),
        call("/item", _Wanted, item),
        call("/rating", _Marked, lambda marked: study.rate(marked.key, marked.marks)),
    ]
