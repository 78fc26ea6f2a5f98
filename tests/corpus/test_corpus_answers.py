import json

import pytest

from kenmore import DataError
from kenmore.corpus import Classes, read
from kenmore.corpus.document import Answer, Mention
from kenmore.model.inputs import annotated, supervised

TEXT = "Acme Corp bought Borealis and Cobalt for 40 million."
DEALS = """\
Ref,Story,Source,Buyer,Bought
a,Acme Corp bought Borealis and Cobalt (Reuters).,Reuters,ACME Corporation,Borealis; Cobalt
b,Dunmore agreed to buy Elgin Mills (AP).,AP,Dunmore,Elgin Mills
c,Fenwick was sold on Monday (Reuters).,Reuters,n/a,Fenwick
d,Rain fell on the plain (AP).,AP,-,
"""


def answers(data, **options):
    """Each document's events as (type, {role: first mentions})."""
    return [
        document.answers
        and [
            (type, {role: [thing[0].text for thing in things] for role, things in roles.items()})
            for type, roles, *_ in document.answers
        ]
        for document in read(data, labelled=True, **options)
    ]


def columns(data, **options):
    return next(iter(read(data, labelled=True, **options))).columns


def test_events_keep_every_mention_and_offset():
    roles = {"buyer": [["Acme Corp", {"text": "Acme", "start": 0}]], "price": []}
    (document,) = read(
        [{"text": TEXT, "events": [{"type": "deal", "roles": roles}]}], labelled=True
    )
    assert document.labels is None
    assert document.answers == (
        Answer("deal", {"buyer": ((Mention("Acme Corp"), Mention("Acme", 0)),)}),
    )


@pytest.mark.parametrize("encode", [lambda value: value, json.dumps, repr])
@pytest.mark.parametrize(
    "events",
    [
        [{"roles": {"bought": ["Borealis", "Cobalt"], "price": 40, "seller": None}}],
        [{"roles": {"bought": "Borealis; Cobalt", "price": {"text": "40"}, "seller": "n/a"}}],
        {"bought": [{"text": "Borealis", "end": 25}, ["Cobalt"]], "price": 40.0},
    ],
)
def test_looser_forms_of_events_mean_the_same(events, encode):
    assert answers([{"text": TEXT, "events": encode(events)}]) == [
        [("event", {"bought": ["Borealis", "Cobalt"], "price": ["40"]})]
    ]


@pytest.mark.parametrize(
    ("events", "cause"),
    [
        ('[{"roles": ', "not a list of events"),
        ([{"roles": ["Acme"]}], "not an object"),
        ([{"roles": {"buyer": {"name": "Acme"}}}], '"buyer": .* is not an answer'),
    ],
)
def test_malformed_events_name_their_row(events, cause):
    with pytest.raises(DataError, match=f"row 2.*{cause}"):
        answers([{"text": TEXT, "events": []}, {"text": TEXT, "events": events}])


def test_a_column_that_is_only_called_events_is_not_answers():
    assert answers([{"text": TEXT, "label": 1, "events": "Olympics"}]) == [None]


def test_role_columns_are_found_and_reported(save):
    path = save("deals.csv", DEALS)
    assert answers(path) == [
        [("event", {"Buyer": ["ACME Corporation"], "Bought": ["Borealis", "Cobalt"]})],
        [("event", {"Buyer": ["Dunmore"], "Bought": ["Elgin Mills"]})],
        [("event", {"Bought": ["Fenwick"]})],
        None,
    ]
    taken, advice = read(path, labelled=True).notes
    assert 'text from "Story", answers from "Buyer" and "Bought", ids from "Ref"' in taken
    assert advice.endswith('Not taken as answers: "Source".')


def test_roles_can_be_named_or_turned_off(save):
    path = save("deals.csv", DEALS)
    assert columns(path, role=["buyer", "source"]).roles == ("Buyer", "Source")
    assert answers(path, role="none") == [None] * 4
    assert answers(list(read(path, labelled=True)), role="none") == [None] * 4
    with pytest.raises(DataError, match="Give --role one of"):
        answers(path, role=["Seller"])


@pytest.mark.parametrize("labels", [("yes", "no"), ("sport", "business")])
def test_a_column_that_is_filled_whatever_the_label_is_no_role(labels):
    rows = [
        {"text": f"{name} made news today.", "label": labels[n % 2], "company": name}
        for n, name in enumerate(["Acme", "Borealis", "Cobalt", "Dunmore"])
    ]
    assert columns(rows).roles == ()
    assert read(rows, labelled=True).notes[-1].endswith('Not taken as answers: "company".')
    assert columns([r | {"company": ""} for r in rows[1::2]] + rows[::2]).roles == ("company",)


def test_labels_that_occur_in_the_text_are_still_labels():
    rows = [{"text": f"A {word} hit the town.", "hazard": word} for word in ["fire", "flood"] * 3]
    assert (columns(rows).labels, columns(rows).roles) == (("hazard",), ())


def test_a_guessed_label_column_stays_one_beside_answers():
    places = [("fire", "Lima"), ("flood", "Oslo"), ("fire", "Cairo"), ("flood", "Perth")]
    rows = [{"text": f"A {a} hit {b} today.", "hazard": a, "place": b} for a, b in places]
    assert (columns(rows).labels, columns(rows).roles) == (("hazard",), ("hazard", "place"))
    assert columns(rows, label="none").labels == ()


def test_a_role_called_target_is_not_taken_for_labels():
    rows = [
        {"text": f"{a} hit the {b} with {c}.", "attacker": a, "target": b, "weapon": c}
        for a, b, c in [("Rebels", "bank", "rockets"), ("Vandals", "school", "stones")] * 3
    ]
    assert (columns(rows).labels, columns(rows).roles) == ((), ("attacker", "target", "weapon"))


def test_a_role_with_the_name_of_a_title_is_not_joined_to_the_text():
    rows = [
        {"title": title, "person": person, "text": f"Acme named {person} as its {title}."}
        for title, person in [("chairman", "Ann Lee"), ("finance chief", "Bo Ray")]
    ]
    assert (columns(rows).text, columns(rows).roles) == (("text",), ("title", "person"))


def test_a_line_break_parts_things_unless_it_was_copied_from_the_text():
    row = {
        "text": "Acme\nCorp bought Borealis and Cobalt.",
        "a": "Acme\nCorp",
        "b": "Borealis\nCobalt",
    }
    assert answers([row], role=["a", "b"]) == [
        [("event", {"a": ["Acme\nCorp"], "b": ["Borealis", "Cobalt"]})]
    ]


def test_rows_with_one_text_or_id_are_one_document(save):
    table = (
        "id,text,event type,victim\n"
        "1,Ann was shot and Bo and Cy were seized.,attack,Ann\n"
        "2,Di was seized at home.,kidnapping,Di\n"
        "1,,kidnapping,Bo\n"
        ",,,Cy\n"
        "3,Di was seized at home.,kidnapping,Di\n"
        "4,Rain fell all day.,none,\n"
    )
    first, second, third = answers(save("a.csv", table), role="victim")
    assert [(type, *roles["victim"]) for type, roles in first] == [
        ("attack", "Ann"),
        ("kidnapping", "Bo"),
        ("kidnapping", "Cy"),
    ]
    assert next(iter(read("a.csv", labelled=True))).place == "a.csv, row 2 and row 4 and row 5"
    assert (second, third) == ([("kidnapping", {"victim": ["Di"]})], ())


@pytest.mark.parametrize(("yes", "no"), [("yes", "no"), ("deal", "other")])
def test_labels_decide_what_a_row_without_answers_means(yes, no):
    event = [{"buyer": "Acme"}]
    cases = {
        "answered": (yes, event),
        "only answered": (None, event),
        "relevant": (yes, None),
        "relevant and empty": (yes, []),
        "irrelevant": (no, None),
        "empty": (None, []),
        "blank": (None, None),
    }
    rows = [{"id": id, "text": TEXT, "label": a, "events": b} for id, (a, b) in cases.items()]
    documents, notes = supervised(read(rows, labelled=True))
    known = annotated(documents, Classes.infer(documents))
    assert {d.id: len(d.answers) for d in known} == {
        "answered": 1,
        "only answered": 1,
        "irrelevant": 0,
        "empty": 0,
    }
    assert notes[-1] == "Documents left out for having no label or answer: 1."


def test_labels_alone_annotate_nothing():
    documents = list(read([{"text": TEXT, "label": n} for n in (0, 1)], labelled=True))
    assert annotated(documents, Classes.infer(documents)) == []


def test_types_and_roles_take_their_commonest_spelling():
    events = [{"type": "deal", "buyer": "Acme"}] * 2 + [{"type": "Deal ", "Buyer": "Acme"}]
    (document,) = annotated(list(read([{"text": TEXT, "events": events}], labelled=True)), None)
    assert {(type, *roles) for type, roles, *_ in document.answers} == {("deal", "buyer")}
