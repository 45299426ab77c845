# ruff: noqa: F401, F811 (imported fixtures)
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from autofaq import AutoFaqError, Settings, UsageError
from autofaq.workers import local
from autofaq.workers.task import DIED
from tests.faqs import COMMAND
from tests.nights import files, snapshot


def pids(nights):
    return [int(file.stem) for file in (nights.folder / "stand-in").glob("*.pid")]


def is_alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def until(condition):
    while not condition():
        time.sleep(0.02)


def test_n_workers_are_n_processes_and_give_the_same_bytes(files):
    files.write(*(f"Slow{n}" for n in range(6)))
    one = files.build()
    assert len(pids(files)) == 1
    three = files.build(out=files.folder / "3", state=files.folder / "s3", workers=3)
    assert (len(pids(files)), any(map(is_alive, pids(files)))) == (4, False)
    assert (snapshot(files.folder / "3"), three.pages) == (snapshot(files.out), one.pages)


def test_a_worker_that_dies_costs_only_its_page(files):
    files.write("A-Dies", "A-Slow", "Raises")
    report = files.build()
    assert files.titles() == ["A", "A-Slow", "B", "C"]
    dead, raised = report.failures()
    assert (dead.url, "kept dying" in dead.reason) == ("a-dies.html", True)
    assert raised.reason.startswith("writing its questions raised IndexError")


def test_a_worker_that_is_stuck_costs_only_its_page(files):
    files.write("A-Slow", "A-Stuck")
    [stuck] = files.build().failures()
    assert (stuck.url, stuck.reason) == ("a-stuck.html", DIED)
    assert files.titles() == ["A", "A-Slow", "B", "C"]


def test_a_worker_imports_spacy_without_torch(tmp_path):
    (tmp_path / "torch.py").write_text("print('imported')")
    code = "from autofaq.models.startup import *; import_spacy(); print('ready'); import torch"
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert printed.split() == ["ready", "imported"]


def test_a_worker_is_renewed_after_much_text(files, monkeypatch):
    monkeypatch.setattr(local, "RENEW_AFTER_CHARACTERS", 1)
    assert (files.build().articles(), files.written()) == (3, ["A", "B", "C"])
    assert len(pids(files)) > 1


def test_what_would_fail_every_page_stops_the_run(files):
    with pytest.raises(AutoFaqError, match="died while it loaded the models"):
        files.build(Settings(writer="too-large"))
    files.write("Fatal")
    with pytest.raises(AutoFaqError, match="The model is lost"):
        files.build()
    assert not files.out.exists()


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
def test_no_worker_outlives_its_driver(files, how):
    files.write("Endless")
    with subprocess.Popen([*COMMAND, "build", "docs/endless.html"], cwd=files.folder) as driver:
        until(lambda: pids(files))
        driver.send_signal(how)
    deadline = time.monotonic() + 20
    until(lambda: not any(map(is_alive, pids(files))) or time.monotonic() > deadline)
    assert not any(map(is_alive, pids(files)))


@pytest.mark.parametrize(
    "options", [{"workers": 0}, {"workers": 2, "scheduler": "tcp://127.0.0.1:1"}]
)
def test_bad_counts_of_workers(files, options):
    with pytest.raises(UsageError, match="workers"):
        files.build(**options)
