from itertools import combinations

import numpy as np
import pytest

from benchmarks.teaching import false_claims, run_audit
from kenmore.project import audit

RISK = audit.risk_of(0)


def test_any_number_of_audits_stays_within_the_budget():
    assert 0.049 < sum(map(audit.risk_of, range(10_000))) <= 0.05


@pytest.mark.parametrize(("size", "errors"), [(100, 11), (5000, 501)])
def test_false_claims_are_rare_with_the_luckiest_stop_and_repeated_audits(size, errors):
    assert 0 < false_claims(size, errors, audits=5, runs=1000, most=150) <= 0.05


def test_over_every_order_of_a_small_set_the_bound_is_wrong_within_its_risk():
    orders = [~np.isin(np.arange(12), wrong) for wrong in combinations(range(12), 3)]
    false = [
        any(audit.precision_bound(checks[:count], 12, 0.1) > 9 / 12 for count in range(13))
        for checks in orders
    ]
    assert 0 < np.mean(false) <= 0.1


def test_checking_everything_gives_the_exact_precision():
    assert audit.standing([False] * 3 + [True] * 27, 30, 0.9, RISK) == (30, 27, 0.9, 0, "proved")
    assert audit.standing([False] * 4 + [True] * 26, 30, 0.9, RISK).verdict == "hopeless"


def test_a_clean_run_is_proved_soon_and_counts_down():
    standings = [audit.standing([True] * count, 2000, 0.9, RISK) for count in range(41)]
    assert [standing.verdict for standing in standings] == ["open"] * 40 + ["proved"]
    remaining = [standing.remaining for standing in standings]
    assert remaining == sorted(remaining, reverse=True) and remaining[-2:] == [1, 0]


def test_an_error_or_an_earlier_audit_costs_checks():
    def remaining(checks, earlier):
        return audit.standing(checks, 2000, 0.9, audit.risk_of(earlier)).remaining

    clean = remaining([True] * 20, 0)
    assert remaining([True] * 19 + [False], 0) > clean < remaining([True] * 20, 1)


@pytest.mark.parametrize("size", [200, 2000])
def test_a_poor_model_is_given_up_early(size):
    ends = [run_audit(np.arange(size) < 0.7 * size, seed) for seed in range(9)]
    assert {end.verdict for end in ends} == {"hopeless"}
    assert np.median([end.checked for end in ends]) < 25


def test_the_threshold_leaves_out_doubtful_documents_and_needs_enough_sure_ones():
    scores = np.repeat([0.99, 0.6, 0.1], [40, 400, 400]) - np.arange(840) * 1e-6
    assert 40 <= (scores >= audit.choose_threshold(scores, 0.9)).sum() < 50
    assert audit.choose_threshold(scores[30:], 0.9) is None


def test_the_threshold_counts_all_that_tie_with_it():
    assert audit.choose_threshold(np.repeat([0.99, 0.6], [40, 400]), 0.9) == 0.99
