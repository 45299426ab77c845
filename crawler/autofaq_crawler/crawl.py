"""A site's articles, streamed from a child process, because Scrapy can run only once in each."""

import os
import pickle
import subprocess
import sys
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryFile

from autofaq_crawler.errors import SourceError
from autofaq_crawler.extract import check_selector
from autofaq_crawler.globs import check_glob
from autofaq_crawler.scope import check_url
from autofaq_crawler.visits import End, Known, Visit

# What the child sends. Anything but a Visit is the last.
Message = Visit | End | SourceError

# Unlike multiprocessing, this never imports the caller's script.
_CHILD = "import sys; sys.path.append(sys.argv[1]); from autofaq_crawler.spider import main; main()"


@dataclass(frozen=True)
class Job:
    """All that the child is told. `timeout` is in seconds, for each download."""

    url: str
    max_pages: int | None = None
    selector: str | None = None
    follow: bool = True
    include: Sequence[str] = ()
    exclude: Sequence[str] = ()
    known: Mapping[str, bytes] = field(default_factory=dict)
    timeout: float = 30.0


def crawl(
    url: str,
    *,
    max_pages: int | None = None,
    selector: str | None = None,
    follow: bool = True,
    include: Sequence[str] = (),
    exclude: Sequence[str] = (),
    known: Known = (),
) -> Generator[Visit | End]:
    """A Visit for the page at `url` and, if `follow`, for those beneath it; then the End.

    It stops when `max_pages` were articles. Raises ValueError for a bad argument, and SourceError
    if the start page cannot be had or the crawl breaks off. Closing the generator stops the crawl.
    """
    if max_pages is not None and max_pages < 1:
        raise ValueError("max_pages must be at least 1")
    if selector is not None:
        check_selector(selector)
    for glob in (*include, *exclude):
        check_glob(glob)
    yield from run(Job(check_url(url), max_pages, selector, follow, include, exclude, dict(known)))


def run(job: Job) -> Generator[Visit | End]:
    # -P keeps the working directory off the child's import path.
    command = [sys.executable, "-P", "-c", _CHILD, str(Path(__file__).parents[1]), str(os.getpid())]
    with TemporaryFile() as orders, TemporaryFile() as log:
        pickle.dump(job, orders)
        orders.seek(0)
        with subprocess.Popen(command, stdin=orders, stdout=subprocess.PIPE, stderr=log) as child:
            assert child.stdout
            try:
                while isinstance(message := pickle.load(child.stdout), Visit):
                    yield message
                if isinstance(message, SourceError):
                    raise message
                yield message
                return
            except EOFError, pickle.UnpicklingError:
                pass
            finally:
                child.kill()  # It holds nothing that needs saving.
        log.seek(0)
        last_words = log.read().decode(errors="replace").strip().rpartition("\n")[2]
        cause = last_words or f"its process ended with status {child.returncode}"
        raise SourceError(f"The crawl of {job.url} broke off: {cause.rstrip('.')}.")
