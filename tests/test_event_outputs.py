"""The table and the page, from events made by hand."""

import csv
from functools import partial
from html.parser import HTMLParser

import pytest

from kenmore.autoslog.records import Precedent
from kenmore.corpus import read, write
from kenmore.extraction.results import Event, Extraction, Filler, Span
from kenmore.model.tables import event_cells
from kenmore.web.events import write_events

TEXT = "😀 <b>News</b>\r\nAcme\r\nCorp agreed to buy Borealis Mills and Cobalt. Elgin fell."
ROLES = ["buyer", "bought", "status"]
ROWS = [
    {"Ref": "a", "Story": "Rain fell all day.", "Type": "wire", "buyer": ""},
    {"Ref": "b", "Story": TEXT, "Type": "wire", "buyer": "An old answer"},
]


def filler(words):
    span = Span(TEXT.index(words), TEXT.index(words) + len(words), words)
    precedent = Precedent("7", "Dunmore", "Dunmore <i>agreed</i> to buy Elgin.")
    return Filler(*span, 0.9, "<subject> agreed", span, 4, 5, (precedent,), (span,))


def event(review=(), **roles):
    found, doubtful = ({r: [*map(filler, w)] for r, w in dict(d).items()} for d in (roles, review))
    return Event("deal", "asserted", 0.8, found, [Span(0, len(TEXT), TEXT)], doubtful)


@pytest.fixture
def results():
    events = [
        event(buyer=["Acme\r\nCorp"], bought=["Borealis Mills", "Cobalt"], status=["agreed"]),
        event(bought=["Mills"], review={"buyer": ["Elgin"]}),
    ]
    return list(zip(read(ROWS), [Extraction("a", []), Extraction("b", events)], strict=True))


def save(results, path):
    write(path, results, record=Extraction.to_json, cells=partial(event_cells, roles=ROLES))
    return path


def test_a_table_has_a_row_for_each_event_and_for_a_document_with_none(results, tmp_path):
    with save(results, tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        none, first, second = csv.DictReader(file)
    assert list(first) == [
        *("Ref", "Story", "input_Type", "input_buyer", "type", "status", "score"),
        *("buyer", "bought", "role: status", "sentence", "patterns", "precedent", "for review"),
    ]
    assert (none["Ref"], none["type"]) == ("a", "")
    assert (first["buyer"], first["bought"]) == ("Acme Corp", "Borealis Mills; Cobalt")
    assert first["patterns"].startswith('<subject> agreed: 4 of 5 in training were "buyer"\n')
    assert (second["buyer"], second["for review"]) == ("", "buyer: Elgin (0.90)")


@pytest.mark.parametrize("name", ["out.csv", "out.tsv", "out.xlsx", "out.jsonl"])
def test_the_output_reads_back_as_answers(results, tmp_path, name):
    none, document = read(save(results, tmp_path / name), labelled=True)
    assert not none.answers
    assert (document.text.split(), document.labels) == (TEXT.split(), None)
    assert [
        (type, {role: [" ".join(thing[0].text.split()) for thing in roles[role]] for role in roles})
        for type, roles, *_ in document.answers
    ] == [
        (
            "deal",
            {"buyer": ["Acme Corp"], "bought": ["Borealis Mills", "Cobalt"], "status": ["agreed"]},
        ),
        ("deal", {"bought": ["Mills"]}),
    ]


def test_a_corrected_table_is_read_as_excel_saves_it(results, tmp_path):
    with save(results, tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        none, first, second = csv.DictReader(file)
    none["type"] = "none"
    second |= {"type": "", "buyer": "Elgin", "bought": "-"}
    kept = [name for name in first if name not in ("score", "patterns")]
    with (tmp_path / "fixed.csv").open(
        "w", encoding="cp1252", errors="replace", newline=""
    ) as file:
        table = csv.DictWriter(file, kept, delimiter=";", extrasaction="ignore")
        table.writeheader()
        table.writerows([first, none, second])
    document, empty = read(tmp_path / "fixed.csv", labelled=True)
    assert [(type, [*roles]) for type, roles, *_ in document.answers] == [
        ("deal", ROLES),
        ("deal", ["buyer"]),
    ]
    assert empty.answers == ()


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.words, self.marks = [], "", []
        self.feed(path.read_bytes().decode())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        if tag == "mark":
            self.marks.append([dict(attributes).get("data-roles")])

    def handle_data(self, data):
        self.words += data
        if self.marks and len(self.marks[-1]) == 1:
            self.marks[-1].append(data)


def test_the_page_highlights_each_filler_and_keeps_the_text_as_text(results, tmp_path):
    write_events(iter(results), ROLES, tmp_path / "out.html")
    page = Page(tmp_path / "out.html")
    assert page.marks == [
        ["buyer", "Acme\r\nCorp"],
        ["status", "agreed"],
        [None, "Borealis "],
        ["bought", "Mills"],
        ["bought", "Cobalt"],
        ["buyer", "Elgin"],
    ]
    for words in (TEXT, "Dunmore <i>agreed</i>", "4 of 5", "2 events in 2 documents", "Rain fell"):
        assert words in page.words
    assert not {"script", "link", "img", "i"} & {*page.tags}


def test_a_text_too_long_for_one_cell_is_read_back_whole(tmp_path):
    texts = ["Rain fell all day. " * 4000 + "Acme rose.", "Prices fell all day."]
    results = [
        (document, Extraction(document.id, [])) for document in read({"text": t} for t in texts)
    ]
    assert [document.text for document in read(save(results, tmp_path / "out.xlsx"))] == texts
