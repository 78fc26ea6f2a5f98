"""The worked examples of Riloff (1993), on cases written out by hand."""

import pytest

from kenmore.triage.classic.cases import Case, CaseBase, Node, Probe
from kenmore.triage.classic.rules import Thresholds, strongest

LIMITS = Thresholds(relevance=0.9, count=5, signature=0.5, filler=0.5)

CIVILIAN, SOLDIER, HUMAN = (("victims", kind) for kind in ("civilian", "military", "human"))
TERRORIST, CRIMINAL = ("perpetrators", "terrorist"), ("perpetrators", "civilian")
KILLED, DIED = ("killed", "$kill-pass-1$"), ("died", "$die$")
ASSASSINATION = ("assassination", "$murder-1$")
ATTACKS, WAVE = Node(("attacks", "$attack-noun-1$")), Node(("wave", "$generic-event-marker$"))


def case(signature, *fillers, others=()):
    return Case([Node(signature, fillers), *others])


def base(*groups):
    """Each group is a case, how often it was in a relevant text, and how often in another."""
    cases = [example for example, relevant, other in groups for _ in range(relevant + other)]
    marks = [n < relevant for _, relevant, other in groups for n in range(relevant + other)]
    return CaseBase(cases, marks)


def verdict(example, cases, method="cases", limits=LIMITS):
    return strongest(example, cases, method, limits)[0] >= limits.relevance


def test_a_case_merges_a_sentences_nodes_and_pairs_any_filler_with_any_signature():
    vehicle, office = ("targets", "transport-vehicle"), ("targets", "govt-office-or-residence")
    destroyed = ("destroyed", "$destruction-pass-1$")
    others = [
        Node(("damaged", "$damage-pass-1$"), (office,)),
        Node(("bombs", "$weapon-bomb$"), (("instruments", "bomb"),)),
    ]
    merged = case(destroyed, vehicle, others=others)
    assert merged.outline == {"targets", "instruments"}
    assert len(merged.indices()) == 9
    assert Probe(destroyed, office, merged.outline) in merged.indices()


def test_the_outline_lets_a_weak_signature_ask_for_more():
    examples = (
        case(ASSASSINATION, CIVILIAN),
        case(KILLED, CIVILIAN),
        case(KILLED, CIVILIAN, TERRORIST),
    )
    cases = base((examples[0], 10, 0), (examples[1], 17, 8), (examples[2], 10, 0))
    assert [cases.record(example.indices()[0]).support(5) for example in examples] == [1, 0.68, 1]
    assert [verdict(example, cases) for example in examples] == [True, False, True]


def test_condition_1_needs_m_cases():
    example = case(ASSASSINATION, CIVILIAN)
    assert not verdict(example, base((example, 4, 0)))
    assert verdict(example, base((example, 5, 0)))


def test_condition_2_lets_a_generic_event_marker_veto_a_case():
    specific = case(DIED, HUMAN, others=[ATTACKS])
    cases = base((specific, 20, 1), (Case([WAVE]), 2, 8))
    assert verdict(specific, cases)
    assert not verdict(case(DIED, HUMAN, others=[WAVE, ATTACKS]), cases)


def test_a_signature_that_is_merely_rare_is_no_veto():
    cases = base((case(DIED, HUMAN), 20, 0), (Case([WAVE]), 0, 4))
    assert verdict(case(DIED, HUMAN, others=[WAVE]), cases)


def test_condition_3_lets_a_civilian_perpetrator_veto_a_case():
    terrorism, crime = case(KILLED, CIVILIAN, TERRORIST), case(KILLED, CIVILIAN, CRIMINAL)
    cases = base((terrorism, 20, 0), (case(DIED, HUMAN, CRIMINAL), 1, 9))
    assert verdict(terrorism, cases)
    assert not verdict(crime, cases)
    assert verdict(crime, cases, limits=Thresholds(0.9, 5, signature=0.5, filler=0))


def test_signatures_tell_found_dead_from_left_dead():
    found, left = case(("dead", "$found-dead-pass$")), case(("dead", "$left-dead$"))
    cases = base((found, 10, 0), (left, 6, 6))
    assert [verdict(example, cases, "signatures") for example in (found, left)] == [True, False]


@pytest.mark.parametrize(("method", "expected"), [("signatures", True), ("augmented", False)])
def test_only_augmented_signatures_tell_a_soldier_from_a_civilian(method, expected):
    cases = base((case(KILLED, CIVILIAN), 40, 0), (case(KILLED, SOLDIER), 2, 4))
    assert verdict(case(KILLED, CIVILIAN), cases, method)
    assert verdict(case(KILLED, SOLDIER), cases, method) == expected
