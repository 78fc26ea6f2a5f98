"""Files that a release wrote must open in every later one. Add to `released`; never rewrite it."""

from pathlib import Path

import pytest

import kenmore

RELEASED = Path(__file__).parent / "released"


@pytest.mark.parametrize("method", ["vote", "cases"])
def test_a_format_1_model_still_classifies_with_precedents(method):
    venture, profits = kenmore.load(RELEASED / f"format-1-{method}.kenmore").classify(
        [
            "Acme and Borealis agreed to form a joint venture to make glass.",
            "Acme reported lower profits for the quarter.",
        ]
    )
    assert (venture.label, profits.label) == ("relevant", "irrelevant")
    assert "venture" in venture.evidence[0].precedents[0].text


def test_a_format_1_tagger_still_tags():
    words = kenmore.load_tagger(RELEASED / "format-1.tagger").explain("He took penicillin")
    assert [word.tags["general"] for word in words] == ["O", "O", "drug"]


def test_a_format_2_model_still_classifies_extracts_and_fills_its_template():
    model = kenmore.load(RELEASED / "format-2.kenmore")
    text = "Acme Steel formed a joint venture with Borealis Metals to make wire in Peru."
    (event,) = model.extract(text).events
    found = {role: [filler.text for filler in fillers] for role, fillers in event.roles.items()}
    assert found == {
        "partner": ["Acme Steel", "Borealis Metals"],
        "location": ["Peru"],
        "product": ["wire"],
    }
    assert event.roles["partner"][1].pattern == "venture with <phrase>" and event.template
    assert model.classify(text).label == "relevant"
