from itertools import product

import numpy as np
import pytest

from kenmore.cases import CaseBase, Method, Tree, gain_ratios

# Quinlan's example.
WEATHER = """sunny hot high calm no,sunny hot high windy no,overcast hot high calm yes,\
rain mild high calm yes,rain cool normal calm yes,rain cool normal windy no,\
overcast cool normal windy yes,sunny mild high calm no,sunny cool normal calm yes,\
rain mild normal calm yes,sunny mild normal windy yes,overcast mild high windy yes,\
overcast hot normal calm yes,rain mild high windy no"""
NAMES = "outlook", "temperature", "humidity", "wind"


def base_of(rows, names=NAMES):
    base = CaseBase()
    base.extend([dict(zip(names, row, strict=False)) for row in rows], [row[-1] for row in rows])
    return base


@pytest.fixture
def weather():
    return base_of([row.split() for row in WEATHER.split(",")])


def test_gain_ratios_are_quinlans(weather):
    expected = dict(zip(NAMES, [0.156, 0.019, 0.152, 0.049], strict=True))
    assert gain_ratios(weather) == pytest.approx(expected, abs=1e-3)


def test_the_tree_is_quinlans(weather):
    tree = Tree.grow(weather)
    assert set(tree.weights) == {"outlook", "humidity", "wind"}
    assert len(tree.nodes) == 8
    assert (tree.classify(weather.rows(weather.ids)) == weather.solutions()).all()


def test_a_value_with_no_branch_gets_the_majority(weather):
    assert Tree.grow(weather).classify([{"outlook": "fog"}]).tolist() == ["yes"]


def test_case_specific_weights_follow_each_path(weather):
    paths = Tree.grow(weather).paths([{"outlook": o} for o in ("overcast", "sunny", "rain")])
    assert np.array([paths[name] for name in NAMES]).T.tolist() == [
        [1, 0, 0, 0],
        [1, 0, 1, 0],
        [1, 0, 0, 1],
    ]


def test_features_can_be_kept_out_of_the_tree(weather):
    assert "outlook" not in Tree.grow(weather, features=NAMES[1:]).weights


NOISE = [("x", "n", "a")] * 6 + [("x", "y", "a")] * 9 + [("x", "u", "b")] * 2 + [("x", "u", "a")]
NOISE += [("x", "n", "b"), ("x", "y", "b")]


def test_pruning_drops_a_test_that_fits_noise():
    base = base_of(NOISE + [("z", value, "c") for value in "nyu" * 5], "pq")
    assert set(Tree.grow(base, prune=False).weights) == {"p", "q"}
    assert set(Tree.grow(base).weights) == {"p"}


def test_the_unpruned_tree_stands_in_for_an_empty_one():
    assert set(Tree.grow(base_of(NOISE, "pq")).weights) == {"q"}


def test_a_set_is_one_value_in_any_order():
    base = CaseBase()
    base.extend({"s": np.array([[1, 2], [2, 1], [1, 0], [0, 1]])}, np.array([7, 7, 8, 8]))
    assert Tree.grow(base).classify({"s": np.array([[2, 0, 1], [1, 1, 0]])}).tolist() == [7, 8]


@pytest.mark.parametrize(
    ("weighting", "size"), list(product(["equal", "gain-ratio", "tree", "path"], [0, 1]))
)
def test_every_weighting_copes_with_almost_no_cases(weighting, size):
    base = base_of([("sunny", "yes")] * size, NAMES[:1])
    _, votes = Method(weighting=weighting).fit(base).solve([{"outlook": "rain"}])
    assert votes.ranking(0) == ({"yes": 1} if size else {})
