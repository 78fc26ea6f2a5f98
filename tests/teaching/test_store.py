import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from newsroom import only, stories

import kenmore
from kenmore.errors import ConflictError, ProjectError
from kenmore.project import schema

RELEASED = Path(__file__).parents[1] / "released"


def ask(path, query):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(query).fetchone()[0]


def test_a_format_1_project_opens_with_everything_in_it(tmp_path):
    project = kenmore.Project(shutil.copy(RELEASED / "format-1.project", tmp_path))
    assert project.labels.tally == {"yes": 7, "no": 18}
    assert project.answers.roles == ["buyer", "bought"]
    assert [review.keep for review in project.patterns.decided()] == [False]
    assert len(project.lessons.answers) == 1
    assert project.audits.all()[0].standing.checked == 1
    assert project.labels.search("takeover")[0]
    assert project.labels.card(28).prediction.label == "yes"
    project.retrain()
    assert project.model.summary.documents == 25


def test_an_older_project_is_migrated_once(trained, monkeypatch):
    monkeypatch.setattr(schema, "STEPS", [*schema.STEPS, "CREATE TABLE later (x);\n"])
    for _ in range(2):
        assert kenmore.Project(trained.path).labels.tally.total() == 60
    assert ask(trained.path, "PRAGMA user_version") == len(schema.STEPS)


def test_a_failed_migration_changes_nothing(trained, monkeypatch):
    before = trained.path.read_bytes()
    monkeypatch.setattr(schema, "STEPS", [*schema.STEPS, "DELETE FROM journal;\nNONSENSE;\n"])
    with pytest.raises(ProjectError):
        kenmore.Project(trained.path)
    assert trained.path.read_bytes() == before


def test_a_newer_project_is_refused(project):
    with closing(sqlite3.connect(project.path)) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(ProjectError, match="Upgrade Kenmore"):
        kenmore.Project(project.path)


def test_other_files_are_left_alone(tmp_path):
    (tmp_path / "notes").write_text("Some notes. " * 50)
    with closing(sqlite3.connect(tmp_path / "other")) as db:
        db.execute("CREATE TABLE theirs (x)")
    for path in tmp_path / "notes", tmp_path / "other":
        before = path.read_bytes()
        with pytest.raises(ProjectError, match="not a Kenmore project"):
            kenmore.Project(path)
        assert path.read_bytes() == before


def test_two_writers_lose_nothing_and_only_one_answers_each_question(project):
    project.imports.add(only(stories(40)))

    def tab(label):
        own, saved = kenmore.Project(project.path), 0
        for number in range(40):
            try:
                own.labels.answer(number, label, seen=0)
                saved += 1
            except ConflictError:
                pass
        return saved

    with ThreadPoolExecutor() as tabs:
        yes, no = tabs.map(tab, ["yes", "no"])
    assert (project.labels.tally["yes"], project.labels.tally["no"], yes + no) == (yes, no, 40)


def test_a_full_disk_refuses_the_step_and_keeps_the_rest(trained, monkeypatch):
    connect, pages = sqlite3.connect, ask(trained.path, "PRAGMA page_count")

    def cramped(*arguments, **options):
        db = connect(*arguments, **options)
        db.execute(f"PRAGMA max_page_count = {pages}")
        return db

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", cramped)
        with pytest.raises(ProjectError, match=r"disk is full.*not saved"):
            trained.imports.add(only(stories(3000, 600), "label"))
        assert kenmore.Project(trained.path).size == 600
    assert trained.imports.add(only(stories(5, 600))).documents == 5


def test_a_write_that_the_system_cuts_short_leaves_a_project_that_opens(trained):
    pytest.importorskip("resource")
    script = """if True:
        import resource, sys, kenmore
        project = kenmore.Project(sys.argv[1])
        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))
        project.labels.answer(100, "yes")"""
    ran = subprocess.run([sys.executable, "-c", script, trained.path], capture_output=True)
    assert b"this step was not saved" in ran.stderr
    assert kenmore.Project(trained.path).labels.tally.total() == 60
    assert ask(trained.path, "PRAGMA integrity_check") == "ok"


def test_a_kill_in_the_middle_of_a_transaction_is_rolled_back(trained):
    script = """if True:
        import os, sys
        from kenmore.project.store import Store
        with Store(sys.argv[1]).writing() as db:
            db.execute("PRAGMA cache_size = 1")
            db.execute("DELETE FROM journal")
            db.execute("UPDATE documents SET text = zeroblob(9000)")
            os._exit(9)"""
    before = trained.path.read_bytes()
    subprocess.run([sys.executable, "-c", script, trained.path])
    assert trained.path.read_bytes() != before
    again = kenmore.Project(trained.path)
    assert (again.labels.tally.total(), again.labels.card(0).item.id) == (60, "s0")
    assert ask(trained.path, "PRAGMA integrity_check") == "ok"
