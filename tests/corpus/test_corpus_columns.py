import pytest

from kenmore.corpus import Columns, read
from kenmore.errors import DataError

SHORT = ["Two banks team up", "It rained all day", "Miners agree a deal", "Prices rise yet again"]
LONG = [f"{text}, according to a report that came out this morning." for text in SHORT]
YES_NO = ["yes", "no", "yes", "no"]
PLACES = ["north", "north", "south", "south"]


def rows(**columns):
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def test_the_note_says_which_columns_were_taken(save):
    path = save(
        "news.csv", "Ref,Headline,Body,Relevant?\nA1,Deal,Two banks agree.,Yes \nA2,,Rain.,"
    )
    corpus = read(path, labelled=True)
    assert corpus.notes == [
        'news.csv: text from "Headline" and "Body", labels from "Relevant?", ids from "Ref".'
    ]
    assert [(d.text, d.labels) for d in corpus] == [
        ("Deal\n\nTwo banks agree.", ("Yes",)),
        ("Rain.", None),
    ]


@pytest.mark.parametrize(
    ("table", "text", "label"),
    [
        (rows(blurb=LONG, verdict=YES_NO), ("blurb",), "verdict"),
        (rows(abstract=LONG, title=SHORT, include=YES_NO), ("title", "abstract"), "include"),
        (rows(headline=SHORT, blurb=LONG, label=YES_NO), ("headline", "blurb"), "label"),
        (rows(title=SHORT, authors=SHORT, label=YES_NO), ("title",), "label"),
        (rows(text=SHORT, topics=PLACES, label=YES_NO), ("text",), "label"),
        (rows(text=SHORT, subject=PLACES), ("text",), "subject"),
        (rows(blurb=SHORT, events=LONG, category=PLACES), ("blurb",), "category"),
    ],
)
def test_columns_are_found_by_name_and_then_by_content(table, text, label):
    assert next(iter(read(table, labelled=True))).columns == Columns(text, (label,))


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (rows(text=SHORT, label=YES_NO, relevant=YES_NO), 'could be in "label" and "relevant"'),
        (rows(text=SHORT, label=YES_NO, label_2=YES_NO), 'could be in "label" and "label_2"'),
        (rows(text=SHORT, region=PLACES, verdict=YES_NO), 'could be in "region" and "verdict"'),
        (rows(text=SHORT, events=YES_NO), 'Pass --label with one of "text" and "events"'),
        (rows(before=LONG, after=LONG), 'text could be in "before" and "after"'),
        (rows(region=PLACES), "no column looks like text"),
    ],
)
def test_doubt_gets_a_question_and_not_a_guess(table, message):
    with pytest.raises(DataError, match=message):
        read(table, labelled=True)


def test_labels_are_not_looked_for_unless_needed():
    documents = read(rows(text=SHORT, label=YES_NO, relevant=YES_NO))
    assert {document.labels for document in documents} == {None}


def test_named_columns_match_in_any_case():
    table = rows(A=SHORT, B=LONG, C=YES_NO, D=PLACES)
    first, *_ = read(table, text=["b", "a"], label=["c"], id="d", labelled=True)
    assert (first.id, first.text, first.labels) == ("north", f"{LONG[0]}\n\n{SHORT[0]}", ("yes",))
    with pytest.raises(
        DataError, match=r'no column "E"\. Give --text one of "A", "B", "C" and "D"'
    ):
        read(table, text=["E"])


def test_a_cell_can_hold_several_labels():
    table = rows(text=SHORT * 2, label=["a; b", "a|b", ["a", "b"], "['a', 'b']", [], " ", "N/A", 0])
    labels = [document.labels for document in read(table, labelled=True)]
    assert labels == [*[("a", "b")] * 4, (), None, None, (0,)]


def test_repeated_label_columns_name_their_classes():
    table = rows(text=SHORT, fire=["Y", "no", "", "x"], flood=[1, 0, None, None])
    corpus = read(table, label=["fire", "flood"], labelled=True)
    assert [document.labels for document in corpus] == [("fire", "flood"), (), None, ("fire",)]
    table[1]["fire"] = "maybe"
    with pytest.raises(DataError, match='row 2: "maybe" in the column "fire"'):
        list(read(table, label=["fire", "flood"], labelled=True))
