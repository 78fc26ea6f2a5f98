"""The neighbours' vote on a solution."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, get_args

import numpy as np

from kenmore.cases.features import NIL
from kenmore.cases.retrieval import Neighbours
from kenmore.errors import DataError
from kenmore.kernel.compiler import NONE, Array, compiled
from kenmore.kernel.hashing import Key, combine

Scheme: TypeAlias = Literal["majority", "similarity", "balanced"]

_TINY = 1e-12  # The voice of a neighbour with no similarity, which counts if none has any.
_TIED = 1 - 1e-9


@dataclass(frozen=True)
class Votes:
    solutions: Array  # All that the case base has held.
    shares: Array  # A row for each query and a column for each solution.
    choices: Array  # Each query's winning column, or NONE if no neighbour voted.

    @property
    def winners(self) -> Array:
        """Each query's solution. With no vote it is None, or 0 among integer solutions."""
        return named(self.choices, self.solutions)

    def ranking(self, query: int) -> dict[Hashable, float]:
        """The solutions that got a share of one vote, the greatest first."""
        shares = zip(self.solutions.tolist(), self.shares[query].tolist(), strict=True)
        return {value: share for value, share in sorted(shares, key=lambda s: -s[1]) if share}


@dataclass(frozen=True)
class Neighbour:
    id: int
    similarity: float
    context: dict[str, Any]
    solution: Hashable


@dataclass(frozen=True)
class Answer:
    solution: Hashable
    shares: dict[Hashable, float]
    neighbours: list[Neighbour]


def named(choices: Array, solutions: Array) -> Array:
    nothing = np.array([None if solutions.dtype == object else NIL], solutions.dtype)
    values: Array = np.concatenate([solutions, nothing])[choices]
    return values


def vote(
    neighbours: Neighbours,
    symbols: Array,
    solutions: Array,
    scheme: Scheme,
    mask: Array | None,
    seed: int,
) -> Votes:
    """Case i votes for solutions[symbols[i] - 1], or abstains if its symbol is nil."""
    if scheme not in get_args(Scheme):
        raise DataError(f'There is no vote "{scheme}". Use {" or ".join(get_args(Scheme))}.')
    ballots = symbols[neighbours.ids]
    voices = (ballots != NIL).astype(float)
    if scheme == "similarity":
        voices *= np.maximum(neighbours.similarities, _TINY)
    elif scheme == "balanced":
        voices /= np.bincount(symbols[np.flatnonzero(neighbours.among)])[ballots]
    if mask is not None:
        queries = neighbours.queries
        preferred = np.bincount(queries, voices * mask, len(neighbours)) > 0
        voices *= mask | ~preferred[queries]
    shares = np.zeros((len(neighbours), len(solutions)))
    choices = np.full(len(neighbours), NONE)
    _count(neighbours.openings, neighbours.ids, ballots - 1, voices, seed, shares, choices)
    return Votes(solutions, shares, choices)


@compiled
def _count(
    openings: Array, ids: Array, ballots: Array, voices: Array, seed: int, shares: Array, out: Array
) -> None:
    for query in range(len(out)):
        tally, voters = shares[query], range(openings[query], openings[query + 1])
        # The draw comes from the neighbours and not the query's place, so batches do not matter.
        draw, total, most = Key(seed), 0.0, 0.0
        for voter in voters:
            draw, total = combine(draw, ids[voter]), total + voices[voter]
        for voter in voters:
            if voices[voter]:
                tally[ballots[voter]] += voices[voter] / total
                most = max(most, tally[ballots[voter]])
        luckiest = Key(0)
        for voter in voters:
            if voices[voter] and tally[ballots[voter]] >= most * _TIED:
                luck = combine(combine(draw, ballots[voter]), seed)
                if luck >= luckiest:
                    luckiest, out[query] = luck, ballots[voter]
