import pytest

from kenmore.corpus import read
from kenmore.corpus.document import Fill, Mention
from kenmore.corpus.formats import muc
from kenmore.errors import DataError

TEXTS = (
    "DEV-MUC3-9001\n\n   ANA RUIZ AND TWO GUARDS WERE SEIZED.\n\nDEV-MUC3-9002\n\n   IT RAINED.\n"
)
KEYS = r"""0.  MESSAGE: ID          DEV-MUC3-9001 (SITE)
1.  MESSAGE: TEMPLATE    1
2.  INCIDENT: LOCATION   (PERU: LIMA (CITY)) / (PERU)
3.  INCIDENT: TYPE       KIDNAPPING
4.  PHYS TGT: ID         *
5.  PERP: ID             -
;;; a comment
6.  HUM TGT: ID          "ANA RUIZ" / "\"LA JEFA\""
                         ? "GUARDS"
7.  HUM TGT: NUMBER      2 / PLURAL: "GUARDS"

0.  MESSAGE: ID          DEV-MUC3-9002
1.  MESSAGE: TEMPLATE    *
"""


def test_the_slots_that_quote_the_text_become_roles(save):
    relevant, irrelevant = read([save("texts", TEXTS), save("keys", KEYS)], labelled=True)
    (answer,) = relevant.answers
    things = [(Mention("ANA RUIZ"), Mention('"LA JEFA"')), (Mention("GUARDS"),)]
    assert (answer.type, answer.roles) == ("kidnapping", {"hum tgt: id": things})
    assert irrelevant.answers == ()


def test_a_key_keeps_its_alternatives_options_and_cross_references():
    (key,) = muc.templates(KEYS, "keys")["DEV-MUC3-9001"]
    assert key.slots["INCIDENT: LOCATION"] == [Fill(("PERU: LIMA (CITY)", "PERU"))]
    assert (key.slots["PHYS TGT: ID"], key.slots["PERP: ID"]) == (None, [])
    assert key.slots["HUM TGT: ID"][1] == Fill(("GUARDS",), quoted=True, optional=True)
    assert key.slots["HUM TGT: NUMBER"] == [Fill(("2", "PLURAL"), ("GUARDS",))]


def test_a_response_is_read_back_as_it_was_written():
    slots = {
        "A SLOT WHOSE NAME RUNS PAST THE MARGIN": [Fill(('"LA JEFA": A\\B',), ("ANA",), True)],
        "EFFECT": [Fill(("DEATH",), ("ANA",)), Fill(("INJURY",), ("MEN",))],
        "EMPTY": [],
        "STARRED": None,
    }
    text = muc.response("a story", [slots, slots], slots) + muc.response("7", [], slots)
    assert muc.templates(text, "out") == {"a_story": [(slots, False)] * 2, "7": []}
    assert text.endswith("5.  STARRED                         *\n\n")


def test_a_stray_line_in_a_key_is_reported_with_its_number(save):
    files = save("texts", TEXTS), save("keys", KEYS.replace(";;; ", ""))
    with pytest.raises(DataError, match="keys, line 7: this is neither a numbered slot"):
        read(files, labelled=True)
