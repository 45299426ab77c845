from pathlib import Path
lazy import webbrowser

from autofaq.config import Config
from autofaq.option import Option
from autofaq.options import EDITS, STATE
lazy from autofaq.loopback import serve
lazy from autofaq.review.app import review_app
lazy from autofaq.stored import open_stored

HELP = "approve, reword, hide or rate entries in your browser"
OPTIONS = (
    STATE,
    EDITS,
    Option(
        "ratings",
        "where ratings are kept",
        kind=Path,
        metavar="FILE",
        default="autofaq-ratings.jsonl",
    ),
    # A fixed port, since the browser keeps a rater's pseudonym for each address.
    Option(
        "port", "listen here; 0 takes any that is free", kind=int, least=0, most=65535, default=8642
    ),
    Option("rate", "serve only the raters' pages, which cannot edit", kind=bool, saved=False),
    Option("no-browser", "only print the address", kind=bool, saved=False),
)


def run(config: Config) -> None:
    def ready(url: str) -> None:
        print(f"Open {url} to {'rate' if config.rate else 'review'} the entries. Ctrl-C stops.")
        if not config.no_browser:
            webbrowser.open(url)

    with open_stored(config.state) as stored:
        edits = config.edits_file() or stored.edits or config.edits
    app = review_app(config.state, config.ratings, None if config.rate else edits)
    serve(app, config.port, ready)
