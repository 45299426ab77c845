"""The child process in which `crawl` runs Scrapy."""

import os
import pickle
import signal
import sys
import time
from collections.abc import AsyncIterator, Callable
from queue import Queue
from threading import Thread
from typing import Any, BinaryIO

from scrapy import Spider
from scrapy.crawler import AsyncCrawlerProcess

from autofaq_crawler.crawl import Job, Message
from autofaq_crawler.download import SETTINGS
from autofaq_crawler.errors import SourceError
from autofaq_crawler.fetch import Fetcher
from autofaq_crawler.walk import Walk

# The crawl runs this far ahead of its consumer. It waits between downloads, so none times out.
PAGES_AHEAD = 32


class SiteSpider(Spider):
    name = "autofaq"
    job: Job
    send: Callable[[Message], None]

    async def start(self) -> AsyncIterator[Any]:
        try:
            fetcher = Fetcher(self.crawler, self.job.url, self.job.timeout)
            self.send(await Walk(self.job, fetcher, self.send).run())
        except SourceError as error:
            self.send(error)
        return
        yield  # Scrapy wants a generator, but its scheduler, whose order varies, gets nothing.


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Twisted could swallow a KeyboardInterrupt.
    if os.name == "posix":  # On Windows, a launcher may stand between us and the parent.
        Thread(target=_die_with, args=(int(sys.argv[2]),), daemon=True).start()
    job = pickle.load(sys.stdin.buffer)
    outbox: Queue[bytes] = Queue(PAGES_AHEAD)
    Thread(target=_deliver, args=(outbox, os.fdopen(os.dup(1), "wb")), daemon=True).start()
    os.dup2(2, 1)  # A library that prints must not write into the results.

    process = AsyncCrawlerProcess(SETTINGS)
    process.crawl(SiteSpider, job=job, send=lambda message: outbox.put(pickle.dumps(message)))
    process.start(install_signal_handlers=False)
    outbox.join()


def _deliver(outbox: Queue[bytes], pipe: BinaryIO) -> None:
    while True:
        pipe.write(outbox.get())
        pipe.flush()
        outbox.task_done()


def _die_with(parent: int) -> None:
    """A parent that is killed cannot stop us, and a quiet crawl would not notice the pipe close."""
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)
