import pytest
from hypothesis import given
from hypothesis import strategies as st

from kenmore.corpus.document import Mention
from kenmore.extraction.alignment import Aligner


def found(text, typed, start=None):
    return [text[a:b] for a, b in Aligner(text).find(Mention(typed, start))]


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("acme holdings", "ACME\r\n  Holdings"),
        ("Wal Mart", "Wal-Mart"),
        ("US Steel", "U.S. Steel"),
        ("Jose Nunez", "José Núñez"),
        ("José Núñez", "Jose\u0301 Nu\u0301n\u0303ez"),
        ("O'Neill", "O’Neill"),
        ("“the Shining Path”", "Shining Path"),
        ("a car bomb", "car bomb"),
        ("Johnson and Johnson", "Johnson & Johnson"),
        ("Acme Corporation", "Acme Corp"),
        ("Acme Corporaton", "Acme Corp"),
        ("Acme, Inc.", "Acme"),
        ("Acme S.A.", "Acme Holdings Ltd"),
        ("$40 million", "$40 mln"),
        ("1500 tons", "1,500 tons"),
        ("51%", "51 percent"),
        ("methotrexte", "methotrexate"),
        ("Bank fo Borealis", "Bank of Borealis"),
        ("Borelais Inc", "Borealis"),
    ],
)
def test_a_loosely_typed_answer_is_found(typed, written):
    assert found(f"İ 😀 They spoke of {written} on Monday.", typed) == [written]


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("Iran", "Iraq"),
        ("Gambia", "Zambia"),
        ("Austria", "Australia"),
        ("hypotension", "hypertension"),
        ("bomb", "bombardment"),
        ("ABC Corp", "ABD Corp"),
        ("vitamin A", "vitamin B"),
        ("5 percent", "12.5 percent"),
        ("15", "1 5"),
        ("40", "40,000"),
        ("41 million dollars", "40 million dollars"),
        ("40 million dollars", "40 billion dollars"),
        ("sixty people", "sixth people"),
        ("10 mg daily dose", "10 kg daily dose"),
        ("American Corp", "American Airlines"),
        ("Target Corp", "a target"),
        ("...", "nothing"),
        (" ", "nothing"),
    ],
)
def test_something_else_is_not_taken_for_the_answer(typed, written):
    assert found(f"They spoke of {written} on Monday.", typed) == []


def test_every_occurrence_of_the_closest_kind_is_given():
    text = "ACME CORP. Acme Corp said that Acme Corporation told us of the US."
    assert found(text, "Acme Corp") == ["ACME CORP", "Acme Corp"]
    assert found(text, "US") == ["US"]


def test_an_offset_picks_one_occurrence_unless_it_is_stale():
    aligner = Aligner("Acme sued Acme.")
    assert aligner.find(Mention("Acme", 10)) == aligner.find(Mention("ACME", 10)) == [(10, 14)]
    assert aligner.find(Mention("Acme", 6)) == [(0, 4), (10, 14)]


@given(st.text(), st.text(max_size=8))
def test_places_lie_inside_any_text(text, typed):
    places = Aligner(f"{text} {typed}").find(Mention(typed))
    assert all(0 <= start < end <= len(text) + 1 + len(typed) for start, end in places)
