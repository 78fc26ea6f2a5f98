import gzip
import io
import sys
from pathlib import Path

import duckdb
import pytest
import xlsxwriter

from kenmore.corpus import read
from kenmore.errors import DataError

CSV = 'id,text,label\n007,"Café opens, at last",yes\n12,It rained all day,no\n'
JSON_LINES = (
    '{"id": "007", "text": "Café opens, at last", "label": "yes"}\n'
    '{"id": 12, "text": "It rained all day", "label": "no"}\n'
)
EXPECTED = [("007", "Café opens, at last", ("yes",)), ("12", "It rained all day", ("no",))]
SAVED_FORMS = {
    "clean.csv": CSV.encode(),
    "bom.csv": CSV.encode("utf-8-sig"),
    "utf16.csv": CSV.encode("utf-16"),
    "cp1252.csv": CSV.encode("cp1252"),
    "mixed-line-ends.csv": CSV.replace("\n", "\r\n", 1).replace("yes\n", "yes\r").encode(),
    "semicolons.csv": "id;text;label\n007;Café opens, at last;yes\n12;It rained all day;no",
    "unicode-text.txt": "id\ttext\tlabel\n007\tCafé opens, at last\tyes\n12\tIt rained all day\tno",
    "title.csv": "My report,,\nExported,2024\n\n" + CSV,
    "blank-rows.csv": CSV.replace("yes\n", "yes\n   \n,,\n\n"),
    "header-case.CSV": CSV.replace("id,text,label", " ID,Text ,LABEL"),
    "padded.csv": 'id, text, label\n007, "Café opens, at last", yes\n12, It rained all day, no\n',
    "repeated-header.csv": CSV.replace("yes\n", "yes\nid,text,label\n"),
    "fenced.csv": f"```csv\n{CSV}```\n",
    "zipped.csv.gz": gzip.compress(CSV.encode(), mtime=0),
    "lines.jsonl": JSON_LINES + "\n  \n",
    "array.json": "[\n" + JSON_LINES.replace("}\n{", "},\n{") + "]",
}


def summary(corpus):
    return [(document.id, document.text, document.labels) for document in corpus]


@pytest.mark.parametrize("name", SAVED_FORMS)
def test_files_as_people_save_them_give_the_clean_result(save, name):
    assert summary(read(save(name, SAVED_FORMS[name]), labelled=True)) == EXPECTED


@pytest.mark.parametrize("content", [CSV, JSON_LINES])
def test_a_table_on_standard_input_is_recognised(monkeypatch, content):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content.encode())))
    corpus = read("-", labelled=True)
    assert summary(corpus) == summary(corpus) == EXPECTED
    assert corpus.paths == []


def test_the_first_accent_may_be_megabytes_in(save):
    path = save("a.csv", "text\n" + "word " * 600_000 + "\nThe café’s open\n", "cp1252")
    assert [document.text[-15:] for document in read(path)] == ["word " * 3, "The café’s open"]


def test_a_named_encoding_is_obeyed(save):
    path = save("a.csv", "text\nNews from Łódź\n", "cp1250")
    assert [document.text for document in read(path, encoding="cp1250")] == ["News from Łódź"]
    with pytest.raises(DataError, match=r"a\.csv is not utf-8 text near .*--encoding"):
        read(path, encoding="utf-8")
    with pytest.raises(DataError, match='no encoding "klingon"'):
        read(path, encoding="klingon")


def test_text_is_kept_exactly_and_rows_are_counted_as_a_spreadsheet_does(save):
    documents = list(read(save("a.csv", 'text,n\n" One\r\ntwo ",1\n\nThree,2\n')))
    assert [(d.text, d.place) for d in documents] == [
        (" One\r\ntwo ", "a.csv, row 2"),
        ("Three", "a.csv, row 4"),
    ]


@pytest.mark.parametrize(
    "cell",
    [
        "Dear Ann,\nThanks",
        "Falls:\n2019, one\n2020, two",
        "Paid 2,000\n1,000 more",
        "Rats\n2,4-D harms them",
        "Rats\n5-methoxy-N,N-DMT too",
        "Rats\n\nN,N-DMT did not",
    ],
)
@pytest.mark.parametrize(
    "layout", ['id,text\n1,"{}"\n', 'text,label\n"{}",yes\n', 'id,text,n\n1,"{}",\n']
)
def test_a_cell_of_several_lines_with_commas_is_not_taken_for_rows(save, layout, cell):
    assert [document.text for document in read(save("a.csv", layout.format(cell)))] == [cell]


def test_unquoted_tsv_may_open_a_cell_with_a_quotation(save):
    path = save("a.tsv", 'id\ttext\n1\t"We won," she said.\n2\t"Two\nlines"\n')
    assert [document.text for document in read(path)] == ['"We won," she said.', "Two\nlines"]


def test_an_empty_text_keeps_its_row(save):
    corpus = read(save("a.csv", "id,text\n1,\n,Hello\n"))
    assert summary(corpus) == [("1", "", None), ("row 2", "Hello", None)]
    assert corpus.notes[-1] == "Kept 1 document with no text (a.csv, row 2)."


def test_repeated_ids_are_kept_and_reported(save):
    corpus = read(save("a.csv", "id,text,label\n1,One,yes\n1,Two,no\n"), labelled=True)
    assert len(list(corpus)) == 2
    assert corpus.notes[-1] == "Kept 1 document with an id used before (a.csv, row 3)."


def test_rows_are_numbered_across_files_under_one_note(save):
    paths = [save("a.csv", "text\nOne\nTwo\n"), save("b.jsonl", '{"text": "Three"}')]
    corpus = read(paths)
    assert corpus.notes == ['a.csv and 1 more: text from "text", rows numbered from 1.']
    assert [document.id for document in corpus] == ["1", "2", "3"]
    assert corpus.paths == paths


def test_a_workbook_is_read_past_its_cover_and_title(save):
    with xlsxwriter.Workbook("a.xlsx") as book:
        book.add_worksheet("Cover").write_column(0, 0, ["Screening", "Prepared in May"])
        sheet = book.add_worksheet("Data")
        sheet.write(0, 0, "Screening")
        sheet.write_row(2, 1, ["id", "text", "label"])
        sheet.write_row(3, 1, ["007", "Café opens, at last", "yes"])
        sheet.write_row(4, 1, [12, "It rained all day", "no"])
    corpus = read("a.xlsx", labelled=True)
    assert summary(corpus) == EXPECTED
    first = next(iter(corpus))
    assert (first.place, [*first.fields]) == (
        'a.xlsx, sheet "Data", row 4',
        ["id", "text", "label"],
    )
    assert any('skipped "Cover"' in note for note in corpus.notes)


@pytest.mark.parametrize("cover", [("Title", "Screening"), ("Key", "Description")])
def test_a_cover_with_usual_names_does_not_outweigh_the_data(save, cover):
    with xlsxwriter.Workbook("a.xlsx") as book:
        front, sheet = book.add_worksheet(), book.add_worksheet()
        for row, cells in enumerate([cover, ("Author", "Ann")]):
            front.write_row(row, 0, cells)
        sheet.write_column(0, 0, ["What happened", "He fell from a ladder", "She was badly burned"])
        sheet.write_column(0, 1, ["Case ID", 12345678901234500000, 2])
    assert [document.id for document in read("a.xlsx")] == ["12345678901234500000", "2"]


def test_parquet_keeps_lists_and_zoned_times(save):
    with duckdb.connect() as database:
        row = "SELECT 7 AS id, 'Hi' AS text, ['a', 'b'] AS labels, now() AS seen"
        database.sql(row).write_parquet("a.parquet")
    (document,) = read(Path("a.parquet").rename("a[1].parquet"), labelled=True)
    assert (document.id, document.text, document.labels) == ("7", "Hi", ("a", "b"))
    assert isinstance(document.fields["seen"], str)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "", "is empty"),
        ("a.csv", "id,text\n", "only a header"),
        ("a.csv", 'id,text\n1,"Open\n2,Fine\n', r"row 2 .*double quote"),
        ("a.csv", 'id,text\n1,"Open\n2,"Fine"\n', r"row 2 .*double quote"),
        ("a.csv", 'id,text\n1,"Open, yes\n2,Fine\n3,A pipe of 5"\n', r"row 2 .*double quote"),
        ("a.csv", 'text,label\n"Open,yes\nFine,no\nA pipe of 5",no\n', r"row 2 .*double quote"),
        ("a.csv", 'label,text\nfall,"Open\nburn,Hot, too\ncut,Of 5"\n', r"row 2 .*look like rows"),
        ("a.tsv", 'text\tlabel\n"Open\tfall\nOf 5"\tcut\n', r"row 2 .*look like rows"),
        ("a.tsv", 'id\ttext\n1\t"Open\n2\tFine\n', r"row 2 .*double quote"),
        ("a.csv", "id,text\n1,Fine\n2,One, two, three, four, five\n", "row 3 has 6 cells"),
        ("a.csv", "It rained all day,no\nThe sun came out,no\n", "looks like a document"),
        ("a.csv", b"PK\3\4 a workbook", "is not text"),
        ("a.csv.gz", SAVED_FORMS["zipped.csv.gz"][:-12], "cut off"),
        ("a.jsonl", '{"text": "One"}\n{"text": "Tw', "line 2 is not valid JSON"),
        ("a.jsonl", '{"text": "One"}\n"Two"', "line 2 is not a JSON object"),
        ("a.jsonl", '{"text": {"en": "One"}}', 'line 1: "text" holds a dict'),
        ("a.json", "[" * 100_000, "nesting too deep"),
        ("a.xlsx", "id,text", "cannot be opened as a workbook"),
        ("a.parquet", "id,text", "not valid Parquet"),
        ("a.html", "<p>Hello</p>", "no format that Kenmore reads"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_with_its_place_and_cause(save, name, content, message):
    with pytest.raises(DataError, match=message):
        list(read(save(name, content)))


def test_a_missing_file_is_refused_at_once(save):
    with pytest.raises(DataError, match=r"b\.csv: there is no such file"):
        read([save("a.csv", CSV), "b.csv"])
