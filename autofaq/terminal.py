"""A build's progress: a line for each page, above a bar if there is a terminal to show one."""

import sys

import rich.progress
from rich.console import Console
from rich.table import Column

from autofaq.printing import one_line
from autofaq.progress import Progress
from autofaq.report import Page


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def page_line(status: str, url: str, detail: str) -> str:
    return f"{status:9}  {one_line(f'{url}: {detail}')}"


class TerminalProgress(Progress):
    def __init__(self, total: int | None) -> None:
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
        self._bar.start()

    def finished(self, page: Page) -> None:
        questions = counted(page.entries, "question") + (f" ({page.note})" if page.note else "")
        print(page_line(page.status, page.url, page.reason or questions))
        self._bar.update(self._task, description="Reading", advance=0 if page.reason else 1)

    def close(self) -> None:
        self._bar.stop()
