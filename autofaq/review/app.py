"""The pages of `autofaq review`, put together."""

from pathlib import Path

from starlette.applications import Starlette
from starlette.responses import FileResponse, RedirectResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from autofaq.render.looks import BUILT_IN
from autofaq.review.desk import Desk
from autofaq.review.editing_routes import editing_routes
from autofaq.review.rating_routes import rating_routes
from autofaq.review.ratings import RatingsFile
from autofaq.stored import open_stored
from autofaq_crawler.article import Article


def review_app(state: Path, ratings: Path, edits: Path | None) -> Starlette:
    """Without an `edits` file there are only the raters' pages."""

    def article(url: str) -> Article | None:
        with open_stored(state) as stored:
            return stored.article(url)

    with open_stored(state) as stored:
        faqs = sorted(stored.written(), key=lambda faq: (faq.title.casefold(), faq.url))
    file = RatingsFile(ratings)
    file.read()  # A damaged file is named now, and not in a rater's browser.
    tabs = {"/rate": "Rate", "/results": "Results"}
    routes: list[BaseRoute] = [
        *rating_routes([faq for faq in faqs if faq.entries], file),
        Route("/faq.css", lambda _: FileResponse(BUILT_IN / "faq.css")),
        Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
    ]
    if edits:
        tabs = {"/": "Review", "/stale": "Stale edits", **tabs}
        routes += editing_routes(Desk(faqs, article, edits))
    else:
        routes.append(Route("/", lambda _: RedirectResponse("/rate")))
    app = Starlette(routes=routes)
    app.state.tabs = tabs
    return app
