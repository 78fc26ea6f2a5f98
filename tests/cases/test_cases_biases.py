import numpy as np
import pytest

from kenmore.cases import Biases, recency_ranks, relabelled, search_biases

# "It was the hardliners in Congress, who...", from table 8.2 of the thesis.
CASE = dict.fromkeys(["s", "v", "do", "do-pp1", "mr-phrase", "mr-syn-type"], "x")
FEATURES = [*CASE, "absent"]
RANKS = recency_ranks([CASE], FEATURES, latest=["mr-phrase", "mr-syn-type"])


def backwards(names):
    return [f"back{place}" for place in range(len(names), 0, -1)]


@pytest.mark.parametrize(
    ("biases", "expected"),
    [
        (Biases(), [1, 1, 1, 1, 1, 1, 0.2]),
        (Biases(recency=True), [1, 2, 3, 4, 5, 5, 1]),
        (Biases(focus=("s", 7)), [7, 1, 1, 1, 1, 1, 0.2]),
        (Biases(recency=True, focus=("s", 7)), [8, 3, 4, 5, 6, 6, 1.2]),
        (Biases(recency=True, focus=("s", 7), memory=3), [8, 0, 0, 0, 6, 6, 0]),
    ],
)
def test_weights_are_added_and_then_the_lowest_are_forgotten(biases, expected):
    assert biases.weights(RANKS, FEATURES)[0] == pytest.approx(expected)


def test_memory_alone_keeps_a_seeded_choice_whatever_the_batch():
    def kept(seed):
        rows = Biases(memory=5, seed=seed).weights(np.repeat(RANKS, 3, axis=0), FEATURES)
        assert (rows == rows[0]).all() and rows[0].sum() == 5
        return tuple(rows[0])

    assert len({kept(seed) for seed in range(10)}) > 3


def test_relabelling_renames_the_solution_too():
    renamed = relabelled({"s": 1, "do": 2}, ("s", "do"), backwards)
    assert renamed == ({"back2": 1, "back1": 2}, ("back2", "back1"))


def test_the_search_finds_the_bias_that_fits():
    cases = [{f"np{place}": "x" for place in range(length)} for length in range(1, 9)] * 2
    solutions, lengths = [list(case)[-1] for case in cases], [len(case) for case in cases]
    candidates = [Biases(), Biases(relabel=backwards)]
    results = search_biases(cases, solutions, candidates, groups=lengths)
    assert [(b, outcome.accuracy) for b, outcome in results] == [
        (candidates[1], 1),
        (candidates[0], 0),
    ]
