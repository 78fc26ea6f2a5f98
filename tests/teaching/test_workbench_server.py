import json
import subprocess
import sys
import threading
from contextlib import suppress

import httpx2 as httpx
import pytest
from fastapi.testclient import TestClient
from newsroom import only, serving, stories

import kenmore
from kenmore.web.guard import private_app
from kenmore.web.workbench.app import workbench

SCREENS = "label mark patterns words progress audit data export search?q=buy".split()


@pytest.fixture
def client(project):
    with TestClient(workbench(project)) as client:
        yield client


def test_every_screen_opens_on_an_empty_project_with_a_strict_policy(client):
    for screen in SCREENS:
        page = client.get(f"/{screen}")
        assert page.status_code == 200
        assert "unsafe" not in page.headers["content-security-policy"]
    assert client.get("/").url.path == "/data"


@pytest.mark.parametrize(
    ("path", "form", "message"),
    [
        ("/label", {"document": 7, "seen": 0, "label": "yes"}, "no document number 7"),
        ("/label", {"document": 10**30, "seen": 0}, '"document" is missing or not valid'),
        ("/label/undo", {"step": 1}, "Reload"),
        ("/label/keyword", {"keyword": "zebra"}, "Try another word"),
        ("/mark", {"document": 0, "seen": 0, "events": "{"}, '"events" is missing or not valid'),
        ("/patterns", {"key": "1"}, "no longer has that pattern"),
        ("/audit/start", {"precision": 90, "seen": 0}, "Label some documents first"),
        ("/data/add", {"file": "other"}, "no longer waiting"),
        ("/data/classes", {"names": "yes\nYES"}, "different labels"),
        ("/export", {"what": "results"}, "no model yet"),
    ],
)
def test_a_step_that_cannot_be_taken_says_why(client, path, form, message):
    reply = client.post(path, data=form)
    assert 400 <= reply.status_code < 500
    assert message in reply.json()["error"]


def test_columns_that_are_unclear_can_be_chosen_in_the_preview(client, project):
    table = b"one,two\nRain fell on the town,Snow fell on the hills\n"
    page = client.post("/data/upload", files={"file": ("../weather.csv", table)})
    assert ">weather.csv: the text could be in" in page.text
    client.post("/data/add", data={"file": page.url.params["file"], "chosen": 1, "text": "two"})
    assert project.labels.card().item.text == "Snow fell on the hills"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("two.csv", b"one,two\nRain fell on the town,Snow fell on the hills\n"),
        ("numbers.csv", b"one,two\n1,2\n"),
        ("headless.csv", b"7,Rain fell on the town all day long\n8,Snow fell on the hills\n"),
        ("nested.jsonl", b'{"text": ["Rain fell."]}'),
        ("labels.jsonl", b'{"text": "Rain fell.", "label": {"a": 1}}'),
        ("binary.csv", bytes(range(256)) * 4),
    ],
)
def test_a_file_that_cannot_be_read_is_explained_without_options(client, name, content):
    page = client.post("/data/upload", files={"file": (name, content)}).text
    assert f'"note warn">{name}' in page
    assert " --" not in page


def test_choosing_columns_keeps_a_files_events(client, project):
    row = {"text": "Acme bought a mill.", "events": [{"roles": {"buyer": "Acme"}}]}
    page = client.post("/data/upload", files={"file": ("deals.jsonl", json.dumps(row))})
    assert 'name="role" value="events" checked' in page.text
    choice = {"file": page.url.params["file"], "chosen": 1, "text": "text", "role": "events"}
    client.post("/data/add", data=choice)
    assert project.answers.roles == ["buyer"]


def test_a_file_with_nothing_new_says_so(client, project):
    project.imports.add(rows := only(stories(1)))
    page = client.post("/data/upload", files={"file": ("old.jsonl", json.dumps(rows[0]))})
    assert "nothing to add" in page.text


def test_undo_stays_among_the_further_checks_of_a_proved_audit(trained):
    with TestClient(workbench(trained)) as client:
        assert 'name="seen" value="0"' in client.get("/audit").text
        client.post("/audit/start", data={"precision": 50, "seen": 0})
        for _ in range(15):
            trained.audits.check(trained.audits.all()[0].next.number, "yes")
        assert "not a proof about new files" in client.get("/audit").text
        assert 'action="/audit/undo?more=1"' in client.get("/audit?more=1").text
        page = client.post("/audit/undo?more=1", data={"step": trained.labels.last().step})
        assert "More checks can raise the bound" in page.text


def test_the_environment_cannot_turn_telemetry_on(project):
    assert workbench(project)._telemetry == private_app()._telemetry


def test_the_server_is_private(project):
    with serving(project.path) as (_, address), httpx.Client(trust_env=False) as client:
        assert address.startswith("http://127.0.0.1:")
        assert client.get(f"{address}data").status_code == 200
        assert client.get(f"{address}data", headers={"Host": "other.test"}).status_code == 403
        foreign = {"data": {"names": "a\nb"}, "headers": {"Origin": "http://other.test"}}
        assert client.post(f"{address}data/classes", **foreign).status_code == 403
    assert project.labels.classes == ["no", "yes"]


def test_a_token_is_asked_for_on_every_page(project):
    token = "a-token-for-this-test"
    with (
        serving(project.path, "--token", token) as (_, address),
        httpx.Client(trust_env=False, follow_redirects=True) as client,
    ):
        assert client.get(f"{address}data").status_code == 401
        assert client.get(address, params={"token": token}).status_code == 200


def test_a_killed_server_has_kept_every_answer_that_it_confirmed(trained):
    confirmed = []
    for start, count in (100, 1), (200, 12), (300, 40):
        with serving(trained.path) as (server, address), httpx.Client(trust_env=False) as client:
            killer = threading.Thread(target=server.kill)
            with suppress(httpx.TransportError):
                for number in range(start, start + 100):
                    if number == start + count:
                        killer.start()
                    form = {"document": number, "seen": 0, "label": "no"}
                    assert client.post(f"{address}label", data=form).status_code == 303
                    confirmed.append(number)
            killer.join()
            # The trainer shares the stream, so its end shows that the trainer has gone too.
            assert "Traceback" not in server.stderr.read()
        again = kenmore.Project(trained.path)
        assert {again.labels.card(number).label for number in confirmed} == {"no"}


def test_data_in_the_place_of_the_project_is_refused(run):
    code, _, said = run("teach", "news.xlsx")
    assert (code, "kenmore teach news.project news.xlsx" in said) == (1, True)


def test_help_does_not_import_the_web_framework():
    script = "import sys, kenmore.cli; sys.exit('fastapi' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
