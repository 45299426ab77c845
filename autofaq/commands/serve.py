lazy from starlette.applications import Starlette
lazy from starlette.routing import Mount
lazy from starlette.staticfiles import StaticFiles

from autofaq.config import Config
from autofaq.errors import AutoFaqError
from autofaq.option import Option
from autofaq.options import OUT
lazy from autofaq.loopback import serve
lazy from autofaq.render.paths import HOME

HELP = "preview the built site on this machine"
OPTIONS = (
    OUT,
    Option("port", "the port; 0 is any free one", kind=int, least=0, most=65535, default=8000),
)


def run(config: Config) -> None:
    if not (config.out / HOME).is_file():
        raise AutoFaqError(f"{config.out} holds no site; run autofaq build with the html format.")
    site = Starlette(routes=[Mount("/", StaticFiles(directory=config.out, html=True))])
    serve(site, config.port, lambda url: print(f"Serving at {url} (Ctrl-C stops)", flush=True))
