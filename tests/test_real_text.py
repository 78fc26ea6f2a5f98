from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from outlines import outline

import kenmore

ATTACK = "attacked: sub=rebels obj=town"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Rebels Attack Town And Kill Five Farmers", "kill: sub=rebels obj=farmers"),
        ("Acme To Buy Borealis", "buy: sub=acme obj=borealis"),
        ("Armed\r\nrebels attacked the\r\ntown.", ATTACK),
        ("LIMA, 3 JAN 90 (AFP) -- [TEXT] REBELS ATTACKED THE TOWN.", ATTACK),
        ("LONDON (Reuters) - Rebels attacked the town.", ATTACK),
        ("“Rebels attacked the town,” Gen. Ruiz said.", ATTACK),
        ("Rebels (some on horses) attacked the town [3].", ATTACK),
        ("🙂 Rebels 🔥 attacked the town https://t.co/abc #news", ATTACK),
    ],
)
def test_the_dress_of_real_text_does_not_hide_the_clause(text, expected):
    assert expected in outline(text)


def test_a_headlines_participle_is_passive():
    assert kenmore.parse("Mayor Killed In Bomb Attack").clauses[0].voice == "passive"


def test_a_sentence_of_5000_words_is_read_to_its_end():
    text = ", and ".join(["the rebels attacked the town"] * 800)
    clauses = kenmore.parse(text).clauses
    assert len(clauses) == 800
    assert clauses[-1].object[0].end == len(text)


def phrases_in(value):
    if isinstance(value, dict) and "start" in value:
        yield value
    if isinstance(value, dict | list):
        for child in value.values() if isinstance(value, dict) else value:
            yield from phrases_in(child)


WORDS = (
    "the mayor who that was killed kidnapped by of to not no and or if rebels bomb 5 January $ ago "
    ", . ( ) [ ] -- “ ” 's n't 🙂 \n \u0301 İ \x00 \ud800 denied rule out with"
).split(" ")


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=200).map(" ".join), max_size=3))
def test_offsets_always_index_the_original(texts):
    for text, parse in zip(texts, kenmore.parse(texts, domain="terrorism"), strict=True):
        for phrase in phrases_in(parse.to_json()):
            assert text[phrase["start"] : phrase["end"]] == phrase["text"]
            assert phrase["start"] <= phrase["head"] < phrase["end"]


def day_of(document, **options):
    (parse,) = kenmore.parse([document], **options)
    return parse.clauses[-1].time[0].value["date"]


def test_a_relative_date_counts_from_the_option_the_column_or_the_dateline():
    text = "LIMA, 3 JAN 90 (AFP) -- Rebels attacked the town yesterday."
    assert day_of(text) == "1990-01-02"
    assert day_of({"text": text, "Date": "2020-03-01"}) == "2020-02-29"
    assert day_of({"text": text, "filed": "2020-01-01"}, date="filed") == "2019-12-31"
    assert day_of({"text": text, "Date": "2020-03-01"}, date=date(2001, 5, 5)) == "2001-05-04"


@pytest.mark.parametrize(("column", "cause"), [("filed", "two ways"), ("day", "neither a column")])
def test_a_date_that_cannot_be_read_is_an_error(column, cause):
    with pytest.raises(kenmore.DataError, match=cause):
        kenmore.parse([{"text": "It rained.", "filed": "01/02/2024"}], date=column)


def test_a_notebook_gets_the_text_as_text():
    page = kenmore.parse("Rebels attacked <b>Lima</b>.")._repr_html_()
    assert "<b>attacked</b>" in page
    assert "<b>Lima" not in page
