"""The case base."""

import json
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import astuple
from typing import Any, Self, TypeAlias

import numpy as np

from kenmore.cases import index, voting
from kenmore.cases.features import Case, Cases, Feature, Vocabulary, Weights, weight_rows
from kenmore.cases.retrieval import Neighbours, nearest
from kenmore.cases.table import Table
from kenmore.cases.voting import Answer, Neighbour, Scheme, Votes
from kenmore.errors import DataError
from kenmore.kernel.compiler import Array

SOLUTION = "solution"  # The name of the solution where a case has only one.
Solutions: TypeAlias = Sequence[Hashable] | Array
_USUAL = Feature()


class CaseBase:
    """Cases, each a context and its solutions. Their ids count from 0 and never change.

    Declaring `features` fixes their order, and their credits if it is a mapping. Others follow as
    they first appear, with the `default` credits.
    """

    def __init__(
        self, features: Mapping[str, Feature] | Iterable[str] = (), *, default: Feature = _USUAL
    ) -> None:
        self._credits = dict(features) if isinstance(features, Mapping) else {}
        self._default = default
        self._contexts, self._solutions = Table(), Table()
        self._contexts.append({name: np.zeros((0, 1), np.int64) for name in features}, 0)
        self._vocabulary = Vocabulary()
        self._classes: dict[str, Vocabulary] = {}
        self._alive = np.zeros(0, bool)
        self._index = index.build([], 0, 0)

    def __len__(self) -> int:
        return int(np.count_nonzero(self._alive))

    @property
    def features(self) -> list[str]:
        """The names, in the order that a vector of weights follows."""
        return list(self._contexts.columns)

    @property
    def ids(self) -> Array:
        """Those of the cases that have not been removed."""
        return np.flatnonzero(self._alive)

    def add(self, context: Case, solution: Hashable | Mapping[str, Hashable]) -> int:
        """Add a case with one solution, or several by name, and give its id."""
        named = solution if isinstance(solution, Mapping) else {SOLUTION: solution}
        return self.extend([context], {name: [value] for name, value in named.items()})[0]

    def extend(self, contexts: Cases, solutions: Solutions | Mapping[str, Solutions]) -> range:
        """Add a list of cases or their columns, and give their ids. None is no solution."""
        columns, count = self._vocabulary.encode(contexts, learn=True)
        named = solutions if isinstance(solutions, Mapping) else {SOLUTION: solutions}
        symbols = {}
        for name, values in named.items():
            if len(values) != count:
                raise DataError(f"{count} cases have {len(values)} solutions. Give one for each.")
            symbols[name] = self._classes.setdefault(name, Vocabulary()).symbols(values)[:, None]
        return self._append(columns, symbols, np.ones(count, bool))

    def remove(self, ids: int | Sequence[int] | Array) -> None:
        """Forget one case or several, by their ids or by a mask over all ids."""
        if (mask := np.asarray(ids)).dtype == bool:
            ids = np.flatnonzero(self.allowed(mask))
        self._alive[self._checked(ids)] = False

    def context(self, id: int) -> dict[str, Any]:
        """A case's features, without those that are nil."""
        self._checked(id)
        values = {name: self._vocabulary.decode(self._contexts[name][id]) for name in self.features}
        return {name: value for name, value in values.items() if value is not None}

    def column(self, feature: str) -> Array:
        """A feature's symbols or vectors by id. It is 1-D if no value has been a set."""
        column = self._contexts[feature]
        return column[:, 0] if column.shape[1] == 1 and column.dtype == np.int64 else column

    def solutions(self, solution: str = SOLUTION) -> Array:
        """A solution by id."""
        return voting.named(self.ballots(solution) - 1, self.options(solution))

    def options(self, solution: str = SOLUTION) -> Array:
        """The solutions that cases have had, in the order of a vote's shares."""
        values = self._classes.get(solution, Vocabulary()).values[1:]
        if all(type(value) is int and -(2**63) <= value < 2**63 for value in values):
            return np.array(values, np.int64)
        return np.fromiter(values, object)

    def ballots(self, solution: str = SOLUTION) -> Array:
        """By id, the solution's place in `options` counting from 1, or nil."""
        return self._solutions[solution][:, 0] if len(self._alive) else np.zeros(0, np.int64)

    def rows(self, ids: Array) -> dict[str, Array]:
        """Some cases' contexts as columns."""
        return {name: self._contexts[name][ids] for name in self.features}

    def allowed(self, among: Array | None = None) -> Array:
        """A mask of the cases that remain, or of those that are also `among` some ids."""
        allowed = np.zeros_like(self._alive)
        chosen = slice(None) if among is None else among
        allowed[chosen] = self._alive[chosen]
        return allowed

    def encode(self, cases: Cases) -> dict[str, Array]:
        """Queries as 2-D columns, one for each of `features`, to be asked more than once."""
        columns, count = self._vocabulary.encode(cases, learn=False)
        return dict(zip(self.features, self._contexts.aligned(columns, count), strict=True))

    def retrieve(
        self,
        queries: Cases,
        k: int = 1,
        *,
        weights: Weights = None,
        distinct: bool = False,
        among: Array | None = None,
    ) -> Neighbours:
        """Each query's k most similar cases, and any that tie with the last.

        With `distinct`, k counts similarities, as in TiMBL. `among` is the ids that may be
        retrieved, or a mask over them. A feature that no case has is ignored.
        """
        if k < 1:
            raise DataError(f"k is {k}, which would retrieve nothing. Use 1 or more.")
        columns, count = self._vocabulary.encode(queries, learn=False)
        return nearest(
            self._index,
            [self._credits.get(name, self._default) for name in self.features],
            self._contexts.aligned(columns, count),
            weight_rows(weights, self.features, count),
            self.allowed(among),
            count,
            k,
            distinct,
        )

    def vote(
        self,
        neighbours: Neighbours,
        solution: str = SOLUTION,
        *,
        scheme: Scheme = "majority",
        mask: Array | None = None,
        seed: int = 0,
    ) -> Votes:
        """Only the neighbours in `mask` vote, unless it leaves a query with none."""
        ballots, options = self.ballots(solution), self.options(solution)
        return voting.vote(neighbours, ballots, options, scheme, mask, seed)

    def ask(
        self,
        context: Case,
        k: int = 1,
        *,
        solution: str = SOLUTION,
        weights: Weights = None,
        scheme: Scheme = "majority",
        seed: int = 0,
    ) -> Answer:
        """Solve one case, and list the neighbours that decided it."""
        found = self.retrieve([context], k, weights=weights)
        votes = self.vote(found, solution, scheme=scheme, seed=seed)
        return self.answers(found, votes, solution)[0]

    def answers(self, found: Neighbours, votes: Votes, solution: str = SOLUTION) -> list[Answer]:
        """A batch's results as objects."""
        values, ballots = [None, *votes.solutions.tolist()], self.ballots(solution)
        neighbours = [
            Neighbour(id, similarity, self.context(id), values[ballots[id]])
            for id, similarity in zip(found.ids.tolist(), found.similarities.tolist(), strict=True)
        ]
        return [
            Answer(values[choice + 1], votes.ranking(query), neighbours[found.of(query)])
            for query, choice in enumerate(votes.choices)
        ]

    def to_arrays(self) -> dict[str, Array]:
        """Everything, in a form that `np.savez` stores without pickle."""
        header = {
            "credits": [[n, *astuple(self._credits.get(n, self._default))] for n in self.features],
            "default": astuple(self._default),
            "values": self._vocabulary.to_json(),
            "classes": {name: self._classes[name].to_json() for name in self._solutions.columns},
        }
        arrays = {"header": np.frombuffer(json.dumps(header).encode(), np.uint8)}
        for kind, table in ("context", self._contexts), ("solution", self._solutions):
            for place, name in enumerate(table.columns):
                arrays[f"{kind}{place}"] = table[name] * self._alive[:, None]
        return arrays | {"alive": self._alive.copy()}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> Self:
        """The case base that `to_arrays` stored."""
        header = json.loads(arrays["header"].tobytes())
        credits = {name: Feature(*credit) for name, *credit in header["credits"]}
        base = cls(credits, default=Feature(*header["default"]))
        base._vocabulary = Vocabulary.from_json(header["values"])
        base._classes = {n: Vocabulary.from_json(v) for n, v in header["classes"].items()}
        base._append(
            {name: arrays[f"context{place}"] for place, name in enumerate(credits)},
            {name: arrays[f"solution{place}"] for place, name in enumerate(base._classes)},
            arrays["alive"],
        )
        return base

    def _append(self, contexts: dict[str, Array], symbols: dict[str, Array], alive: Array) -> range:
        table, start = self._contexts, len(self._alive)
        reshaped = table.append(contexts, len(alive))
        self._solutions.append(symbols, len(alive))
        self._alive = np.concatenate([self._alive, alive])
        columns = list(table.columns.values())
        if reshaped:
            self._index = index.build(columns, table.size, table.capacity)
        else:
            self._index = index.post(self._index, columns, start, table.size)
        return range(start, table.size)

    def _checked(self, ids: int | Sequence[int] | Array) -> Array:
        ids = np.array(ids, np.int64, ndmin=1)
        for id in ids.tolist():
            if not (0 <= id < len(self._alive) and self._alive[id]):
                raise DataError(f"There is no case {id}. It was removed, or never added.")
        return ids
