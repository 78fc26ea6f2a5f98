from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kenmore.cases import CaseBase, Feature

NAMES = "abcd"
symbols = st.sampled_from([0, 1, "x", "y", ("x", 1)])
cases = st.dictionaries(st.sampled_from(NAMES), st.none() | symbols | st.frozensets(symbols))
tenths = st.integers(0, 10).map(lambda n: Fraction(n, 10))


def members(value):
    return value if isinstance(value, frozenset) else frozenset([value]) - {None}


def credit(first, second, nil, partial):
    first, second = members(first), members(second)
    if first == second:
        return 1 if first else nil
    return partial if first & second else 0


def oracle(stored, query, weights, credits, k, distinct):
    scores = {
        id: sum(w * credit(query.get(n), case.get(n), *credits[n]) for n, w in weights.items())
        for id, case in stored.items()
    }
    best = sorted(set(scores.values()) if distinct else scores.values(), reverse=True)[:k]
    ranked = sorted(scores.items(), key=lambda item: -item[1])
    return [(id, pytest.approx(float(score))) for id, score in ranked if score in best]


def listed(found, query):
    part = found.of(query)
    return list(zip(found.ids[part].tolist(), found.similarities[part].tolist(), strict=True))


@settings(deadline=None, max_examples=150)
@given(
    batches=st.lists(st.tuples(st.lists(cases, max_size=6), st.integers(1, 20)), max_size=4),
    queries=st.lists(st.tuples(cases, st.tuples(*[tenths] * 4)), min_size=1, max_size=4),
    credits=st.fixed_dictionaries(dict.fromkeys(NAMES, st.tuples(tenths, tenths))),
    removed=st.sets(st.integers(0, 80)),
    k=st.integers(1, 12),
    distinct=st.booleans(),
)
def test_retrieval_equals_a_naive_oracle(batches, queries, credits, removed, k, distinct):
    base = CaseBase({name: Feature(*map(float, credits[name])) for name in NAMES})
    stored = {}
    for batch, copies in batches:
        ids = base.extend(batch * copies, [0] * len(batch) * copies)
        stored.update(zip(ids, batch * copies, strict=True))
    for id in removed & stored.keys():
        base.remove(id)
        del stored[id]
    weights = np.array([row for _, row in queries], float)
    for copy in base, CaseBase.from_arrays(base.to_arrays()):
        found = copy.retrieve([q for q, _ in queries], k, weights=weights, distinct=distinct)
        for place, (query, row) in enumerate(queries):
            named = dict(zip(NAMES, row, strict=True))
            assert listed(found, place) == oracle(stored, query, named, credits, k, distinct)


def test_vectors_add_their_weighted_dot_product():
    random = np.random.default_rng(0)
    stored, asked = (
        {"v": random.normal(size=(n, 7)).astype(np.float32), "s": random.integers(1, 3, n)}
        for n in (300, 53)
    )
    base = CaseBase()
    base.extend(stored, np.zeros(300, int))
    found = base.retrieve(asked, 3, weights={"v": 0.5, "s": 2})
    scores = 0.5 * asked["v"] @ stored["v"].T + 2 * (asked["s"][:, None] == stored["s"])
    assert (found.ids.reshape(-1, 3) == np.argsort(-scores)[:, :3]).all()
    assert found.similarities == pytest.approx(scores[found.queries, found.ids], abs=1e-5)
    alone = base.retrieve({n: c[29:30] for n, c in asked.items()}, 3, weights=[0.5, 2])
    assert listed(alone, 0) == listed(found, 29)
