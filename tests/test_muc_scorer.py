import pytest

from benchmarks.muc_scorer import measures, score
from kenmore.corpus.formats import muc

TYPE, NAME = "INCIDENT: TYPE", "HUM TGT: NAME"
MURDER = {TYPE: "ATTACK", NAME: '"ANA RUIZ"'}


def templates(*filled, number="1"):
    lines = []
    for slots in filled:
        lines += ["0.  MESSAGE: ID  DEV-MUC3-9001", f"1.  MESSAGE: TEMPLATE  {number}"]
        lines += [f"{n}.  {slot}  {fill}" for n, (slot, fill) in enumerate(slots.items(), 2)]
    return muc.templates("\n".join(lines), "keys")


def totals(responses, keys):
    counts = score(responses, keys).values()
    return tuple(sum(count[name] for count in counts) for name in ("credit", "actual", "possible"))


@pytest.mark.parametrize(
    ("slot", "given", "wanted", "credit"),
    [
        ("INCIDENT: DATE", "05 JAN 90", "(04 JAN 90) / (05 JAN 90)", 1),
        ("INCIDENT: DATE", "05 JAN 90", "- 09 JAN 90", 0.5),
        ("INCIDENT: DATE", "- 09 JAN 90", "08 JAN 90 - 09 JAN 90", 0.5),
        ("INCIDENT: DATE", "- 09 JAN 90", "08 JAN 90", 0),
        ("INCIDENT: LOCATION", "PERU: LIMA (CITY)", "(PERU) / (PERU: LIMA (CITY))", 1),
        ("INCIDENT: LOCATION", "PERU", "PERU: LIMA (CITY)", 0.5),
        ("INCIDENT: LOCATION", "CHILE", "PERU", 0),
        ("PHYS TGT: ID", '"THE 3 OIL TANKS"', '"DEPOT" / "OIL TANKS"', 1),
        ("PHYS TGT: ID", '"TANKS"', '"OIL TANKS"', 0.5),
        ("PHYS TGT: ID", '"TAN"', '"OIL TANKS"', 0),
        ("INCIDENT: INSTRUMENT TYPE", 'GUN: "ARMS"', 'RIFLE: "ARMS"', 0.5),
        ("INCIDENT: INSTRUMENT TYPE", 'RIFLE: "ARMS"', 'GUN: "ARMS"', 0),
        ("INCIDENT: INSTRUMENT TYPE", 'GUN: "-"', "GUN: -", 1),
        ("HUM TGT: EFFECT OF INCIDENT", 'DEATH: "ANA"', 'INJURY / DEATH: "RUIZ" / "ANA"', 1),
        ("HUM TGT: EFFECT OF INCIDENT", 'DEATH: "EVA"', 'DEATH: "ANA"', 0.5),
        ("HUM TGT: NUMBER", '7: "MEN"', '5 - 7: "MEN"', 0.5),
        ("HUM TGT: NUMBER", '6: "MEN"', '5 - 7: "MEN"', 0),
    ],
)
def test_a_fill_earns_the_credit_that_the_guidelines_give(slot, given, wanted, credit):
    counts = score(templates(MURDER | {slot: given}), templates(MURDER | {slot: wanted}))
    assert counts[slot] == {"credit": credit, "actual": 1, "possible": 1}


def test_templates_are_mapped_only_by_their_type_and_a_party():
    key = templates(MURDER | {TYPE: "BOMBING"})
    assert totals(templates(MURDER), key) == (1.5, 2, 2)
    assert totals(templates(MURDER | {TYPE: "ARSON"}), key) == (0, 2, 2)
    assert totals(templates({TYPE: "BOMBING", NAME: '"EVA"'}), key) == (0, 2, 2)


def test_the_order_of_templates_does_not_matter_and_a_repeat_is_spurious():
    other = MURDER | {NAME: '"EVA SOL"'}
    counts = score(templates(other, MURDER, MURDER), templates(MURDER, other))
    assert measures(*counts.values()) == pytest.approx([100, 200 / 3, 80])


def test_what_is_optional_counts_only_if_it_is_found():
    optional = templates(MURDER, number="1 (OPTIONAL)")
    assert totals({}, optional) == (0, 0, 0)
    assert totals(templates(MURDER), optional) == (2, 2, 2)
    key = templates(MURDER | {"PHYS TGT: ID": '? "CAR"'})
    assert totals(templates(MURDER), key) == (2, 2, 2)
    assert totals(templates(MURDER | {"PHYS TGT: ID": '"CAR"'}), key) == (3, 3, 3)
    assert totals(templates(MURDER | {"PHYS TGT: ID": '"BUS"'}), key) == (2, 3, 2)
