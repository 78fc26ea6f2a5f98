import csv
import errno
import gzip
import json
import zipfile
from pathlib import Path

import numpy as np
import pytest
from python_calamine import CalamineWorkbook

from kenmore.corpus import atomic, check_output, from_texts, read, write
from kenmore.corpus.formats import workbook
from kenmore.errors import OutputError

pytestmark = pytest.mark.usefixtures("save")

RESULT = {"label": "yes", "score": np.float32(0.5)}


def write_results(path, documents, rows=(RESULT,)):
    results = ((document, None) for document in documents)
    write(path, results, record=lambda _: rows[0], cells=lambda _: rows)


def csv_rows(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream))


def sheets(path):
    with CalamineWorkbook.from_path(path) as book:
        found = [book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names]
        return [sheet.to_python() for sheet in found]


def test_json_lines_put_the_result_before_the_users_columns(capsys):
    documents = read([{"text": "Café \ud800", "id": "007", "label": 0}])
    write_results("out.jsonl.gz", documents)
    write_results("-", documents)
    line = gzip.decompress(Path("out.jsonl.gz").read_bytes()).decode()
    assert line == capsys.readouterr().out
    assert list(json.loads(line).items()) == [
        ("id", "007"),
        ("label", "yes"),
        ("score", 0.5),
        ("text", "Café \ud800"),
        ("input_label", 0),
    ]


def test_tables_put_the_result_after_all_of_the_users_columns():
    documents = read([{"Ref": "007", "text": "Café", "Label": 0}, {"Ref": 8, "tags": ["a", "b"]}])
    write_results("out.csv", documents)
    assert Path("out.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert csv_rows("out.csv") == [
        ["Ref", "text", "input_Label", "tags", "label", "score"],
        ["007", "Café", "0", "", "yes", "0.5"],
        ["8", "", "", "a; b", "yes", "0.5"],
    ]


def test_a_document_gets_a_row_for_each_result_and_at_least_one():
    write_results("out.tsv.gz", from_texts(["One"]), [{"id": "1", "n": 1}, {"id": "1", "n": 2}])
    table = gzip.decompress(Path("out.tsv.gz").read_bytes()).decode("utf-8-sig")
    assert table == "id\ttext\tn\r\n1\tOne\t1\r\n1\tOne\t2\r\n"
    write_results("out.csv", from_texts(["One"]), [])
    assert csv_rows("out.csv") == [["id", "text"], ["1", "One"]]


def test_formulas_stay_text_and_numbers_stay_numbers():
    texts = ["=1+1", "+44 20", "-a", "@b", "-1+2", "-5", "007", "<r>a</r>", "a\x01\ud800"]
    write_results("out.csv", from_texts(texts), [{"=n": -1.5}])
    write_results("out.xlsx", from_texts(texts), [{"=n": -1.5}])
    header, *rows = csv_rows("out.csv")
    assert (header[2], rows[0][2]) == ("'=n", "-1.5")
    assert [row[1] for row in rows[:6]] == ["'=1+1", "'+44 20", "'-a", "'@b", "'-1+2", "-5"]
    header, *rows = sheets("out.xlsx")[0]
    assert (header[2], rows[0][2]) == ("=n", -1.5)
    assert [row[1] for row in rows] == [*texts[:5], -5, "007", "<r>a</r>", "a\x01?"]


def test_a_workbook_has_a_frozen_header_and_a_filter():
    write_results("out.xlsx", from_texts(["One"]))
    with zipfile.ZipFile("out.xlsx") as archive:
        sheet = archive.read("xl/worksheets/sheet1.xml").decode()
    assert 'state="frozen"' in sheet and '<autoFilter ref="A1:D2"' in sheet


def test_what_is_beyond_excels_limits_is_carried_over(monkeypatch):
    monkeypatch.setattr(workbook, "MAX_ROWS", 3)
    text = "words" * 8000
    write_results("out.xlsx", from_texts([text, "Two", "Three"]), [{}])
    (header, first, second), (_, third) = sheets("out.xlsx")
    assert header == ["id", "text", "text (part 2)"]
    assert (first[1] + first[2], second[1], third[1]) == (text, "Two", "Three")


@pytest.mark.parametrize("name", ["out.doc", "out", "out.xlsx.gz"])
def test_an_unknown_extension_is_refused_before_any_work(name):
    documents = iter(from_texts(["One"]))
    with pytest.raises(OutputError, match="names no format"):
        write_results(name, documents)
    assert next(documents).text == "One"


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.xlsx"])
def test_a_full_disk_leaves_the_earlier_file_whole(save, name):
    def documents():
        yield from from_texts(["One"])
        raise OSError(errno.ENOSPC, "No space left on device")

    path = save(name, "earlier")
    with pytest.raises(OutputError, match="No space left"):
        write_results(name, documents())
    assert (list(Path().iterdir()), path.read_text()) == ([path], "earlier")


def test_a_saved_file_has_ordinary_permissions_or_keeps_its_own(save):
    usual, private = save("usual", ""), save("private", "")
    private.chmod(0o600)
    for name in ("new", "private"):
        with atomic(name) as draft:
            draft.write_text("saved")
    assert Path("new").stat().st_mode == usual.stat().st_mode
    assert (private.read_text(), private.stat().st_mode & 0o777) == ("saved", 0o600)


@pytest.mark.parametrize(
    ("name", "message"),
    [("in.csv", "an input"), ("link.csv", "an input"), (".", "a folder"), ("a/b", "no folder a")],
)
def test_an_unsafe_output_is_refused(save, name, message):
    inputs = [save("in.csv", "text")]
    Path("link.csv").symlink_to("in.csv")
    check_output("out.csv", inputs)
    with pytest.raises(OutputError, match=message):
        check_output(name, inputs)
