import json
import logging
import os
import signal
import socket
from pathlib import Path

import pytest
from distributed import LocalCluster
from test_workers import batches, mishaps

import kenmore
from kenmore.model import storage
from kenmore.workers import Team, cluster

pytestmark = pytest.mark.usefixtures("stories", "small_batches")


@pytest.fixture(scope="module")
def local():
    options = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        silence_logs=logging.CRITICAL,
        scheduler_kwargs={"allowed_failures": 1, "dashboard": False},
        **options,
    ) as started:
        yield started


def test_a_worker_that_is_killed_mid_run_costs_no_row(local, model):
    kenmore.run("extract", model, "stories.jsonl", "here.csv")
    victims = [next(iter(local.workers.values())).pid]

    def kill(done):
        if done > 30 and victims:
            os.kill(victims.pop(), signal.SIGKILL)

    there = {"scheduler": local.scheduler_address, "progress": kill}
    kenmore.run("extract", model, "stories.jsonl", "there.csv", **there)
    assert not victims and Path("there.csv").read_bytes() == Path("here.csv").read_bytes()
    assert not [name for name in local.scheduler.worker_plugins if "kenmore" in name]


def test_a_batch_whose_worker_dies_is_done_by_another(local, tmp_path):
    team, work = Team(scheduler=local.scheduler_address), batches(f"die once {tmp_path / 'mark'}")
    assert list(team.map(mishaps.obey, work)) == [[d.id for d in batch] for batch in work]
    assert (tmp_path / "mark").exists()


def test_workers_read_and_write_whole_files(run, local, model_file, stories):
    for part in range(3):
        Path(f"in{part}.jsonl").write_text("\n".join(map(json.dumps, stories[part::3])))
    files = sorted(Path().glob("in*"))
    run("classify", model_file, *files, "-o", "whole.jsonl")
    code, _, said = run(
        "classify", model_file, *files, "-o", "out-*.jsonl", "--scheduler", local.scheduler_address
    )
    assert code == 0 and "to accept" in said
    assert (
        b"".join(Path(f"out-{f}").read_bytes() for f in files) == Path("whole.jsonl").read_bytes()
    )


def test_training_on_a_cluster_gives_the_same_model(local, model, example_file):
    trained = kenmore.train(example_file, precision=0.8, scheduler=local.scheduler_address)
    assert storage.digest(trained) == storage.digest(model)


@pytest.mark.parametrize(
    ("text", "message"), [("raise", r"^news.csv, row 27 "), ("die", "stopped each worker")]
)
def test_a_failure_on_a_cluster_names_its_place(local, text, message):
    with pytest.raises(kenmore.WorkerError, match=message):
        list(Team(scheduler=local.scheduler_address).map(mishaps.obey, batches(text)[6:7]))


def test_a_scheduler_that_does_not_answer_is_reported(model, monkeypatch):
    monkeypatch.setattr(cluster, "_PATIENCE", 1)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = "tcp://127.0.0.1:{1}".format(*unused.getsockname())
        with pytest.raises(kenmore.WorkerError, match="No Dask scheduler answers"):
            kenmore.run("classify", model, "stories.jsonl", "out.csv", scheduler=address)


def test_losing_every_worker_ends_the_run(local, monkeypatch):
    monkeypatch.setattr(cluster, "_PATIENCE", 1)
    local.wait_for_workers(2)
    results = Team(scheduler=local.scheduler_address).map(mishaps.obey, batches())
    next(results)
    local.scale(0)
    local.sync(local._correct_state)
    with pytest.raises(kenmore.WorkerError, match="last of its workers"):
        list(results)
