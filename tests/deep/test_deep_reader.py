"""The real encoder, tuned for a few steps. `make test-deep` installs the extra and runs these."""

import json
import math
import subprocess
import sys
import zipfile
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from fastapi.testclient import TestClient

import kenmore
from kenmore.extraction.close import Stretch
from kenmore.web.api import create_api


@pytest.fixture(scope="module")
def trained(rows):
    shares = []
    return kenmore.train(rows[:60], deep=True, progress=shares.append), shares


@pytest.fixture(scope="module")
def deep(trained):
    """With every document in doubt, so that each test meets the reader."""
    model, _ = trained
    doubt = replace(model.filter.doubt, low=-1e9, high=1e9)
    return replace(model, filter=replace(model.filter, doubt=doubt))


@pytest.fixture(scope="module")
def saved(deep, tmp_path_factory):
    deep.save(path := tmp_path_factory.mktemp("deep") / "deep.kenmore")
    return path


def test_progress_runs_to_the_end(trained):
    shares = trained[1]
    assert len(shares) > 100 and shares[-1] == pytest.approx(1)
    assert all(a <= b for a, b in pairwise(shares))


def test_the_reader_by_itself_learns_both_jobs(deep, rows):
    held = rows[60:]
    doubt = replace(deep.filter.doubt, trusts=0 * deep.filter.doubt.trusts)
    trusts = deep.extractor.spotter.trusts.copy()
    trusts[0] = 0, 1, 0
    alone = replace(
        deep,
        filter=replace(deep.filter, doubt=doubt),
        extractor=replace(deep.extractor, spotter=replace(deep.extractor.spotter, trusts=trusts)),
    )
    result = kenmore.evaluate(alone, held)
    assert result.average_precision > 0.85 and result.extraction.fillers.f1 > 0.6


def test_its_share_stands_apart_and_the_parts_add_up(deep, rows, new_texts):
    training = {row["id"]: row for row in rows}
    for text, prediction in zip(new_texts, deep.classify(new_texts), strict=True):
        reader = prediction.reader
        patterns = prediction.remainder + sum(item.weight for item in prediction.evidence)
        logit = prediction.bias + patterns + reader.weight
        assert 1 / (1 + math.exp(-logit)) == pytest.approx(prediction.score, abs=1e-5)
        assert all(text[start:end] == read for start, end, read in reader.read)
        for (id, label, sentence), _ in reader.neighbours:
            assert sentence in training[id]["text"] and label == training[id]["label"]
    assert {n.precedent.label for n in deep.classify(new_texts[0]).reader.neighbours} == {
        "relevant"
    }


def test_a_document_outside_the_band_is_not_read(deep, new_texts):
    sure = replace(deep.filter, doubt=replace(deep.filter.doubt, low=1e8))
    assert [p.reader for p in replace(deep, filter=sure).classify(new_texts)] == [None] * 6


def test_odd_texts_are_read_and_batches_make_no_difference(deep, new_texts):
    texts = [*new_texts, "", "😀", "\ud800 venture", "joint " * 3000, "x" * 5000, "\u200b"]
    for method in (deep.classify, deep.extract):
        assert [result[1:] for result in method(texts)] == [method(text)[1:] for text in texts]


def test_what_is_not_there_or_is_cut_off_gets_no_opinion(deep):
    assert deep.classify("").reader is None
    words = ["Zxqvbnkjh"] * 100
    logits = deep.reader.tag([Stretch(" ".join(words), np.arange(100) * 10)])
    assert np.isfinite(logits[:20]).all() and np.isnan(logits[-1]).all()


def test_the_telling_sentence_leads(deep):
    telling = "Acme and Borealis formed a joint venture to make glass."
    findings, reader = deep.filter.method.read([f"Rain fell. {telling}"]), deep.filter.reader
    (impression,) = reader.read(findings.passages(np.array([0])))
    leads = [reader.account(impression, 0, weight).read[0][2] for weight in (1, -1)]
    assert leads == [telling, "Rain fell."]


def test_the_file_holds_one_reader_and_runs_without_torch(deep, saved, new_texts):
    with zipfile.ZipFile(saved) as file:
        (graph,) = [name for name in file.namelist() if "graph" in name]
        assert b"site-packages" not in file.read(graph)
    code = (
        "import json, sys; sys.modules['torch'] = sys.modules['transformers'] = None;"
        "import kenmore; model = kenmore.load(sys.argv[1]);"
        "print(json.dumps([job(sys.argv[2]).to_json() for job in (model.classify, model.extract)]))"
    )
    printed = subprocess.check_output([sys.executable, "-c", code, saved, new_texts[0]])
    assert json.loads(printed) == [
        job(new_texts[0]).to_json() for job in (deep.classify, deep.extract)
    ]


def test_it_is_explained_and_served(deep, saved, new_texts, tmp_path):
    command = [sys.executable, "-m", "kenmore", "explain", saved, new_texts[0]]
    table = [sys.executable, "-m", "kenmore", "classify", saved, "-", "-o", tmp_path / "out.csv"]
    subprocess.run(table, input=json.dumps({"text": new_texts[0]}), text=True, check=True)
    assert ", and the patterns +" in (tmp_path / "out.csv").read_text("utf-8")
    assert "the close reader" in subprocess.check_output(command, text=True)
    with TestClient(create_api(deep)) as client:
        answer = client.post("/classify", json={"text": new_texts[0]}).json()
    assert answer["reader"] == deep.classify(new_texts[0]).reader.to_json()


def test_a_wrong_encoder_is_named(rows, tmp_path):
    with pytest.raises(kenmore.DataError, match=r"cannot be loaded.*--encoder"):
        kenmore.train(rows, encoder=tmp_path)


def test_the_workbench_exports_one(deep, rows, new_texts, tmp_path):
    project = kenmore.Project(tmp_path / "news.project")
    project.imports.add([{key: row[key] for key in ("id", "text", "label")} for row in rows[:60]])
    project.exports.deep_model(tmp_path / "deep.kenmore")
    exported = kenmore.load(tmp_path / "deep.kenmore")
    assert "/" not in exported.filter.reader.name
    assert exported.classify(new_texts[0]).label == "relevant"
