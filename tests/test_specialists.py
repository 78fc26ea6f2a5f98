import json
import re
from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kenmore.english.specialists import Hint, dateline_date, read_date, value_of

WEDNESDAY = date(1990, 1, 10)


def read(marked, hint=Hint.NUMBER, today=None):
    """The value of the [phrase], whose head is *starred or else last, in any case or wrapping."""
    start, end = marked.index("["), marked.index("]") - 1 - marked.count("*")
    text = re.sub(r"[][*]", "", marked)
    head = marked.index("*") - 1 if "*" in marked else max(text.rfind(" ", 0, end) + 1, start)
    value = value_of(text, start, head, end, hint, today)
    for variant in (text.upper(), text.lower(), text.replace(" ", "\n")):
        assert value_of(variant, start, head, end, hint, today) == value
    return value


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("on [5 January 1990]", "1990-01-05"),
        ("on [January 5], 1990, it fell", "1990-01-05"),
        ("on January 5, [1990]", "1990-01-05"),
        ("on [5] January 1990", "1990-01-05"),
        ("on [Jan. 5th, 1990]", "1990-01-05"),
        ("on [the *5th] of January", "--01-05"),
        ("[3 JAN 90]", "1990-01-03"),
        ("[1990-01-05]", "1990-01-05"),
        ("[25/12/2020]", "2020-12-25"),
        ("in [January 1990]", "1990-01"),
        ("in [1990]", "1990"),
        ("by [mid-1987]", "1987"),
        ("on [3 May] 90 people left", "--05-03"),
        ("on [3 January] 90 people left", "--01-03"),
    ],
)
def test_a_date_is_as_precise_as_its_text(marked, expected):
    assert read(marked) == {"type": "date", "date": expected}


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[yesterday]", "1990-01-09"),
        ("[last night]", "1990-01-09"),
        ("[early this morning]", "1990-01-10"),
        ("the day before [yesterday]", "1990-01-08"),
        ("it said on [Tuesday]", "1990-01-09"),
        ("it said on [Wednesday]", "1990-01-10"),
        ("they will meet on [Tuesday]", "1990-01-16"),
        ("it will close, she said on [Tuesday]", "1990-01-09"),
        ("[last Wednesday]", "1990-01-03"),
        ("[next Friday]", "1990-01-12"),
        ("[Friday night]", "1990-01-05"),
        ("[Tuesday] of last week", "1990-01-02"),
        ("[this week]", "1990-W02"),
        ("[last month]", "1989-12"),
        ("[next month]", "1990-02"),
        ("[last year]", "1989"),
        ("[two days] ago", "1990-01-08"),
        ("[a year ago]", "1989"),
        ("[last January]", "1989-01"),
        ("in [January] 12 people left", "1990-01"),
        ("in [March] last year", "1989-03"),
    ],
)
def test_a_relative_date_needs_the_documents_date(marked, expected):
    assert read(marked, Hint.TIME, WEDNESDAY) == {"type": "date", "date": expected}
    assert read(marked, Hint.TIME) is None


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("it fell on [30 December]", "1989-12-30"),
        ("it opens on [February 2]", "1990-02-02"),
        ("it fell on [June 5]", "1989-06-05"),
        ("it will open on [June 5]", "1990-06-05"),
        ("on [29 February]", "--02-29"),
    ],
)
def test_a_day_takes_the_year_that_its_tense_suggests(marked, expected):
    assert read(marked, Hint.TIME, WEDNESDAY)["date"] == expected


@pytest.mark.parametrize(
    ("marked", "amount", "currency"),
    [
        ("[$5 million]", 5_000_000, "USD"),
        ("[$5] million", 5_000_000, "USD"),
        ("$[5 million]", 5_000_000, "USD"),
        ("[US$1.2bn]", 1_200_000_000, "USD"),
        ("[C$4.10]", 4.1, "CAD"),
        ("[six million U.S. dollars]", 6_000_000, "USD"),
        ("[12.5 mln dlrs]", 12_500_000, "USD"),
        ("[8.2 mln] Canadian dlrs", 8_200_000, "CAD"),
        ("[€40m]", 40_000_000, "EUR"),
        ("[EUR 40]", 40, "EUR"),
        ("[20 billion yen]", 20_000_000_000, "JPY"),
        ("[50 cents]", 0.5, "USD"),
        ("[300 pounds sterling]", 300, "GBP"),
        ("[a 5-million-dollar loan]", 5_000_000, "USD"),
        ("[half a million pesos]", 500_000, None),
        ("[90 Jamaican dollars]", 90, None),
        ("[90 Swiss francs]", 90, "CHF"),
    ],
)
def test_money_has_an_amount_and_a_currency_where_the_words_settle_it(marked, amount, currency):
    assert read(marked) == {"type": "money", "amount": amount, "currency": currency}


@pytest.mark.parametrize(
    ("marked", "percent"),
    [
        ("[51 percent]", 51),
        ("[51]%", 51),
        ("[51 pct]", 51),
        ("[a 12.5 per cent stake]", 12.5),
        ("[7-1/2 pct]", 7.5),
        ("[-0.3%]", -0.3),
    ],
)
def test_percentages_are_read_in_any_spelling(marked, percent):
    assert read(marked) == {"type": "percent", "percent": percent}


@pytest.mark.parametrize(
    ("marked", "count"),
    [
        ("[two dozen]", 24),
        ("[twenty-five]", 25),
        ("[two hundred and five people]", 205),
        ("[1,200]", 1200),
        ("[3.5 million]", 3_500_000),
        ("[the other three men]", 3),
        ("over [three years]", 3),
        ("[300 pounds] of dynamite", 300),
        ("on 3 May [90 people] left", 90),
        ("in January [12 people] left", 12),
        ("on January 5, [12 people] left", 12),
    ],
)
def test_counts_are_read_from_digits_and_words(marked, count):
    assert read(marked) == {"type": "count", "count": count}


@pytest.mark.parametrize(
    ("marked", "bound"),
    [
        ("[about 50 peasants]", "about"),
        ("at least [five people]", "at least"),
        ("[more than $5 million]", "at least"),
        ("[no more than 5%]", "at most"),
        ("up to [20 pct]", "at most"),
    ],
)
def test_a_bound_is_kept(marked, bound):
    assert read(marked)["bound"] == bound


@pytest.mark.parametrize(
    "marked",
    [
        *("[Article 3]", "[Boeing 747]", "[the 5th brigade]", "[Worker #1]", "[a 12-foot ladder]"),
        *("[01/02/2024]", "[30 February 1990]", "[the 1990 budget]", "[the 19 April Movement]"),
        *("[Good Friday]", "[every Tuesday]", "[the last year]", "[a few days ago]", "[5] may die"),
        *("at [10:30]", "at [5] p.m.", "at [0500]", "[no one]", "[two thirds]", "[300 pounds]"),
        *("[5 to 10 people]", "[$5] to $10 million", "[several hundred people]", "[5-7 January]"),
        *("[900000 days ago]", "they joined [the march]", "at [16 West Street]"),
    ],
)
def test_a_label_or_a_doubtful_phrase_has_no_value(marked):
    assert read(marked, today=WEDNESDAY) is None


@pytest.mark.parametrize(
    ("marked", "place", "kind", "country"),
    [
        ("[the U.S.]", "United States", "country", "US"),
        ("[UK]", "United Kingdom", "country", "GB"),
        ("[northern Peru]", "Peru", "country", "PE"),
        ("[Northern Ireland]", "Northern Ireland", "region", "GB"),
        ("[Europe]", "Europe", "continent", None),
        ("[Bogota]", "Bogotá", "city", "CO"),
        ("[Bogotá]", "Bogotá", "city", "CO"),
        ("[Paris]", "Paris", "city", "FR"),
        ("[Paris], Texas", "Paris", "city", "US"),
        ("in [London], U.S. officials met", "London", "city", "GB"),
        ("[San Salvador]", "San Salvador", "city", "SV"),
        ("[Cambridge]", "Cambridge", "city", None),
        ("[Cambridge], Mass., is", "Cambridge", "city", "US"),
    ],
)
def test_a_place_has_a_canonical_name_and_a_country_if_it_is_clear(marked, place, kind, country):
    expected = {"type": "place", "place": place, "kind": kind, "country": country}
    assert read(marked, Hint.PLACE) == expected


def test_an_unknown_or_doubtful_name_is_no_place():
    assert read("[Marrowdale]", Hint.PLACE) is None
    assert read("[Georgia]", Hint.PLACE) is None
    assert read("[Paris]", Hint.NAME) is None
    assert read("[Jordan]", Hint.NAME) is None
    assert read("[France]", Hint.NAME)["country"] == "FR"


def test_changing_a_value_does_not_change_the_next():
    read("[50 people]")["count"] = 0
    assert read("[50 people]")["count"] == 50


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("BOGOTA, 9 JAN 90 (EFE) -- It rained.", date(1990, 1, 9)),
        ("LIMA, 18 APRIL 89 -- It rained.", date(1989, 4, 18)),
        ("LONDON, March 3, 2021 (Reuters) - It rained.", date(2021, 3, 3)),
        ("Rain at last\n\nPARIS, Texas, March 3, 2021 — It rained.", date(2021, 3, 3)),
        ("From: Ann\nDate: 2021-03-03\n\nIt rained.", date(2021, 3, 3)),
        ("March 3, 2021\nIt rained.", date(2021, 3, 3)),
        ("On March 3, 2021 (a Wednesday) it rained.", None),
        ("March 3, 2021 was wet.", None),
        ("It rained on Wednesday, March 3, 2021\nand after.", None),
        ("LONDON, March 3 (Reuters) - It rained.", None),
        ("", None),
    ],
)
def test_only_a_dateline_or_header_dates_a_document(text, expected):
    assert dateline_date(text) == expected


@pytest.mark.parametrize(
    "cell",
    [
        *(date(2021, 3, 25), datetime(2021, 3, 25, 9), "2021-03-25", "2021-03-25T09:00:00.5+01:00"),
        *("25 March 2021", " March 25, 2021 ", "25-MAR-2021 15:01", "25/03/2021", "3/25/21"),
        *("Thu, 25 Mar 2021 09:00:00 GMT", "2021-03-25T09:00Z"),
    ],
)
def test_a_cell_is_read_in_the_common_formats(cell):
    assert read_date(cell) == date(2021, 3, 25)


@pytest.mark.parametrize("cell", [None, 44280, "", "soon", "01/02/2024", "March 3", "2021-02-30"])
def test_an_unclear_cell_is_no_date(cell):
    assert read_date(cell) is None


WORDS = "0 5 29 1990 1/2 ٣ ² İ $ % - , . / a one hundred m feb may last days ago friday US".split()


@given(st.lists(st.sampled_from([*WORDS, *" " * 12, "\n"])).map("".join), st.dates(), st.data())
def test_no_text_or_span_raises(text, today, data):
    start, head, end = sorted(data.draw(st.integers(0, len(text))) for _ in range(3))
    for hint in Hint:
        json.dumps(value_of(text, start, head, end, hint, today), allow_nan=False)
    dateline_date(text)
    read_date(text)
