"""Logistic regression by coordinate descent in the dual (Yu, Huang and Lin, 2011).

The weights are a sum of training rows, each times a share between 0 and C. scikit-learn is dropping
its solver of this kind, and its others need several times as long on rows like these.
"""

from typing import Any, NamedTuple

import numpy as np

from kenmore.kernel.compiler import Array, compiled, inlined, unsigned
from kenmore.kernel.memory import LINE, prefetch

_TOLERANCE = 0.05  # Of any training row's logit.
_MOST_PASSES = 200


class _Rows(NamedTuple):
    """A sparse part, then a dense one whose last column is 1, for the bias."""

    openings: Array
    columns: Array
    values: Array
    dense: Array
    squares: Array


def fit_logistic(
    sparse: Any, dense: Array, targets: Array, regularisation: float, near: Array | None = None
) -> tuple[Array, Array, Array]:
    """For each column of `targets`: the sparse part's weights, the dense part's, and a bias.

    `near` is the rows' scores by the solution to a like problem, to start from.
    """
    dense = np.hstack([dense, np.ones((len(dense), 1))], dtype=np.float32)
    squared = type(sparse)((sparse.data**2, sparse.indices, sparse.indptr), sparse.shape)
    squares = squared.sum(axis=1) + np.vecdot(dense, dense)
    rows = _Rows(sparse.indptr, sparse.indices, sparse.data, dense, squares)
    weights = np.zeros((targets.shape[1], sparse.shape[1]), np.float32)
    directions = np.zeros((targets.shape[1], dense.shape[1]), np.float32)
    for column, solution in enumerate(zip(weights, directions, strict=True)):
        random, signs = np.random.default_rng(0), np.where(targets[:, column], 1.0, -1.0)
        logits = np.full(len(signs), -np.inf)  # Of each row's share, as a fraction of C.
        if near is not None:
            logits = -signs * near[:, column]
            shares = (signs * regularisation / (1 + np.exp(-logits))).astype(np.float32)
            weights[column], directions[column] = shares @ sparse, shares @ dense
        for _ in range(_MOST_PASSES):
            order = random.permutation(len(signs))
            if _descend(rows, signs, order, regularisation, logits, *solution) < _TOLERANCE:
                break
    return weights.T.copy(), directions[:, :-1].T.astype(float), directions[:, -1].astype(float)


@compiled
def _descend(
    rows: _Rows,
    signs: Array,
    order: Array,
    most: float,
    logits: Array,
    weights: Array,
    directions: Array,
) -> float:
    """Make each row's share optimal in turn. Returns how far from that the worst one was."""
    worst = 0.0
    for turn, row in enumerate(order):
        _expect(rows, order[min(turn + 2, len(order) - 1)])
        own, dense = slice(rows.openings[row], rows.openings[row + 1]), rows.dense[row]
        columns, values, score = rows.columns[own], rows.values[own], np.float32(0)
        for entry in range(len(values)):
            score += values[entry] * weights[unsigned(columns[entry])]
        for column in range(len(dense)):
            score += dense[column] * directions[column]
        margin, share = signs[row] * score, most / (1 + np.exp(-logits[row]))
        worst = max(worst, abs(logits[row] + margin))
        logits[row] = _solve_share(margin - rows.squares[row] * share, rows.squares[row] * most)
        change = np.float32(signs[row] * (most / (1 + np.exp(-logits[row])) - share))
        for entry in range(len(values)):
            weights[unsigned(columns[entry])] += change * values[entry]
        for column in range(len(dense)):
            directions[column] += change * dense[column]
    return worst


@inlined
def _expect(rows: _Rows, row: int) -> None:
    """The rows come in a random order, which the processor cannot foresee."""
    for offset in range(0, rows.dense.strides[0], LINE):
        prefetch(rows.dense[row], offset)
    for offset in range(0, 6 * LINE, LINE):
        prefetch(rows.columns[rows.openings[row] :], offset)
        prefetch(rows.values[rows.openings[row] :], offset)


@inlined
def _solve_share(margin: float, reach: float) -> float:
    """The z for which z + margin + reach * sigmoid(z) = 0. From 0, Newton never overshoots."""
    logit = 0.0
    for _ in range(50):
        chance = 1 / (1 + np.exp(-logit))
        step = (logit + margin + reach * chance) / (1 + reach * chance * (1 - chance))
        logit -= step
        if abs(step) < 1e-3:
            break
    return logit
