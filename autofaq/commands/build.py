from contextlib import closing

from autofaq.config import Config
from autofaq.option import Option
from autofaq.options import SHARED
from autofaq.printing import counted, page_line, unread_line
lazy from autofaq import edits
lazy from autofaq.build import build_site
lazy from autofaq.source import read_pages
lazy from autofaq.terminal import TerminalProgress
lazy from autofaq_crawler.errors import Unread

HELP = "write the FAQ pages of a site"
OPTIONS = (
    *SHARED,
    Option("dry-run", "list the pages; load no model and write nothing", kind=bool, saved=False),
)


def run(config: Config) -> None:
    source, settings, publishing = config.source(), config.settings(), config.publishing()
    if config.dry_run:
        return _list(config)
    home = config.out / "index.html" if "html" in publishing.formats else config.out
    with closing(TerminalProgress(source.max_pages, home)) as progress:
        build_site(
            source,
            settings,
            publishing,
            out=config.out,
            state=config.state,
            edits=config.edits_file(),
            approved_only=config.approved_only,
            workers=config.workers,
            scheduler=config.scheduler,
            strict=config.strict,
            progress=progress,
        )


def _list(config: Config) -> None:
    edits.load(config.edits_file())
    for page in read_pages(config.source(), passed_over=(config.out, config.state)):
        if isinstance(page, Unread):
            print(unread_line(page))
        else:
            words = counted(len(page.plain().split()), "word")
            print(page_line("article", page.url, f"{page.title} ({words})"))
