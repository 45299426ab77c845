from contextlib import closing

from autofaq.config import Config
from autofaq.option import Option
from autofaq.options import SHARED
from autofaq.printing import counted, page_line, unread_line

HELP = "write the FAQ pages of a site"
OPTIONS = (
    *SHARED,
    Option("dry-run", "list the pages; load no model and write nothing", kind=bool, saved=False),
)


def run(config: Config) -> None:
    from autofaq.build import build_site
    from autofaq.terminal import TerminalProgress

    source, settings, _ = config.source(), config.settings(), config.publishing()
    if config.dry_run:
        return _list(config)
    out = config.out
    with closing(TerminalProgress(source.max_pages)) as progress:
        report = build_site(source, settings, out=out, state=config.state, progress=progress)
    pages = ", ".join(f"{count} {status}" for status, count in report.counts().items() if count)
    print(f"{counted(report.entries, 'question')} in {out / 'index.html'} (pages: {pages}).")


def _list(config: Config) -> None:
    from autofaq.source import read_pages
    from autofaq_crawler.errors import Unread

    for page in read_pages(config.source(), exclude=(config.out, config.state)):
        if isinstance(page, Unread):
            print(unread_line(page))
        else:
            words = counted(len(page.plain().split()), "word")
            print(page_line("article", page.url, f"{page.title} ({words})"))
