import numpy as np
import pytest
from outlines import outline

import kenmore
from kenmore.circus.analysis import parse
from kenmore.circus.phrases import ANSWER
from kenmore.english.batch import read_batch
from kenmore.english.tags import Meaning, Tag


@pytest.mark.parametrize("recase", [str, str.upper, str.lower])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "The rebels attacked a village on Monday.",
            ["attacked: sub=rebels obj=village pre=on monday"],
        ),
        ("The mayor was kidnapped by armed men.", ["kidnapped: sub=mayor pre=by men"]),
        ("She gave the boy a book.", ["gave: sub=she obj=book ind=boy"]),
        ("Ann and Tom sold cars and trucks.", ["sold: sub=ann+tom obj=cars+trucks"]),
        ("The firm agreed to buy a bank.", ["agreed: sub=firm", "buy: sub=firm obj=bank"]),
        ("Police said that he fled.", ["said: sub=police", "fled: sub=he"]),
    ],
)
def test_who_did_what_in_any_letter_case(text, expected, recase):
    assert outline(recase(text)) == expected


def test_voice_and_spans():
    text = "🙂 Two old bridges have been destroyed."
    (clause,) = kenmore.parse(text).clauses
    assert (clause.voice, clause.verb.text, clause.verb.lemma) == (
        "passive",
        "have been destroyed",
        "destroy",
    )
    assert text[clause.subject[0].start : clause.subject[0].end] == "Two old bridges"
    assert clause.subject[0].head == text.index("bridges")


def test_heads_have_classes_from_wordnet_and_from_types_of_name():
    (clause,) = kenmore.parse("Maria Ortega sold a rifle to Norvik Corp. in Peru.").clauses
    phrases = [*clause.subject, *clause.object, *clause.prepositional]
    classes = {p.text: p.classes for phrase in phrases for p in (phrase, *phrase.attached)}
    assert classes["Maria Ortega"] == ("person",)
    assert {"weapon", "artifact"} <= set(classes["a rifle"])
    assert classes["Norvik Corp."] == ("organization", "group")
    assert classes["Peru"] == ("place", "location")


def test_a_noun_keeps_its_own_prepositional_phrases():
    (clause,) = kenmore.parse("The mayor of Achi resigned.").clauses
    assert [(p.preposition, p.text) for p in clause.subject[0].attached] == [("of", "Achi")]


def test_a_parse_does_not_depend_on_its_batch(rows):
    texts = [row["text"] for row in rows[:40]]
    together = [parse.to_json()["clauses"] for parse in kenmore.parse(texts)]
    assert together == [kenmore.parse(text).to_json()["clauses"] for text in texts]


def test_taught_answers_override_each_decision_point():
    batch = read_batch(["He ate the cake with a fork."])
    answers = np.full(len(batch.tokens), -1, ANSWER)
    answers["tag"][3], answers["meaning"][3] = Tag.NAME, Meaning.PLACE
    for governor in (1, 3):
        answers["governor"][6] = governor
        analysis = parse(batch, np.ones(1, bool), answers)
        cake, fork = analysis.phrases[2:]
        assert analysis.phrases["head"][fork["governor"]] == governor
        assert (cake["tag"], cake["meaning"]) == (Tag.NAME, Meaning.PLACE)


def test_no_documents_and_empty_documents():
    assert kenmore.parse([]) == []
    assert [parse.clauses for parse in kenmore.parse(["", " \n", "?!"])] == [[], [], []]


def test_a_noun_keeps_its_appositives():
    (clause,) = kenmore.parse("John Smith, the mayor, resigned on Monday.").clauses
    assert [(p.text, [other.text for other in p.apposed]) for p in clause.subject] == [
        ("John Smith", ["the mayor"])
    ]
