"""Which features matter: C4.5's decision tree, and gain ratios.

A set counts as one value, and so does nil. Vectors are left out.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple, Self

import numpy as np

from kenmore.cases.base import SOLUTION, CaseBase
from kenmore.cases.features import NIL, Cases, is_vector
from kenmore.cases.index import whole
from kenmore.cases.voting import named
from kenmore.kernel.compiler import NONE, Array, compiled
from kenmore.kernel.hashing import combine, empty_table, find, intern

# C4.5's defaults.
_LEAST = 2  # A test needs two branches with this many cases.
_MANY = 0.3  # A feature with this many values for each case is left out of the average gain.
_CONFIDENCE, _DEVIATE = 0.25, 0.6745
_SLIGHT = 1e-3
_NODE = np.dtype([("parent", "i8"), ("symbol", "u8"), ("test", "i8"), ("choice", "i8")])


class _Sample(NamedTuple):
    """Solved cases, with the values of all features numbered in one series."""

    names: list[str]
    values: Array  # A row for each case.
    classes: Array
    owners: Array  # Each value's feature.
    symbols: Array  # Each value's symbol.


@dataclass
class _Node:
    choice: int
    size: int
    errors: int  # If it were a leaf.
    test: int = NONE
    branches: dict[int, "_Node"] = field(default_factory=dict)


@dataclass(frozen=True)
class Tree:
    """A decision tree over a case base. `names` and `nodes` are all that needs storing."""

    base: CaseBase
    solution: str
    names: list[str]
    nodes: Array

    @classmethod
    def grow(
        cls,
        base: CaseBase,
        solution: str = SOLUTION,
        *,
        features: Iterable[str] | None = None,
        among: Array | None = None,
        prune: bool = True,
    ) -> Self:
        """The pruned tree, or the unpruned one if pruning leaves no test."""
        sample = _sample(base, solution, features, among)
        root = _grow(sample, np.arange(len(sample.classes)))
        pruned = _pruned(root)[0] if prune else root
        queue = [(NONE, NIL, pruned if pruned.branches else root)]
        for place, (_, _, node) in enumerate(queue):
            queue.extend((place, symbol, child) for symbol, child in node.branches.items())
        nodes = [(parent, symbol, node.test, node.choice) for parent, symbol, node in queue]
        return cls(base, solution, sample.names, np.array(nodes, _NODE))

    @property
    def weights(self) -> dict[str, float]:
        """A weight of 1 for each feature that the tree tests."""
        return {self.names[test]: 1.0 for test in self.nodes["test"].tolist() if test != NONE}

    def paths(self, queries: Cases) -> dict[str, Array]:
        """Case-specific weights: 1 for each feature that is tested on a query's way down."""
        return dict(zip(self.names, self._walk(queries)[1].T, strict=True))

    def classify(self, queries: Cases) -> Array:
        """The tree's own answers. A value with no branch gets its node's majority."""
        return named(self._walk(queries)[0], self.base.options(self.solution))

    def _walk(self, queries: Cases) -> tuple[Array, Array]:
        columns = self.base.encode(queries)
        count = len(next(iter(columns.values()), queries))
        symbols = _symbols([columns[name] for name in self.names], count)
        choices, tested = np.empty(count, np.int64), np.zeros(symbols.shape)
        _walk(self.nodes, empty_table(len(self.nodes)), symbols, choices, tested)
        return choices, tested


def gain_ratios(
    base: CaseBase,
    solution: str = SOLUTION,
    *,
    features: Iterable[str] | None = None,
    among: Array | None = None,
) -> dict[str, float]:
    """Each feature's information about the solution, over the information in its own values."""
    sample = _sample(base, solution, features, among)
    ratios = _splits(sample, np.arange(len(sample.classes))).ratios
    return dict(zip(sample.names, ratios.tolist(), strict=True))


class _Splits(NamedTuple):
    gains: Array
    ratios: Array
    possible: Array


def _splits(sample: _Sample, cases: Array) -> _Splits:
    """What testing each feature would gain."""
    features, size = len(sample.names), max(len(cases), 1)

    def entropies(counts: Array, owners: Array, length: int = features) -> Array:
        return np.bincount(owners, counts / size * np.log2(size / counts), length)

    values, classes = sample.values[cases], sample.classes[cases]
    span = classes.max(initial=0) + 1
    pairs, together = np.unique(values * span + classes[:, None], return_counts=True)
    branches, branch_of_pair = np.unique(pairs // span, return_inverse=True)
    sizes, owners = np.bincount(branch_of_pair, together), sample.owners[branches]
    frequencies = np.unique(classes, return_counts=True)[1]
    before = entropies(frequencies, np.zeros_like(frequencies), 1)
    split = entropies(sizes, owners)
    gains = (before + split - entropies(together, owners[branch_of_pair])).round(12).clip(0)
    possible = np.bincount(owners, sizes >= _LEAST, features) >= 2
    return _Splits(gains, gains / np.where(split > 0, split, 1), possible)


def _best_test(sample: _Sample, cases: Array) -> int:
    """The highest gain ratio among the tests with at least average gain."""
    gains, ratios, possible = _splits(sample, cases)
    if not possible.any():
        return NONE
    usual = possible & (np.bincount(sample.owners) < _MANY * len(sample.classes))
    average = gains[usual if usual.any() else possible].mean()
    return int(np.argmax(np.where(possible & (gains >= average - _SLIGHT), ratios, -1)))


def _grow(sample: _Sample, cases: Array) -> _Node:
    counts = np.bincount(sample.classes[cases], minlength=1)
    leaf = _Node(int(counts.argmax()) - 1, len(cases), len(cases) - int(counts.max()))
    if not leaf.errors or len(cases) < 2 * _LEAST or (test := _best_test(sample, cases)) == NONE:
        return leaf
    cases = cases[np.argsort(sample.values[cases, test])]
    values, starts = np.unique(sample.values[cases, test], return_index=True)
    parts = zip(sample.symbols[values].tolist(), np.split(cases, starts[1:]), strict=True)
    node = _Node(leaf.choice, leaf.size, leaf.errors, test, {s: _grow(sample, p) for s, p in parts})
    return node if _errors(node) < leaf.errors else leaf


def _errors(node: _Node) -> int:
    return sum(map(_errors, node.branches.values())) if node.branches else node.errors


def _pruned(node: _Node) -> tuple[_Node, float]:
    """Replace each subtree that promises no fewer errors than a leaf. Also gives the estimate."""
    leaf, as_leaf = _Node(node.choice, node.size, node.errors), _feared(node.errors, node.size)
    below = {symbol: _pruned(child) for symbol, child in node.branches.items()}
    as_tree = sum(errors for _, errors in below.values())
    if not below or as_leaf <= as_tree + 0.1:
        return leaf, as_leaf
    branches = {symbol: child for symbol, (child, _) in below.items()}
    return _Node(node.choice, node.size, node.errors, node.test, branches), as_tree


def _feared(errors: int, size: int) -> float:
    """The upper confidence limit of a leaf's errors."""
    if errors == 0:
        return float(size * (1 - _CONFIDENCE ** (1 / max(size, 1))))
    seen, square = errors + 0.5, _DEVIATE**2
    spread = _DEVIATE * sqrt(seen * (1 - seen / size) + square / 4)
    return size * (seen + square / 2 + spread) / (size + square)


def _sample(
    base: CaseBase, solution: str, features: Iterable[str] | None, among: Array | None
) -> _Sample:
    ballots = base.ballots(solution)
    ids = np.flatnonzero(base.allowed(among) & (ballots != NIL))
    rows = base.rows(ids)
    names = [n for n in rows if not is_vector(rows[n])]
    if features is not None:
        names = [name for name in features if name in names]
    symbols = _symbols([rows[name] for name in names], len(ids))
    values, kinds = np.empty(symbols.shape, np.int64), [np.zeros(0, np.uint64)]
    for feature, column in enumerate(symbols.T):
        distinct, places = np.unique(column, return_inverse=True)
        values[:, feature] = places + sum(map(len, kinds))
        kinds.append(distinct)
    owners = np.repeat(np.arange(len(names)), [len(distinct) for distinct in kinds[1:]])
    return _Sample(names, values, ballots[ids], owners, np.concatenate(kinds))


def _symbols(columns: list[Array], count: int) -> Array:
    symbols = np.empty((len(columns), count), np.uint64)
    for column, out in zip(columns, symbols, strict=True):
        _wholes(np.ascontiguousarray(column), out)
    return symbols.T


@compiled
def _wholes(column: Array, out: Array) -> None:
    for case in range(len(out)):
        out[case] = whole(column[case])[0]


@compiled
def _walk(nodes: Array, branches: Array, symbols: Array, choices: Array, tested: Array) -> None:
    for place in range(1, len(nodes)):
        intern(branches, combine(nodes[place].parent, nodes[place].symbol), place)
    for query in range(len(choices)):
        place = 0
        while place != NONE:
            choices[query], test = nodes[place].choice, nodes[place].test
            if test == NONE:
                break
            tested[query, test] = 1
            place = find(branches, combine(place, symbols[query, test]))
