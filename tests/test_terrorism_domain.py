import pytest

import kenmore

CASTELLAR = "Castellar, mayor of Achi, who was kidnapped on 5 January by guerrillas, was found dead"


def frames(text):
    return kenmore.parse(text, domain="terrorism").frames


def only(text, concept):
    [frame] = [frame for frame in frames(text) if frame.concept == concept]
    return frame


def heads(text, frame):
    return {
        slot: " ".join(text[phrase.head : phrase.end].split()[0].lower() for phrase in phrases)
        for slot, phrases in frame.slots.items()
    }


@pytest.mark.parametrize("text", [CASTELLAR, CASTELLAR.upper()])
def test_castellar_is_the_victim_of_both_incidents(text):
    assert [(frame.concept, heads(text, frame)) for frame in frames(text)] == [
        ("kidnapping", {"victim": "castellar mayor", "perpetrator": "guerrillas"}),
        ("murder", {"victim": "castellar mayor"}),
    ]


@pytest.mark.parametrize(
    ("text", "concept", "slots"),
    [
        ("Gunmen killed a teacher.", "murder", {"perpetrator": "gunmen", "victim": "teacher"}),
        (
            "Two soldiers were killed by a mine.",
            "murder",
            {"victim": "soldiers", "instrument": "mine"},
        ),
        ("The blast left three people dead.", "death", {"victim": "people"}),
        ("A bomb exploded at the embassy.", "bombing", {"instrument": "bomb", "target": "embassy"}),
        ("Rebels blew it up.", "bombing", {"perpetrator": "rebels", "target": "it"}),
        ("Rebels set fire to a bus.", "arson", {"perpetrator": "rebels", "target": "bus"}),
        ("Rebels attacked the judge.", "attack", {"perpetrator": "rebels", "victim": "judge"}),
        ("Rebels attacked the bank.", "attack", {"perpetrator": "rebels", "target": "bank"}),
        ("The kidnapping of a nun was condemned.", "kidnapping", {"victim": "nun"}),
        ("The FMLN claimed responsibility.", "responsibility", {"perpetrator": "fmln"}),
        ("A wave of kidnappings has swept the country.", "generic-event", {}),
    ],
)
def test_a_sentence_fills_its_slots(text, concept, slots):
    assert heads(text, only(text, concept)) == slots


@pytest.mark.parametrize(
    ("victim", "kind"),
    [("farmer", "civilian"), ("senator", "government-official"), ("sergeant", "military")],
)
def test_victims_are_told_apart(victim, kind):
    [phrase] = only(f"A {victim} was wounded.", "injury").slots["victim"]
    assert phrase.classes[:2] == (kind, "human")


def test_a_threatened_bombing_is_uncertain():
    assert only("Rebels threatened to bomb the bridge.", "bombing").status == "uncertain"


@pytest.mark.parametrize("text", ["The farmer planted a tree.", "The report was released."])
def test_everyday_uses_of_a_trigger_give_no_frame(text):
    assert not frames(text)
