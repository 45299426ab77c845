"""The options that stand at the top of autofaq.toml. Importing this must stay cheap.

One that is named as a field of Source, Settings or Publishing reaches that field by itself.
"""

from pathlib import Path
from typing import get_args

from autofaq.option import Option
from autofaq.publishing import Format, Order, Publishing
from autofaq.settings import Device, Recipe, Settings
lazy from autofaq_crawler.extract import check_selector
lazy from autofaq_crawler.scope import check_url

EDITS_FILE = "autofaq-edits.toml"


def _check_url(url: str) -> None:
    check_url(url)


def _check_selector(selector: str) -> None:
    check_selector(selector)


def _check_path(path: str) -> None:
    if path.startswith(("http:/", "https:/")):
        raise ValueError("a web address is not a path: give it with --url")


_SITE = "https://example.org/docs/"

# fmt: off
URL = Option("url", "the page to read; a build goes on to those beneath it",
             metavar="URL", check=_check_url, example=_SITE)
PATHS = Option("paths", "HTML, Markdown or text files, or folders, to read in place of a URL",
               kind=Path, metavar="PATH", many=True, positional=True, check=_check_path,
               example=["docs"])
SOURCE_URL = Option("source-url", "where readers find the local files, for the links",
                    metavar="URL", check=_check_url, example=_SITE)
PAGE = (
    URL,
    PATHS,
    Option("selector", "where an article's body is, if it is not found",
           metavar="CSS", check=_check_selector, example="main"),
)
SOURCE = (
    *PAGE,
    SOURCE_URL,
    Option("include", "read only pages whose path matches, even outside the URL's folder",
           metavar="GLOB", many=True, example=["/docs/*"]),
    Option("exclude", "leave out pages whose path matches", metavar="GLOB", many=True,
           example=["/docs/archive/*"]),
    Option("max-pages", "stop after this many articles", kind=int, least=1, example=100),
)

DEVICE = Option("device", "where the models run; auto takes a GPU if one is usable",
                choices=get_args(Device), default=Settings.device)
SETTINGS = (
    Option("questions", "at most this many for an article", kind=int, least=1,
           default=Settings.questions),
    Option("recipe", "our settings for the stages, or the AutoFAQ paper's",
           choices=get_args(Recipe), default=Settings.recipe),
    Option("languagetool", "check grammar with LanguageTool", metavar="local|URL",
           check=lambda value: Settings(languagetool=value), example="local"),
    Option("writer", "write the questions with this model or folder", metavar="MODEL",
           example="./my-model"),
    Option("endpoint", "the OpenAI-compatible server that runs the writer", metavar="URL",
           check=lambda value: Settings(writer="any", endpoint=value),
           example="http://127.0.0.1:8080/v1"),
    DEVICE,
)
EXTRAS = (
    Option("tables", "also ask about the rows of tables and the fields of infoboxes", kind=bool),
    Option("follow-ups", "put under a question those that a reader would ask next", kind=bool),
)

OUT = Option("out", "where the pages go", kind=Path, metavar="DIR", default="faq")
STATE = Option("state", "where finished work is kept between runs", kind=Path, metavar="DIR",
               default=".autofaq")

EDITS = Option("edits", "the editors' decisions", kind=Path, metavar="FILE", default=EDITS_FILE)
EDITING = (
    EDITS,
    Option("approved-only", "publish only what an editor has approved or written", kind=bool),
)

PUBLISHING = (
    Option("format", "what to write", dest="formats", choices=get_args(Format), many=True,
           default=Publishing.formats),
    Option("order", "how an article's questions are arranged", choices=get_args(Order),
           default=Publishing.order),
    Option("site-url", "where readers find the output folder", metavar="URL",
           check=lambda value: Publishing(site_url=value), example="https://example.org/faq/"),
    Option("title", "the name of the FAQ as a whole", metavar="TEXT", example="Help centre"),
    Option("templates", "templates that take the place of the built-in ones", kind=Path,
           metavar="DIR", example="templates"),
)

WORKERS = Option("workers", "processes that write questions; the default, 1, uses up to 8 cores",
                 kind=int, least=1, example=2)
SCHEDULER = Option("scheduler", "use the workers of this Dask scheduler; needs autofaq[dask]",
                   metavar="ADDRESS", example="tcp://127.0.0.1:8786")
RUNNING = (
    WORKERS,
    SCHEDULER,
    Option("strict", "exit 1 if a page failed or an edit is stale", kind=bool),
)
# fmt: on

# Pairs that exclude each other. The flag of one sets aside the other's key in the file.
RIVALS = ((URL, PATHS), (URL, SOURCE_URL), (WORKERS, SCHEDULER))

GROUPS = {
    "What to read": SOURCE,
    "Where to write": (OUT, STATE),
    "Questions": (*SETTINGS, *EXTRAS),
    "Editing": EDITING,
    "Publishing": PUBLISHING,
    "Running": RUNNING,
}
SHARED = tuple(option for group in GROUPS.values() for option in group)
