import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kenmore
from kenmore.english.batch import read_batch


def tokens(text):
    return [token for sentence in kenmore.parse(text).sentences for token in sentence.tokens]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mr. O'Neill didn't pay $3.5 million.", "Mr. O'Neill did n't pay $ 3.5 million ."),
        ("AT&T’s co-owner cannot wait...", "AT&T ’s co-owner can not wait ..."),
        ("See https://a.org/x?y=1, or ann@a.org.", "See https://a.org/x?y=1 , or ann@a.org ."),
        ("A drug-induced rash (1,200 cases)", "A drug - induced rash ( 1,200 cases )"),
        ("The U.S. said no. It was No. 5", "The U.S. said no . It was No. 5"),
    ],
)
def test_tokens(text, expected):
    assert [token.text for token in tokens(text)] == expected.split()


@pytest.mark.parametrize(
    "sentences",
    [
        ["It bought Acme Corp.", " The deal closed."],
        ["Acme Corp. said Gen. Ruiz met J. Smith in the U.S. Senate."],
        ["“Why?” he asked.", " Nobody knew!"],
        ["ACME CORP. SAID IT LEFT.", "  THE DEAL FAILED."],
        ["it rained.", " we left."],
        ["The company said that its board\r\nhad approved the sale of Acme\nHoldings on Monday."],
        ["Deal agreed", "\nAcme said on Monday that it would buy the firm."],
        ["A headline", "\r\n\r\nand its story"],
    ],
)
def test_sentences(sentences):
    found = kenmore.parse("".join(sentences)).sentences
    assert [sentence.text for sentence in found] == [text.strip() for text in sentences]


def test_lemmas_and_tags_depend_on_context():
    found = {token.start: token for token in tokens("She saw the mice and bought a saw.")}
    assert [(found[at].lemma, found[at].tag) for at in (4, 12, 21, 30)] == [
        ("see", "past"),
        ("mouse", "noun"),
        ("buy", "past"),
        ("saw", "noun"),
    ]


def test_case_accents_and_quote_styles_do_not_change_a_word():
    spellings = ["Café’s", "CAFE'S", "cafe\u0301's", "ca\u00adfé's"]
    assert len({tuple(read_batch([text]).tokens["key"]) for text in spellings}) == 1


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.text(st.characters() | st.sampled_from(list(" \n.'-:/@ntsw1\u0301\ud800")), max_size=80))
def test_tokens_cover_any_text_in_order(text):
    position, skipped = 0, ""
    for token in tokens(text):
        assert position <= token.start < token.end <= len(text)
        assert text[token.start : token.end] == token.text
        skipped += text[position : token.start]
        position = token.end
    assert not any(map(str.isalnum, skipped + text[position:]))


@pytest.mark.parametrize(
    ("first_line", "count"),
    [
        ("Marrowdale Plastics Inc and", 1),
        ("Marrowdale Plastics said Senkawa", 1),
        ("MARROWDALE BUYS STAKE", 2),
    ],
)
def test_a_short_first_line_of_wrapped_prose_is_no_heading(first_line, count):
    rest = "Chemical Works agreed on Monday to make food packaging at a new\nplant in Vietnam."
    assert len(read_batch([f"{first_line}\n{rest}"]).sentences) == count
