"""What holds for any text. The examples are seeded, so every run tries the same."""

import csv
import json
import tempfile
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import kenmore
from kenmore.corpus import write
from kenmore.english import batch

seeded = settings(
    max_examples=60, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck)
)

PIECES = (
    "Acme Corp.|Borealis|formed a joint venture with|to make steel|in Peru|who|which|said|it|not"
    "|and|$5 million|on 5 May|,|.|\n\n|\r\n|“|\"|'s|🙂|\u0301|İ|\x00|\x1b[2J|<b>|=1+1|@|\t|;|007"
    "|..|.........|--|-----|caf\u00e9|cafe\u0301|\u200e5|5|\u00adword|word|a.|a"
).split("|")
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=60).map(" ".join)


def spans_in(value):
    if isinstance(value, dict) and {"start", "end", "text"} <= value.keys():
        yield value
    if isinstance(value, dict | list):
        for child in value.values() if isinstance(value, dict) else value:
            yield from spans_in(child)


def results(model, some):
    parses = kenmore.parse(some, domain="joint-ventures")
    rows = zip(model.classify(some), model.extract(some), parses, strict=True)
    return [[result.to_json() | {"id": ""} for result in row] for row in rows]


@seeded
@given(st.lists(texts, min_size=1, max_size=4))
def test_every_span_is_its_slice_of_the_text(model, some):
    for text, found in zip(some, results(model, some), strict=True):
        for span in spans_in(found):
            assert (
                0 <= span["start"] < span["end"]
                and text[span["start"] : span["end"]] == span["text"]
            )


@seeded
@given(st.lists(texts, min_size=2, max_size=6), st.integers(1, 600))
def test_results_depend_on_neither_the_batch_size_nor_the_order(model, some, size):
    expected = results(model, some)
    with patch.object(batch, "BATCH_CHARACTERS", size):
        assert results(model, some[::-1]) == expected[::-1]


@settings(seeded, max_examples=3)
@given(st.lists(texts, min_size=12, max_size=12), st.integers(2, 4))
def test_a_file_does_not_depend_on_the_number_of_jobs(model, some, jobs):
    rows = [{"text": text} for text in some]
    with tempfile.TemporaryDirectory() as folder, patch.object(batch, "BATCH_CHARACTERS", 120):
        for count in 1, jobs:
            kenmore.run("extract", model, rows, Path(folder, f"{count}.csv"), jobs=count)
        assert Path(folder, "1.csv").read_bytes() == Path(folder, f"{jobs}.csv").read_bytes()


@pytest.mark.parametrize("suffix", ["jsonl", "jsonl.gz", "csv", "tsv", "xlsx"])
@seeded
@given(st.lists(texts, min_size=1, max_size=4))
def test_written_texts_are_read_back(suffix, some):
    rows = [{"id": f"00{n}", "text": f"Text {text}."} for n, text in enumerate(some)]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"out.{suffix}")
        write(path, ((d, {}) for d in kenmore.read(rows)), record=dict, cells=list)
        assert [{"id": d.id, "text": d.text} for d in kenmore.read(path)] == rows


@seeded
@given(texts)
def test_no_cell_of_a_table_starts_a_formula(model, text):
    with tempfile.TemporaryDirectory() as folder:
        for opening in "=", "+a", "-a", "@", "\t=":
            row = {"id": opening, "text": opening + text, f"{opening}x": opening}
            kenmore.run("classify", model, [row], path := Path(folder, "out.csv"))
            with path.open(encoding="utf-8-sig", newline="") as file:
                cells = [cell for cells in csv.reader(file) for cell in cells]
            assert not [cell for cell in cells if cell.lstrip().startswith(("=", "+", "-", "@"))]


@settings(seeded, max_examples=10)
@given(st.lists(texts, min_size=6, max_size=6))
def test_a_saved_model_answers_as_before(some):
    trained = kenmore.train(
        [f"{word} {t}" for word, t in zip(["fire", "rain"] * 3, some, strict=True)], [1, 0] * 3
    )
    with tempfile.TemporaryDirectory() as folder:
        trained.save(path := Path(folder, "model"))
        again = kenmore.load(path)
    assert json.dumps(again.classify(some)) == json.dumps(trained.classify(some))


@pytest.mark.parametrize(
    "pair",
    [
        ("...", "." * 40),
        ("--", "-" * 9),
        ("caf\u00e9", "cafe\u0301"),
        ("5", "\u200e5"),
        ("x", "x."),
    ],
)
def test_another_spelling_in_the_batch_changes_nothing(model, pair):
    first, second = (f"Acme formed {word} a venture with {word} Borealis." for word in pair)
    assert results(model, [second, first])[1] == results(model, [first])[0]
