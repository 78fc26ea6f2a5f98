from math import log2

import pytest

import kenmore
from kenmore.autoslog.matches import match
from kenmore.autoslog.patterns import Form
from kenmore.autoslog.wording import describe
from kenmore.circus.domains.domain import load_domain
from kenmore.english.batch import join, read_batch

EXAMPLES = {
    Form.SUBJECT_OF_PASSIVE: ("The mayor was murdered.", "<subject> was murdered"),
    Form.SUBJECT_OF_ACTIVE: ("Rebels blew up a bridge.", "<subject> blew up"),
    Form.SUBJECT_OF_VERB_INFINITIVE: ("They tried to kill him.", "<subject> tried to kill"),
    Form.SUBJECT_OF_AUXILIARY_NOUN: ("The judge was the victim.", "<subject> is victim"),
    Form.OBJECT_OF_PASSIVE: ("He was given a warning.", "was given <object>"),
    Form.OBJECT_OF_ACTIVE: ("They bombed the embassy.", "bombed <object>"),
    Form.OBJECT_OF_INFINITIVE: ("They came to kill the judge.", "to kill <object>"),
    Form.OBJECT_OF_VERB_INFINITIVE: ("They tried to attack a bank.", "tried to attack <object>"),
    Form.OBJECT_OF_GERUND: ("It exploded, killing two men.", "killing <object>"),
    Form.OBJECT_OF_NOUN_AUXILIARY: ("The victim was a judge.", "victim is <object>"),
    Form.PREPOSITION_AFTER_NOUN: ("An attack against the bank failed.", "attack against <phrase>"),
    Form.PREPOSITION_AFTER_ACTIVE: ("They fired at the car.", "fired at <phrase>"),
    Form.PREPOSITION_AFTER_PASSIVE: ("It was aimed at the car.", "was aimed at <phrase>"),
}


def matches_of(text):
    matched = match(read_batch([text]), load_domain(None))
    described = describe(matched, matched.matches, join([text]))
    return {wording: found for (wording, _), found in zip(described, matched.matches, strict=True)}


@pytest.mark.parametrize("form", Form)
def test_each_of_autoslogs_forms_is_proposed(form):
    text, wording = EXAMPLES[form]
    assert {w.split(" (")[0]: m["form"] for w, m in matches_of(text).items()}[wording] == form


def test_a_pattern_ignores_tense_but_not_voice():
    past = matches_of("They bombed it.")["<subject> bombed"]["key"]
    assert past == matches_of("He bombs it.")["<subject> bombs"]["key"]
    assert past != matches_of("It was bombed.")["<subject> was bombed"]["key"]


def test_patterns_are_ranked_by_relevance_rate_times_log_frequency():
    names = "mayor judge priest teacher farmer doctor banker driver".split()
    texts = [f"The {name} was kidnapped." for name in names]
    texts += [f"The {name} was shot." for name in names[:4]] + [f"A {n} sang." for n in names]
    labels = ["yes"] * 7 + ["no"] + ["yes"] * 4 + ["no"] * 8
    first, second = kenmore.train(texts, labels).patterns()
    assert first[:4] == ("<subject> was kidnapped", "yes", 7, 8)
    assert second[:4] == ("<subject> was shot", "yes", 4, 4)
    assert (first.score, second.score) == pytest.approx((7 / 8 * log2(8), log2(4)))
    assert first.examples[0] == ("1", "yes", "The mayor was kidnapped.")
