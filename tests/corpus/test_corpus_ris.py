import pytest

from kenmore.corpus import read
from kenmore.errors import DataError

RIS = """Provider: A database

1.
TY  - JOUR
ID  - 007
TI  - Café rats
AU  - Ruiz, A.
AU  - Okoye, B.
AB  - Rats slept
less.
AB  - They ate more.
N1  - ASReview_relevant
ER  -

TY  - CONF
AN  - 12
T1  - Mice
N2  - Mice ran.
C1  - second
N1  - ASReview_irrelevant
ER  -
"""
EXPECTED = [
    ("007", "Café rats\n\nRats slept less. They ate more.", ("relevant",)),
    ("12", "Mice\n\nMice ran.", ("irrelevant",)),
]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.ris", RIS),
        ("a.RIS", RIS.replace("\n", "\r\n").encode("utf-8-sig")),
        ("a.ris", RIS.replace("  -", " -").encode("cp1252")),
        ("a.ris", RIS.replace("TY  - CONF", "\ufeffTY  - CONF")),
        ("a.ris", RIS.replace("ER  -\n\nTY", "ER  -TY")),
        ("a.ris", RIS.replace("\n", "\n ")),
        ("a.txt", RIS.replace("\n", "\r").encode("utf-16")),
    ],
)
def test_an_export_gives_its_titles_abstracts_and_screening(save, name, content):
    documents = list(read(save(name, content), labelled=True))
    assert [(d.id, d.text, d.labels) for d in documents] == EXPECTED
    assert (documents[0].fields["authors"], documents[1].fields["C1"]) == (
        "Ruiz, A.; Okoye, B.",
        "second",
    )


def test_a_files_name_can_be_its_label_and_nothing_else_is_taken_for_one(save):
    names = "Included (2)", "not relevant", "excluded_studies", "included and excluded", "n.smith"
    paths = [save(f"{name}.ris", RIS.replace("ASReview_", "")) for name in names]
    corpus = read(paths, labelled=True)
    assert [d.labels for d in corpus][::2] == [
        ("included",),
        ("excluded",),
        ("excluded",),
        None,
        None,
    ]
    assert 'by the name of the file, its records are "included"' in corpus.warnings[0]
    assert "label" not in next(iter(read(paths[0]))).fields


@pytest.mark.parametrize(
    ("note", "labels"),
    [
        (
            'RAYYAN-INCLUSION: {"Ann"=>"Excluded", "Bo"=>"Excluded"} | RAYYAN-LABELS: x',
            ("excluded",),
        ),
        ('RAYYAN-INCLUSION: {"Ann"=>"Included", "Bo"=>"Maybe"}', None),
        ("<p>ASReview_irrelevant</p>", ("irrelevant",)),
        ("ASReview_not_seen", None),
    ],
)
def test_a_screening_tools_note_outweighs_the_name(save, note, labels):
    path = save("included.ris", RIS.replace("ASReview_relevant", note))
    assert next(iter(read(path, labelled=True))).labels == labels


def test_a_wrapped_line_may_look_like_a_tag(save):
    wrapped = "CI - 1.2 to 3.4)\nER - alpha fell."
    first, _ = read(save("a.ris", RIS.replace("less.", wrapped)))
    assert "slept CI - 1.2 to 3.4) ER - alpha fell. They" in first.text


@pytest.mark.parametrize(("content", "line"), [(RIS[:-6], 15), (RIS.replace("ER  -\n", "", 1), 4)])
def test_a_record_with_no_end_is_refused_and_not_dropped(save, content, line):
    with pytest.raises(DataError, match=f"a.ris, line {line}: this record does not end"):
        list(read(save("a.ris", content)))
