"""Where the pipeline runs: in processes on this machine, or on a Dask cluster.

Both call `task.write`, and neither touches the state or the output.
"""

from concurrent.futures import Future
from typing import Protocol

from autofaq.errors import UsageError
from autofaq.settings import Settings
from autofaq.workers.task import Task, Written
lazy from autofaq.workers.cluster import Cluster
lazy from autofaq.workers.local import Processes


class Workers(Protocol):
    def room(self) -> int:
        """How many tasks it takes to keep every worker busy."""

    def prepare(self) -> None:
        """Says that tasks will come, so that the models can load in the meantime."""

    def submit(self, task: Task) -> Future[Written]:
        """The future raises PageError if the page failed, and AutoFaqError if all would."""

    def close(self) -> None: ...


def open_workers(settings: Settings, count: int | None, scheduler: str | None) -> Workers:
    """No process is started, and no model loaded, before `prepare` or the first task."""
    if scheduler is not None:
        if count is not None:
            raise UsageError("Give either workers or a scheduler, which has workers of its own.")
        return Cluster(scheduler)
    if count is not None and count < 1:
        raise UsageError(f"workers must be at least 1, not {count}.")
    return Processes(settings, count or 1)
