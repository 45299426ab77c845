"""A real Dask scheduler and worker processes, on loopback only."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

# The mention of autofaq.workers lets the stand-in pipeline in, if a test has asked for it.
_NODE = """
import asyncio, logging, sys, distributed, autofaq.workers
distributed.utils.get_ip.__defaults__ = ("127.0.0.1", 80)  # Or it may look for a route outward.
logging.disable(logging.ERROR)
async def main():
    local = {"host": "127.0.0.1", "port": 0, "dashboard": False, "dashboard_address": "127.0.0.1:0"}
    if sys.argv[1:]:
        node = await distributed.Worker(sys.argv[1], nthreads=1, memory_limit=0, **local)
    else:
        node = await distributed.Scheduler(**local)
    print(node.address, flush=True)
    await node.finished()
asyncio.run(main())
"""


@dataclass
class Cluster:
    address: str
    scheduler: subprocess.Popen
    workers: list[subprocess.Popen]


@contextmanager
def cluster(workers: int) -> Iterator[Cluster]:
    with ExitStack() as stack:

        def start(*arguments: str) -> subprocess.Popen:
            command = [sys.executable, "-c", _NODE, *arguments]
            node = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
            stack.callback(node.kill)
            return node

        scheduler = start()
        address = scheduler.stdout.readline().strip()
        nodes = [start(address) for _ in range(workers)]
        assert all(node.stdout.readline() for node in nodes)
        yield Cluster(address, scheduler, nodes)
