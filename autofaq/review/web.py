"""Pages from templates, and the calls that their scripts make.

Handlers are coroutines that never await mid-work, so requests take turns and need no lock.
"""

from collections.abc import Callable

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from pydantic import BaseModel, ValidationError
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from autofaq.errors import AutoFaqError
from autofaq.render import html
from autofaq.render.layout import is_linkable, passage_url
from autofaq.review.excerpt import excerpt
from autofaq.review.ratings import fault

_TEMPLATES = Environment(
    loader=PackageLoader("autofaq.review"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.tests["linkable"] = is_linkable
_TEMPLATES.globals["passage_url"] = passage_url
_TEMPLATES.filters.update(
    html=lambda text: Markup(html.inline(text)),
    html_answer=lambda pieces: Markup(html.answer(pieces)),
    excerpt=lambda passage: Markup(excerpt(passage)),
    number="{:,}".format,
)


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values)


def page(path: str, template: str, values: Callable[[], dict[str, object]]) -> Route:
    async def handle(request: Request) -> Response:
        shared = {"request": request, "tabs": request.app.state.tabs}
        try:
            return HTMLResponse(render(template, **shared, **values()))
        except (AutoFaqError, OSError) as error:
            return HTMLResponse(render("base.html", **shared, trouble=error), 409)

    return Route(path, handle)


def call[Body: BaseModel](path: str, body: type[Body], answer: Callable[[Body], object]) -> Route:
    async def handle(request: Request) -> Response:
        try:
            return JSONResponse(answer(body.model_validate_json(await request.body())))
        except ValidationError as error:
            return PlainTextResponse(f"The request was refused ({fault(error)}).", 400)
        except (AutoFaqError, OSError) as error:
            return PlainTextResponse(str(error), 409)

    return Route(path, handle, methods=["POST"])
