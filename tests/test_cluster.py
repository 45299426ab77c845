# ruff: noqa: F401, F811 (imported fixtures)
import dask
import pytest

from autofaq import AutoFaqError, Progress
from autofaq.workers import cluster as client
from tests.clusters import cluster
from tests.nights import files, snapshot
from tests.servers import closed_url

pytestmark = pytest.mark.slow


def test_a_page_that_fails_on_a_cluster_costs_only_itself(files):
    files.write("Raises")
    with cluster(1) as nodes:
        [failed] = files.build(scheduler=nodes.address).failures()
    assert ("raised IndexError" in failed.reason, files.titles()) == (True, ["A", "B", "C"])


@pytest.mark.parametrize("victim", ["scheduler", "worker"])
def test_a_cluster_that_dies_ends_the_run_and_keeps_its_work(files, monkeypatch, victim):
    monkeypatch.setattr(client, "PATIENCE", 1)
    files.write("Endless")
    titles = set()

    class Killer(Progress):
        def finished(self, page):
            titles.add(page.title)
            if len(titles) == 3:
                (nodes.scheduler if victim == "scheduler" else nodes.workers[0]).kill()

    with dask.config.set({"distributed.comm.timeouts.connect": "2s"}), cluster(1) as nodes:
        monkeypatch.setattr(client.Cluster, "room", lambda _: 1)
        with pytest.raises(AutoFaqError, match=r"The Dask scheduler at \S+ cannot be used"):
            files.build(scheduler=nodes.address, progress=Killer())
    (files.docs / "endless.html").unlink()
    assert files.build().counts()["unchanged"] == 3


@pytest.mark.parametrize("address", [closed_url().replace("http", "tcp")[:-1], "odd://127.0.0.1:1"])
def test_a_scheduler_that_is_not_there(files, address):
    with (
        dask.config.set({"distributed.comm.timeouts.connect": "1s"}),
        pytest.raises(AutoFaqError, match="cannot be used"),
    ):
        files.build(scheduler=address)
    assert not files.out.exists()
