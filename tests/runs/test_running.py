import csv
import gzip
import json
import resource
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from python_calamine import CalamineWorkbook

import kenmore
from kenmore.runs.progress import kept_for

pytestmark = pytest.mark.usefixtures("stories", "small_batches")


def contents(path):
    if str(path).endswith(".xlsx"):
        with CalamineWorkbook.from_path(path) as book:
            return book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    data = Path(path).read_bytes()
    return gzip.decompress(data) if str(path).endswith(".gz") else data


def interrupt_at(documents):
    def progress(done):
        if done >= documents:
            raise KeyboardInterrupt

    return progress


def interrupted(model, output, **options):
    with pytest.raises(KeyboardInterrupt):
        kenmore.run(
            "classify", model, "stories.jsonl", output, progress=interrupt_at(70), **options
        )


def test_a_run_writes_what_the_library_gives(model, stories):
    outcome = kenmore.run("classify", model, "stories.jsonl", "out.jsonl")
    lines = [json.loads(line) for line in contents("out.jsonl").splitlines()]
    predictions = model.classify(stories)
    assert lines == [p.to_json() | story for p, story in zip(predictions, stories, strict=True)]
    assert outcome.counts["accept"] == sum(p.decision == "accept" for p in predictions) > 0
    assert outcome.documents == 150 and {p.name for p in Path().iterdir()} == {
        "stories.jsonl",
        "out.jsonl",
    }


@pytest.mark.parametrize("name", ["out.jsonl.gz", "out.csv", "out.tsv.gz", "out.xlsx"])
def test_a_file_is_the_same_from_one_batch_or_many(model, name, monkeypatch):
    kenmore.run("extract", model, "stories.jsonl", name)
    monkeypatch.setattr("kenmore.english.batch.BATCH_CHARACTERS", 10**6)
    kenmore.run("extract", model, "stories.jsonl", f"whole-{name}")
    assert contents(name) == contents(f"whole-{name}")


def test_a_column_that_comes_late_gets_its_place(model):
    kenmore.run("classify", model, "stories.jsonl", "out.csv")
    first, *_, last = csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines(True))
    assert (first["note"], last["note"]) == ("", "'=late")
    assert {first["label"], last["label"]} <= {"relevant", "irrelevant"}


@pytest.mark.parametrize(
    ("command", "name"), [("classify", "out.csv"), ("extract", "out.html"), ("parse", "out.jsonl")]
)
def test_two_jobs_write_the_same_file(model, command, name):
    one = kenmore.run(command, model, "stories.jsonl", name)
    expected = contents(name)
    assert kenmore.run(command, model, "stories.jsonl", name, jobs=2) == one
    assert contents(name) == expected


def test_the_command_line_gives_the_same_lines_on_all_cores(model_file):
    command = [sys.executable, "-m", "kenmore", "classify", model_file, *["stories.jsonl"] * 30]
    one, every = (subprocess.check_output([*command, "--jobs", n]) for n in "10")
    assert one == every and one.count(b"\n") == 4500


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv.gz", "out.xlsx"])
def test_an_interrupted_run_resumes(model, name):
    whole = kenmore.run("classify", model, "stories.jsonl", f"whole-{name}")
    Path(name).write_text("earlier")
    interrupted(model, name)
    assert Path(name).read_text() == "earlier"
    outcome = kenmore.run("classify", model, "stories.jsonl", name)
    assert 70 <= outcome.resumed < 100 and outcome.counts == whole.counts
    assert contents(name) == contents(f"whole-{name}") and not list(Path().glob("*.partial"))


def test_a_killed_run_resumes_on_the_command_line(run, model_file, stories):
    script = """
import kenmore, os, sys
kenmore.run("classify", sys.argv[1], ["stories.jsonl"] * 30, "out.jsonl", jobs=2,
            progress=lambda done: done > 2000 and os.kill(os.getpid(), 9))
"""
    # Its output closes only when the workers have gone too.
    killed = subprocess.run(
        [sys.executable, "-c", script, model_file], capture_output=True, timeout=200
    )
    assert killed.returncode == -9
    command = [sys.executable, "-m", "kenmore", "classify", model_file, *["stories.jsonl"] * 30]
    said = subprocess.run([*command, "-o", "out.jsonl"], capture_output=True, text=True).stderr
    assert "Went on from an interrupted run" in said
    ids = [json.loads(line)["id"] for line in contents("out.jsonl").splitlines()]
    assert ids == [story["id"] for story in stories] * 30


@pytest.mark.parametrize("name", ["steps.part", "pieces.part"])
@pytest.mark.parametrize(
    "harm", [lambda d: d[:-9], lambda d: d[:-9] + bytes(9), lambda d: d + b"[1"]
)
def test_a_torn_write_is_done_again(model, name, harm):
    kenmore.run("classify", model, "stories.jsonl", "whole.jsonl")
    interrupted(model, "out.jsonl")
    torn = Path("out.jsonl.partial", name)
    torn.write_bytes(harm(torn.read_bytes()))
    assert kenmore.run("classify", model, "stories.jsonl", "out.jsonl").resumed > 30
    assert contents("out.jsonl") == contents("whole.jsonl")


def test_nothing_is_taken_over_from_another_model_or_setting(model, example_file):
    for other, options in (kenmore.train(example_file, role="none"), {}), (model, {"evidence": 1}):
        interrupted(model, "out.jsonl")
        assert kenmore.run("classify", other, "stories.jsonl", "out.jsonl", **options).resumed == 0


@pytest.mark.parametrize("kept", [40, 150])
def test_a_changed_input_is_taken_over_only_up_to_the_change(model, stories, kept):
    interrupted(model, "out.jsonl")
    stories[39]["text"] = "Corrected."
    Path("stories.jsonl").write_text("\n".join(map(json.dumps, stories[:kept])))
    assert 0 < kenmore.run("classify", model, "stories.jsonl", "out.jsonl").resumed < 40
    texts = [json.loads(line)["text"] for line in contents("out.jsonl").splitlines()]
    assert texts == [story["text"] for story in stories[:kept]]


def test_a_short_run_that_fails_leaves_nothing(model):
    with pytest.raises(KeyboardInterrupt):
        kenmore.run("classify", model, "stories.jsonl", "out.csv", progress=interrupt_at(1))
    assert [path.name for path in Path().iterdir()] == ["stories.jsonl"]


def test_two_runs_cannot_share_an_output(model):
    with kept_for(Path("out.csv"), 1), pytest.raises(kenmore.OutputError, match="Another run"):
        kenmore.run("classify", model, "stories.jsonl", "out.csv")


@pytest.fixture
def dataset():
    rows = "SELECT id, text, right(id, 1)::INT % 3 AS lot FROM 'stories.jsonl'"
    duckdb.connect().execute(f"COPY ({rows}) TO 'set' (FORMAT parquet, PARTITION_BY lot)")
    Path("set/_SUCCESS").touch()
    Path("set/README.md").write_text("About this set.")


def test_a_folder_of_partitions_is_one_table(dataset, stories):
    found = {d.id: (d.text, d.fields["lot"]) for d in kenmore.read("set")}
    assert found == {s["id"]: (s["text"], str(int(s["id"][-1]) % 3)) for s in stories}


def test_a_star_gives_a_file_for_each_input_and_resumes_by_file(model, dataset):
    kenmore.run("classify", model, "set", "whole.jsonl")
    with pytest.raises(KeyboardInterrupt):
        kenmore.run("classify", model, "set", "out-*.jsonl", progress=interrupt_at(100))
    next(Path().glob("out-lot=0*")).write_text("Another program wrote this.")
    outcome = kenmore.run("classify", model, "set", "out-*.jsonl")
    parts = sorted(Path().glob("out-*"))
    assert (outcome.documents, outcome.resumed, len(parts)) == (150, 45, 3)
    assert b"".join(map(contents, parts)) == contents("whole.jsonl")


def test_a_star_never_replaces_an_input_or_another_part(model):
    with pytest.raises(kenmore.OutputError, match="also an input"):
        kenmore.run("classify", model, "stories.jsonl", "*.jsonl")
    Path("stories.csv").write_text("text\nOne.")
    with pytest.raises(kenmore.OutputError, match="both be written"):
        kenmore.run("classify", model, ["stories.jsonl", "stories.csv"], "*.tsv")


def test_workers_take_whole_files_of_any_name_even_if_one_is_empty(model, dataset):
    empty = "COPY (SELECT '' AS text LIMIT 0) TO 'empty.parquet'"
    duckdb.connect().execute(empty)
    Path("stories.jsonl").rename("all.jsonl")
    Path("out").mkdir()
    outcome = kenmore.run(
        "classify", model, ["empty.parquet", "set", "all.jsonl"], "out/*.csv", jobs=2
    )
    assert (outcome.documents, len([*Path("out").iterdir()]), len(outcome.notes)) == (300, 5, 1)


def test_the_file_on_standard_input_is_not_replaced(model_file):
    command = [sys.executable, "-m", "kenmore", "classify", model_file, "-", "-o", "stories.jsonl"]
    with Path("stories.jsonl").open() as file:
        assert (
            "also an input"
            in subprocess.run(command, stdin=file, capture_output=True, text=True).stderr
        )


def test_a_full_disk_is_reported_and_the_run_resumes(model):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    kenmore.run("classify", model, "stories.jsonl", "whole.jsonl")
    resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, limits[1]))
    try:
        with pytest.raises(kenmore.OutputError, match=r"out\.jsonl cannot be written"):
            kenmore.run("classify", model, "stories.jsonl", "out.jsonl")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert kenmore.run("classify", model, "stories.jsonl", "out.jsonl").resumed
    assert contents("out.jsonl") == contents("whole.jsonl")
