import gzip
import json
import tracemalloc
import zipfile

import duckdb
import pytest
import xlsxwriter

import kenmore
from kenmore.corpus import limits, read
from kenmore.errors import DataError


def test_a_cell_may_hold_megabytes(save):
    text = "Acme said,\n“yes”. " * 150_000
    assert [d.text for d in read(save("a.csv", f'id,text\n1,"{text}"\n2,Next\n'))] == [text, "Next"]


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.jsonl"])
def test_too_long_a_document_is_refused_with_its_place(save, name):
    text = "a " * (limits.DOCUMENT // 2) + "b"
    content = {"a.txt": text, "a.csv": f"text\n{text}", "a.jsonl": json.dumps({"text": text})}
    with pytest.raises(DataError, match=f"^{name}.* longer than the limit of 10,000,000"):
        list(read(save(name, content[name])))


def test_the_same_holds_for_a_string(model):
    with pytest.raises(DataError, match="longer than the limit"):
        model.classify("a" * (limits.DOCUMENT + 1))


@pytest.mark.parametrize(
    ("limit", "name", "content", "message"),
    [
        ("ROW", "a.jsonl", '{"text": "One"}\n{"text": "' + "x" * 99 + '"}', "line 2 is longer"),
        ("ROW", "a.csv", "text\nOne\n" + "x" * 99, "line 3 is longer"),
        ("WHOLE_FILE", "a.json", json.dumps([{"text": "One"}] * 9), "read whole"),
    ],
    ids=["jsonl", "csv", "json"],
)
def test_too_long_a_line_or_file_is_refused(save, monkeypatch, limit, name, content, message):
    path = save(name, content)
    assert list(read(path))
    monkeypatch.setattr(limits, limit, 50)
    with pytest.raises(DataError, match=message):
        list(read(path))


def test_nesting_is_allowed_up_to_its_limit(save):
    def nested(depth):
        return save("a.jsonl", '{"text": "One", "x": ' + "[" * depth + "]" * depth + "}")

    assert list(read(nested(limits.NESTING - 1)))
    with pytest.raises(DataError, match="line 1 is nested more than 100"):
        list(read(nested(limits.NESTING)))


@pytest.mark.parametrize("name", ["a.csv.gz", "a.txt.gz", "a.json.gz"])
def test_a_file_that_expands_to_gigabytes_is_refused_in_little_memory(save, name):
    path = save(name, gzip.compress(b"\n" * 10_000_000) * 500)
    tracemalloc.start()
    with pytest.raises(DataError, match="expands to more than 500 times"):
        list(read(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10_000_000


def test_so_is_a_workbook_a_model_or_parquet(save, monkeypatch):
    monkeypatch.setattr(limits, "_ANY_FILE", 1_000_000)
    with zipfile.ZipFile("a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("kenmore.json", " " * 5_000_000)
    duckdb.connect().execute(
        "COPY (SELECT repeat('a', 5000000) AS text) TO 'a.parquet' (COMPRESSION zstd)"
    )
    for opening, name in (read, "a.xlsx"), (kenmore.load, "a.xlsx"), (read, "a.parquet"):
        with pytest.raises(kenmore.KenmoreError, match=f"{name} expands to more"):
            opening(name)


def test_a_stray_cell_in_the_last_corner_is_refused(save):
    with xlsxwriter.Workbook("a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["text", "It rained."])
        sheet.write(1_048_575, 16_383, "x")
    with pytest.raises(DataError, match="limit"):
        read("a.xlsx")
