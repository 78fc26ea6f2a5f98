"""The neighbours' vote on a solution."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

import numpy as np

from kenmore.cases.features import NIL
from kenmore.cases.retrieval import Neighbours
from kenmore.errors import DataError
from kenmore.kernel.compiler import NONE, Array, compiled, inlined
from kenmore.kernel.hashing import Key, combine

Scheme: TypeAlias = Literal["majority", "similarity", "balanced"]

_TINY = 1e-12  # The voice of a neighbour with no similarity, which counts if none has any.
_TIED = 1 - 1e-9


@dataclass(frozen=True)
class Votes:
    """How the neighbours of some queries voted."""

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
    """A retrieved case, with its similarity to the query."""

    id: int
    similarity: float
    context: dict[str, Any]
    solution: Hashable


@dataclass(frozen=True)
class Answer:
    """The winning solution, each solution's share of the vote, and the cases that voted."""

    solution: Hashable
    shares: dict[Hashable, float]
    neighbours: list[Neighbour]


class _Poll(NamedTuple):
    openings: Array
    ids: Array
    similarities: Array  # Empty if they do not count.
    mask: Array  # Empty if all may vote.
    ballots: Array
    worth: Array  # Of each ballot.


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
    worth = np.ones(len(solutions) + 1)
    if scheme == "balanced":
        worth /= np.bincount(symbols[np.flatnonzero(neighbours.among)], None, len(worth)).clip(1)
    if mask is not None and np.shape(mask) != neighbours.ids.shape:
        raise DataError(f"The mask's shape is {np.shape(mask)}. Give one flag for each neighbour.")
    poll = _Poll(
        neighbours.openings,
        neighbours.ids,
        neighbours.similarities[: None if scheme == "similarity" else 0],
        np.array([] if mask is None else mask, bool),
        np.ascontiguousarray(symbols),
        worth,
    )
    shares, choices = np.zeros((len(neighbours), len(solutions))), np.full(len(neighbours), NONE)
    _count(poll, seed, shares, choices)
    return Votes(solutions, shares, choices)


@compiled
def _count(poll: _Poll, seed: int, shares: Array, choices: Array) -> None:
    for query in range(len(choices)):
        tally, start, stop = shares[query], poll.openings[query], poll.openings[query + 1]
        total = _tally(poll, start, stop, len(poll.mask) > 0, tally)
        total = total or _tally(poll, start, stop, False, tally)
        if total == 0:
            continue
        # The draw comes from the neighbours and not the query's place, so batches do not matter.
        draw, most, luckiest = combine(seed, sum(poll.ids[start:stop])), max(tally), Key(0)
        for choice in range(len(tally)):
            if tally[choice] >= most * _TIED:
                luck = combine(combine(draw, choice), seed)
                if luck >= luckiest:
                    luckiest, choices[query] = luck, choice
            tally[choice] /= total


@inlined
def _tally(poll: _Poll, start: int, stop: int, masked: bool, tally: Array) -> float:
    total = 0.0
    for voter in range(start, stop):
        ballot = poll.ballots[poll.ids[voter]]
        if ballot != NIL and (not masked or poll.mask[voter]):
            voice = poll.worth[ballot]
            if len(poll.similarities):
                voice *= max(poll.similarities[voter], _TINY)
            tally[ballot - 1] += voice
            total += voice
    return total
