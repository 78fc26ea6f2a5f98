import io

import numpy as np
import pytest

from kenmore.cases import CaseBase, Feature
from kenmore.errors import DataError


def base_of(*solutions):
    base = CaseBase()
    base.extend([{"a": 1}] * len(solutions), solutions)
    return base


def test_an_empty_base_has_no_answer():
    answer = CaseBase().ask({"a": 1})
    assert (answer.solution, answer.neighbours) == (None, [])


def test_adding_and_removing_take_effect_at_once():
    base = base_of("old")
    new = base.add({"a": 1, "late": {"x", "y"}}, "new")
    answer = base.ask({"a": 1, "late": "x"})
    assert (answer.solution, answer.neighbours[0].similarity) == ("new", 1.5)
    assert answer.neighbours[0].context == {"a": 1, "late": {"x", "y"}}
    base.remove(new)
    assert (len(base), base.ask({"a": 1, "late": "x"}).solution) == (1, "old")


def test_a_large_base_stays_exact_as_it_grows():
    random = np.random.default_rng(0)
    rows, queries = random.zipf(1.3, (9000, 6)), random.zipf(1.3, (200, 6))
    weights = random.integers(0, 9, (200, 6))
    base = CaseBase()
    for part in np.split(rows, 30):
        base.extend(dict(zip("abcdef", part.T, strict=True)), part[:, 0])
    found = base.retrieve(dict(zip("abcdef", queries.T, strict=True)), 5, weights=weights)
    scores = ((queries[:, None] == rows) * weights[:, None]).sum(axis=2)
    for query, row in enumerate(scores):
        best = np.argsort(-row, kind="stable")
        assert found.ids[found.of(query)].tolist() == best[row[best] >= row[best[4]]].tolist()


def test_the_three_votes_can_disagree():
    base = CaseBase()
    contexts = [{"a": 1, "b": 1}] + [{"a": 2, "b": 2}] * 4 + [{"a": 1, "b": 1}] * 3
    base.extend(contexts, ["near", "many", "many", "many", "rare", "near", "many", "near"])
    base.extend([{"a": 3, "b": 3}] * 2, ["near", "many"])
    found = base.retrieve([{"a": 1, "b": 1}], 8, among=np.arange(8))
    assert base.vote(found).winners.tolist() == ["many"]
    assert base.vote(found, scheme="similarity").ranking(0) == pytest.approx(
        {"near": 0.75, "many": 0.25, "rare": 0}, abs=1e-9
    )
    found = base.retrieve([{"a": 2, "b": 2}])
    assert base.vote(found, scheme="balanced").winners.tolist() == ["rare"]


def test_a_mask_prefers_some_neighbours_if_there_are_any():
    base = base_of("x", "x", "y")
    found = base.retrieve([{"a": 1}] * 2)
    assert base.vote(found, mask=np.arange(6) == 2).winners.tolist() == ["y", "x"]


def test_ties_follow_the_seed_and_not_the_batch():
    base = base_of("x", "y")
    found = base.retrieve([{"a": 1}] * 9)
    winners = [set(base.vote(found, seed=seed).winners) for seed in range(40)]
    assert winners == [{base.ask({"a": 1}, seed=seed).solution} for seed in range(40)]
    assert 10 < winners.count({"x"}) < 30


def test_one_retrieval_serves_several_solutions_and_a_case_may_lack_one():
    base = CaseBase()
    base.add({"a": 1}, {"tag": "noun"})
    base.add({"a": 1}, {"tag": "noun", "class": 0})
    found = base.retrieve([{"a": 1}])
    assert [base.vote(found, name).ranking(0) for name in ("tag", "class")] == [{"noun": 1}, {0: 1}]


def test_a_base_is_stored_without_pickle():
    base = CaseBase({"a": Feature(partial=1)})
    base.add({"a": "gone"}, "first")
    base.add({"a": {("x", 1), 2.5}, "v": np.array([0.5, 1])}, frozenset({"s", "do"}))
    base.remove(0)
    np.savez(file := io.BytesIO(), **base.to_arrays())
    copy = CaseBase.from_arrays(np.load(io.BytesIO(file.getvalue()), allow_pickle=False))
    answer = copy.ask({"a": ("x", 1), "v": np.array([2, 2])}, 5)
    assert [(n.id, n.similarity, n.solution) for n in answer.neighbours] == [(1, 4, {"s", "do"})]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda base: base.ask({"a": 1}, 0), "k is 0"),
        (lambda base: base.ask({"a": [1]}), "hashable"),
        (lambda base: base.ask({"a": 1}, weights=[1, 2]), "shape"),
        (lambda base: base.ask({"a": 1}, weights={"a": -1}), "negative"),
        (lambda base: base.ask({"a": 1}, scheme="loudest"), "no vote"),
        (lambda base: base.ask({"a": 1}, solution="tag"), "No case has"),
        (lambda base: base.add({"a": np.ones(2)}, "x"), "holds symbols"),
        (lambda base: base.extend([{"a": 1}], []), "0 solutions"),
        (lambda base: base.extend({"a": np.ones(1, int), "b": np.ones(2, int)}, [1]), "rows"),
        (lambda base: base.remove(-1), "no case -1"),
    ],
)
def test_a_mistake_is_explained_and_changes_nothing(mistake, message):
    base = base_of("x")
    with pytest.raises(DataError, match=message):
        mistake(base)
    assert (len(base), base.ask({"a": 1}).solution) == (1, "x")


def test_a_mask_removes_the_cases_that_it_marks():
    base = base_of("a", "b", "c")
    base.remove(base.solutions() == "c")
    assert base.ids.tolist() == [0, 1]


def test_weights_that_name_no_feature_are_refused():
    with pytest.raises(DataError, match=r"Choose from \['a'\]"):
        base_of("x").ask({"a": 1}, weights={"A": 1})
