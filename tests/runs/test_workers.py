import multiprocessing
import os
import subprocess
import sys
from itertools import count, islice

import mishaps
import numpy as np
import pytest

import kenmore
from kenmore.circus.domains.domain import load_domain
from kenmore.corpus import Document
from kenmore.english.batch import read_batch
from kenmore.model import storage
from kenmore.resolvers.resolution import analyze
from kenmore.resolvers.spreading import analyze_all
from kenmore.workers import ALONE, Team


def batches(odd=None):
    """Of four documents each. The 26th has the odd text."""
    documents = [
        Document(str(n), odd if odd and n == 26 else "", place=f"news.csv, row {n + 1}")
        for n in range(1, 41)
    ]
    return [documents[first : first + 4] for first in range(0, 40, 4)]


def test_results_keep_their_order():
    found = [id for ids in Team(3).map(mishaps.obey, batches()) for id in ids]
    assert found == [str(n) for n in range(1, 41)]


def test_other_processes_do_the_work_unless_it_is_one_batch():
    assert len(set(Team(2).map(mishaps.process, batches())) - {os.getpid()}) == 2
    assert list(Team(2).map(mishaps.process, batches()[:1])) == [os.getpid()]


def test_a_script_with_no_main_guard_is_told_so(tmp_path):
    (script := tmp_path / "script.py").write_text(
        "import threading; from kenmore.workers import Team\n"
        "threading.Thread(target=threading.Event().wait, daemon=True).start()\n"
        "list(Team(2).map(len, [[1], [2]]))"
    )
    assert (
        "__main__"
        in subprocess.run(
            [sys.executable, script], capture_output=True, text=True
        ).stderr.splitlines()[-1]
    )


def test_only_a_few_batches_are_read_ahead():
    read = count()
    results = Team(2).map(mishaps.obey, ([Document(str(n), "")] for n in read))
    assert list(islice(results, 3)) == [["0"], ["1"], ["2"]]
    results.close()
    assert next(read) < 12 and not multiprocessing.active_children()


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_fault_names_its_document(jobs):
    with pytest.raises(
        kenmore.WorkerError, match=r'^news.csv, row 27 \(id "26"\) could not.*bounds'
    ):
        list(Team(jobs).map(mishaps.obey, batches("raise")))


def test_a_dead_worker_names_its_document_and_leaves_no_process():
    with pytest.raises(kenmore.WorkerError, match=r'^news.csv, row 27 \(id "26"\) stopped its'):
        list(Team(2).map(mishaps.obey, batches("die")[6:]))
    assert not multiprocessing.active_children()


def test_a_worker_that_is_killed_from_outside_blames_no_document(tmp_path):
    with pytest.raises(kenmore.WorkerError, match=r"^A worker was killed on reaching .* row 26"):
        list(Team(2).map(mishaps.obey, batches(f"die once {tmp_path / 'mark'}")))


@pytest.mark.parametrize("options", [{"jobs": -2}, {"jobs": 1.5}, {"jobs": 2, "scheduler": "a"}])
def test_a_senseless_team_is_refused(options):
    with pytest.raises(kenmore.DataError, match="jobs"):
        Team(**options)


def test_an_analysis_in_parts_is_that_of_the_whole(rows, small_batches):
    documents, domain = [Document(r["id"], r["text"]) for r in rows], load_domain("joint-ventures")
    whole = analyze(read_batch([row["text"] for row in rows]), domain)
    assert len(whole.fills) and (whole.answers["antecedent"] >= 0).any()
    for expected, found in zip(whole, analyze_all(documents, domain, ALONE), strict=True):
        assert found.dtype == expected.dtype and np.array_equal(found, expected)


def test_training_with_two_jobs_gives_the_same_model(model, example_file, small_batches):
    assert storage.digest(kenmore.train(example_file, precision=0.8, jobs=2)) == storage.digest(
        model
    )
