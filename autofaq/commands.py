"""What each command does with its arguments, and what it prints."""

import json
import logging
import sys
from argparse import Namespace
from contextlib import closing
from dataclasses import asdict

from autofaq.build import build_site
from autofaq.explain import explain_article, explanation
from autofaq.printing import printable
from autofaq.settings import Settings
from autofaq.source import Source, read_pages
from autofaq.terminal import TerminalProgress, counted, page_line
from autofaq_crawler.errors import Unread


def run(arguments: Namespace) -> None:
    source = Source(
        url=arguments.url,
        paths=arguments.paths,
        source_url=arguments.source_url,
        selector=arguments.selector,
        max_pages=arguments.max_pages,
    )
    if arguments.command == "extract":
        return _extract(source)
    settings = Settings(
        questions=arguments.questions,
        recipe=arguments.recipe,
        languagetool=arguments.languagetool,
        writer=arguments.writer,
        endpoint=arguments.endpoint,
    )
    log = logging.getLogger("autofaq")
    log.handlers, log.propagate = [logging.StreamHandler()], False
    log.setLevel(logging.INFO)
    if arguments.command == "explain":
        return _explain(source, settings, arguments.json)
    return _list(source, arguments) if arguments.dry_run else _build(source, settings, arguments)


def _build(source: Source, settings: Settings, arguments: Namespace) -> None:
    out, state = arguments.out, arguments.state
    with closing(TerminalProgress(source.max_pages)) as progress:
        report = build_site(source, settings, out=out, state=state, progress=progress)
    pages = ", ".join(f"{count} {status}" for status, count in report.counts().items() if count)
    print(f"{counted(report.entries, 'question')} in {out / 'index.html'} (pages: {pages}).")


def _list(source: Source, arguments: Namespace) -> None:
    for page in read_pages(source, exclude=(arguments.out, arguments.state)):
        if isinstance(page, Unread):
            print(_unread_line(page))
        else:
            words = counted(len(page.plain().split()), "word")
            print(page_line("article", page.url, f"{page.title} ({words})"))


def _extract(source: Source) -> None:
    gap, unread = "", []
    for page in read_pages(source, follow=False):
        if isinstance(page, Unread):
            unread.append(_unread_line(page))
        else:
            print(gap + printable(page.plain()))
            gap = "\n\n"
    # Held back, since a run without any article ends in one sentence that says it all.
    for line in unread:
        print(line, file=sys.stderr)


def _explain(source: Source, settings: Settings, as_json: bool) -> None:
    outcome = explain_article(source, settings)
    if as_json:
        faq = outcome.faq
        fields = {"url": faq.url, "title": faq.title, "note": faq.note}
        candidates = [asdict(judgement) for judgement in outcome.judgements]
        print(json.dumps({**fields, "candidates": candidates}, indent=2))
    else:
        print(printable("\n".join(explanation(outcome))))


def _unread_line(page: Unread) -> str:
    return page_line("failed" if page.failed else "skipped", page.url, page.reason)
