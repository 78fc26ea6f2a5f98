import asyncio
import json
import os
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Event

import httpx2
import pytest
from fastapi.testclient import TestClient

import kenmore
from kenmore.web import schemas
from kenmore.web.api import create_api
from kenmore.web.worker import Worker

RESULTS = {"classify": schemas.Prediction, "extract": schemas.Extraction, "parse": schemas.Parse}
JSON = {"content-type": "application/json"}
TOKEN = "sixteen-letters-or-more"


@pytest.fixture(scope="module")
def api(model):
    return TestClient(create_api(model))


def rounded(text):
    """The last digits of a score may depend on the rest of the batch."""
    return json.loads(text, parse_float=lambda digits: pytest.approx(float(digits), abs=1e-4))


@pytest.mark.parametrize("operation", RESULTS)
def test_results_are_those_of_the_command_line(operation, api, run, model_file, new_texts):
    texts = [*new_texts, "", " \r\n", "Acme 😀 formed a \ud83d venture with Zenith yesterday."]
    rows = [{"id": f"0{n}", "text": text, "date": "2021-03-25"} for n, text in enumerate(texts)]
    arguments = ["-"] if operation == "parse" else [model_file, "-"]
    _, out, _ = run(operation, *arguments, stdin="\n".join(map(json.dumps, rows)))
    results = api.post(f"/{operation}", content=json.dumps(rows), headers=JSON).json()
    assert [row | result for row, result in zip(rows, results, strict=True)] == [
        json.loads(line) for line in out.splitlines()
    ]
    assert all(RESULTS[operation].model_validate(result) for result in results)


def test_the_schemas_fit_several_labels_frames_and_templates(topics, new_texts):
    texts, labels = topics
    pairs = [f"{a} {b}" for a, b in zip(texts, texts[2:], strict=False)]
    several = kenmore.train(pairs, [[a, b] for a, b in zip(labels, labels[2:], strict=False)])
    (both,) = several.classify(pairs[:1])
    assert schemas.Prediction.model_validate(both.to_json()).further_labels
    parses = kenmore.parse(new_texts, domain="joint-ventures")
    assert sum(len(schemas.Parse.model_validate(parse.to_json()).frames) for parse in parses)
    filled = kenmore.extract(new_texts[0], domain="joint-ventures")
    assert schemas.Extraction.model_validate(filled.to_json()).events[0].template


def test_one_document_gives_one_result_and_a_list_gives_a_list(api, new_texts):
    one = api.post("/classify?evidence=1", json={"text": new_texts[0]}).json()
    assert (one["id"], one["decision"], len(one["evidence"])) == ("1", "accept", 1)
    assert api.post("/classify?evidence=1", json=[{"text": new_texts[0]}]).json() == [one]
    assert api.post("/classify", json=[]).json() == []


def test_ids_come_back_as_they_were_typed(api):
    ids = ["007", 7, 7, 0, "", 10**30, "\udc00", None]
    body = json.dumps([{"id": id, "text": "news.csv"} for id in ids])
    results = api.post("/extract", content=body, headers=JSON).json()
    assert [result["id"] for result in results] == [*ids[:-1], "8"]


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        (b"", 422, "The body is empty"),
        (b'{"text": ', 400, "not valid JSON (Expecting value at character 10)"),
        (b'{"text": "\xe9"}', 400, "UTF-8"),
        (b"[" * 100_000, 400, "Send JSON"),
        (b'"A text."', 422, "The document is not a JSON object"),
        (b'[{"text": "A"}, "B"]', 422, "Document 2 is not a JSON object"),
        (b'[{"body": "A"}]', 422, 'Document 1 has no "text"'),
        (b'{"text": null}', 422, '"text" must be a string'),
        (b'{"text": 5}', 422, '"text" must be a string'),
        (b'{"text": "A", "id": true}', 422, '"id" must be a string or a whole number'),
        (b'{"text": "A", "id": NaN}', 422, '"id" must be'),
        (b'{"text": "A", "date": "3/4/21"}', 422, '"date" must be like'),
        (b'{"text": "A", "date": 0}', 422, '"date" must be like'),
        (b'{"text": "A", "title": "B"}', 422, "'title' is not a field"),
        (b'{"text": "A", "\\ud800": "B"}', 422, "The document"),
        (json.dumps([{"text": ""}] * 10_001).encode(), 422, "limit of 10,000 documents"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_malformed_body_is_explained(body, status, message, api):
    response = api.post("/classify", content=body, headers=JSON)
    assert response.status_code == status
    assert message in response.json()["error"]


def test_a_wrong_request_is_explained(api):
    assert "Content-Type" in api.post("/parse", data={"text": "A"}).json()["error"]
    assert '"evidence"' in api.post("/classify?evidence=-1", json=[]).json()["error"]
    assert "POST to /classify" in api.get("/classify").json()["error"]
    assert api.get("/docs").status_code == 404


@pytest.mark.parametrize(("part", "operation"), [("extractor", "extract"), ("filter", "classify")])
def test_a_model_says_what_it_cannot_do(part, operation, model):
    api = TestClient(create_api(replace(model, **{part: None}), limit=5000))
    response, health = api.post(f"/{operation}", json={"text": "A"}), api.get("/health").json()
    assert (response.status_code, f"not {operation}" in response.json()["error"]) == (409, True)
    assert (set(health["operations"]), health["most_bytes"]) == (set(RESULTS) - {operation}, 5000)


def test_the_described_examples_work(api):
    description = api.get("/openapi.json").json()
    assert "10,000,000 bytes" in description["info"]["description"]
    for name, result in RESULTS.items():
        operation = description["paths"][f"/{name}"]["post"]
        assert f"#/components/schemas/{result.__name__}" in str(operation["responses"]["200"])
        examples = operation["requestBody"]["content"]["application/json"]["examples"].values()
        assert [api.post(f"/{name}", json=e["value"]).status_code for e in examples] == [200, 200]


def test_a_crash_logs_no_text(api, monkeypatch, caplog):
    def crash(self, documents, **_):
        raise KeyError(documents[0].text)

    monkeypatch.setattr(kenmore.Model, "stream", crash)
    response = api.post("/classify", json={"text": "A private matter."})
    assert (response.status_code, "KeyError" in caplog.text) == (500, True)
    assert "private matter" not in caplog.text + response.text


def test_waiting_requests_share_a_batch_but_not_a_failure():
    worker, batches, started, free = Worker(), [], Event(), Event()

    def invert(numbers):
        started.set()
        free.wait()
        batches.append(numbers)
        return iter([1 / number for number in numbers])

    async def ask():
        first = asyncio.create_task(worker.do(invert, [1]))
        await asyncio.to_thread(started.wait)
        others = [asyncio.create_task(worker.do(invert, items)) for items in ([2, 4], [0], [5])]
        await asyncio.sleep(0)
        free.set()
        return await asyncio.gather(first, *others, return_exceptions=True)

    first, second, failed, last = asyncio.run(ask())
    assert (first, second, type(failed), last) == ([1], [0.5, 0.25], ZeroDivisionError, [0.2])
    assert batches[:2] == [[1], [2, 4, 0, 5]]


def test_threads_can_share_a_model(model_file, new_texts):
    def results(model):
        works = model.classify, model.extract, model.parse
        return [result.to_json() for work in works for result in work(new_texts * 5)]

    with ThreadPoolExecutor(8) as pool:
        shared = list(pool.map(results, [kenmore.load(model_file)] * 16))
    assert shared == [results(kenmore.load(model_file))] * 16


def test_fifty_clients_at_once_get_their_own_answers(model, model_file, new_texts):
    def ask(number):
        operation, id = list(RESULTS)[number % 3], f"client {number}"
        texts = [f"Item {number}. {text}" for text in new_texts[number % 5 :]]
        response = client.post(operation, json=[{"id": id, "text": text} for text in texts])
        return operation, id, texts, response.raise_for_status().text

    command = [sys.executable, "-m", "kenmore", "serve", model_file, "--port", "0", "--limit", "1"]
    environment = os.environ | {"KENMORE_TOKEN": TOKEN}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as server:
        try:
            greeting = next(line for line in server.stderr if "Serving" in line)
            address = re.search(r"http://127\.0\.0\.1:\d+/", greeting)[0]
            signed = {"authorization": f"Bearer {TOKEN}"}
            client = httpx2.Client(base_url=address, headers=signed, timeout=120, trust_env=False)
            with client, ThreadPoolExecutor(50) as pool:
                answers = list(pool.map(ask, range(150)))
                assert client.post("parse", content=iter([b" " * 1000] * 1001)).status_code == 413
                assert client.get("health", headers={"authorization": ""}).status_code == 401
                assert client.get(f"/?token={TOKEN}").status_code == 303
        finally:
            server.send_signal(signal.SIGINT)
        log = server.stderr.read()
    assert (server.returncode, log) == (0, "A request may have 1 MB. Stop with Ctrl+C.\n")
    assert TOKEN not in greeting
    for operation, id, texts, answer in answers:
        expected = [result.to_json() | {"id": id} for result in getattr(model, operation)(texts)]
        assert json.loads(json.dumps(expected)) == rounded(answer)
