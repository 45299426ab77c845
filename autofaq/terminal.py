"""A build's progress: a line for each page, above a bar if there is a terminal to show one."""

import sys
from collections import Counter
from pathlib import Path

import rich.progress
from rich.console import Console
from rich.table import Column

from autofaq.printing import counted, one_line, page_line
from autofaq.progress import Progress
from autofaq.report import Page, Report


def _summary(report: Report, out: Path) -> str:
    """The lines that close a build."""
    lines = [page_line("stale edit", s.edit, s.reason) for s in report.stale_edits]
    if report.kept and report.partial:
        kept = counted(len(report.kept), "earlier page")
        lines.append(one_line(f"Kept {kept} that this run did not get: {report.partial}."))
    pages = ", ".join(f"{count:,} {status}" for status, count in report.counts().items() if count)
    changes = Counter(change.change for change in report.changes)
    news = ", ".join(f"{count:,} {change}" for change, count in sorted(changes.items()))
    counts = f"pages: {pages}; questions: {news}" if news else f"pages: {pages}"
    return "\n".join([*lines, f"{counted(report.entries, 'question')} in {out} ({counts})."])


class TerminalProgress(Progress):
    def __init__(self, total: int | None, out: Path) -> None:
        """`out` is what to open when the build is done."""
        self._out = out
        console = Console(force_terminal=sys.stdout.isatty(), highlight=False)
        self._bar = rich.progress.Progress(
            rich.progress.BarColumn(bar_width=20),
            rich.progress.MofNCompleteColumn(),
            rich.progress.TimeElapsedColumn(),
            rich.progress.TextColumn(
                "{task.description}",
                markup=False,
                table_column=Column(no_wrap=True, overflow="crop", ratio=1),
            ),
            console=console,
            expand=True,
            transient=True,
            redirect_stderr=False,
            disable=not console.is_interactive,
        )
        self._task = self._bar.add_task("Reading", total=total)
        self._bar.start()

    def loading(self) -> None:
        self._bar.stop()  # Downloads draw bars of their own.
        print("Loading the models")

    def writing(self, title: str) -> None:
        self._bar.update(self._task, description=one_line(f"Writing questions: {title}"))

    def finished(self, page: Page) -> None:
        questions = counted(page.entries, "question") + (f" ({page.note})" if page.note else "")
        print(page_line(page.status, page.url, page.reason or questions))
        self._bar.update(self._task, advance=0 if page.reason else 1)
        if page.status == "built":  # So the models are in.
            self._bar.start()

    def published(self, report: Report) -> None:
        self._bar.stop()
        print(_summary(report, self._out))

    def close(self) -> None:
        self._bar.stop()
