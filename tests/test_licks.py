"""Embedded clauses. THESIS holds the examples of chapter 3 of Cardie (1994)."""

import pytest
from outlines import frames, outline

import kenmore

THESIS = {
    "John brought a cake.": ["brought: sub=john obj=cake"],
    "John brought a cake to the party.": ["brought: sub=john obj=cake pre=to party"],
    "John brought to the party a cake.": ["brought: sub=john obj=cake pre=to party"],
    "John brought Mary a cake.": ["brought: sub=john obj=cake ind=mary"],
    "John asked Bill to eat the leftovers.": ["eat: sub=bill obj=leftovers"],
    "John asked to eat the leftovers.": ["eat: sub=john obj=leftovers"],
    "John asked Bill the question to shock the crowd.": ["shock: sub=john obj=crowd"],
    "That's the gentleman that the woman invited to go to the show.": [
        "invited: sub=woman obj=gentleman",
        "go: sub=gentleman pre=to show",
    ],
    "That's the gentleman that the woman declined to go to the show with.": [
        "declined: sub=woman",
        "go: sub=woman pre=with gentleman+to show",
    ],
    "The policeman saw the boy who the crowd at the party accused of the crime.": [
        "saw: sub=policeman obj=boy",
        "accused: sub=crowd obj=boy pre=of crime",
    ],
    "I saw the man who ate the ice cream cone.": ["ate: sub=man obj=cone"],
    "The peasants thought the president had been assassinated.": ["assassinated: sub=president"],
    "Castellar was kidnapped in Achi and taken by car to El Salvador.": [
        "kidnapped: sub=castellar pre=in achi",
        "taken: sub=castellar pre=by car+to salvador",
    ],
    "When you wanted to make a copy of something, you had to pay.": ["make: sub=you obj=copy"],
}
OTHERS = {
    "The man the police arrested escaped.": ["arrested: sub=police obj=man", "escaped: sub=man"],
    "I met the girl who John gave a book.": ["gave: sub=john obj=book ind=girl"],
    "I met the girl to whom John gave a book.": ["gave: sub=john obj=book pre=to girl"],
    "I met the girl that John gave a book to.": ["gave: sub=john obj=book pre=to girl"],
    "The house he lived in was sold.": ["lived: sub=he pre=in house"],
    "This is the book that she wants to read.": ["wants: sub=she", "read: sub=she obj=book"],
    "The soldiers killed in the attack were buried.": ["killed: sub=soldiers pre=in attack"],
    "John promised Bill to eat the leftovers.": ["eat: sub=john obj=leftovers"],
    "They accused him of stealing a car.": ["of stealing: sub=him obj=car"],
    "Rebels kidnapped and killed the mayor.": [
        "kidnapped: sub=rebels obj=mayor",
        "killed: sub=rebels obj=mayor",
    ],
}

NODES = """
[[node]]
concept = "ptrans"
triggers = "bring"
voice = "active"
slots.actor = { from = "subject", prefer = "person" }
slots.object = "object"
slots.destination = { from = ["pp:to", "indirect"], prefer = "location" }

[[node]]
concept = "accuse"
triggers = "accuse"
voice = "active"
slots = { actor = "subject", patient = "object", accusation = "pp:of" }

[[node]]
concept = "buy"
triggers = "buy"
slots = { actor = "subject", object = "object" }

[[node]]
concept = "own"
triggers = "own"
voice = "passive"
slots = { owned = "subject", owner = "pp:by" }

[[node]]
concept = "kidnapping"
triggers = "kidnap"
voice = "passive"
slots = { victim = "subject", perpetrator = "pp:by", date = "pp:on" }

[[node]]
concept = "murder"
triggers = "dead"
part = "adjective"
governor = "find"
slots.victim = "subject"
"""


@pytest.mark.parametrize(("text", "expected"), (THESIS | OTHERS).items())
def test_a_child_clause_gets_what_it_inherits(text, expected):
    assert [clause for clause in outline(text) if clause in expected] == expected


def test_the_thesiss_ptrans_frame(domain):
    slots = {"actor": ["John"], "object": ["Mary"], "destination": ["Manhattan"]}
    assert frames("John brought Mary to Manhattan.", domain(NODES)) == [("ptrans", slots)]


def test_a_childs_frame_attaches_to_its_antecedent(domain):
    text = "The policeman saw the boy who the crowd at the party accused of the crime."
    slots = {"actor": ["the crowd"], "patient": ["the boy"], "accusation": ["the crime"]}
    assert frames(text, domain(NODES)) == [("accuse", slots)]
    assert kenmore.parse(text, domain=domain(NODES)).frames[0].antecedent == text.index("boy")


def test_joined_phrases_and_appositives_each_fill_a_slot(domain):
    text = (  # From section 3.2 of the thesis.
        "Japan Airlines Co. (JAL) and Toyo Real Estate Co., a subsidiary of Sanwa Bank, bought a "
        "luxury hotel Tuesday, Malaysia's first hotel to be wholly owned by Japanese."
    )
    (_, bought), (_, owned) = frames(text, domain(NODES))
    assert bought["actor"] == ["Japan Airlines Co.", "JAL", "Toyo Real Estate Co.", "a subsidiary"]
    assert owned["owner"] == ["Japanese"]


@pytest.mark.parametrize("recase", [str, str.upper, str.lower])
def test_both_of_castellars_frames_have_the_right_victim(domain, recase):
    text = "Castellar, mayor of Achi, who was kidnapped on 5 January by guerrillas, was found dead."
    victim = {"victim": [recase("Castellar"), recase("mayor")]}
    rest = {"perpetrator": [recase("guerrillas")], "date": [recase("5 January")]}
    assert frames(recase(text), domain(NODES)) == [
        ("kidnapping", victim | rest),
        ("murder", victim),
    ]


def test_the_trace_shows_a_child_lick_come_and_return_through_lb():
    (steps,) = kenmore.parse("The boy who the crowd accused ran home.").trace()
    after = {step.word: step for step in steps}
    assert after["crowd"].waiting == ["The boy", "who", "the crowd"]
    (child,) = after["accused"].licks
    assert (child.role, child.buffers["S"], child.buffers["DO"]) == (
        "relative",
        "the crowd",
        "The boy",
    )
    assert after["ran"].licks == [("main", {"V": "ran", "S": "The boy", "LB": "accused"})]
