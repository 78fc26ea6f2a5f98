import pytest

from kenmore.english.specialists.nationalities import nations_of


@pytest.mark.parametrize(
    ("words", "countries"),
    [
        ("hungarian chinese iraqi honduran cubans dutch", ["HU", "CN", "IQ", "HN", "CU", "NL"]),
        ("american central american", ["US", None, None]),
        ("woman roman civilian taxi china", [None] * 5),
    ],
)
def test_an_adjective_gives_its_country(words, countries):
    assert [place and place.country for place in nations_of(words.split())] == countries
