"""A way of solving cases: a weighting, a retrieval and a vote."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Literal, TypeAlias, get_args

from kenmore.cases.base import SOLUTION, CaseBase
from kenmore.cases.features import Cases, Weights
from kenmore.cases.retrieval import Neighbours
from kenmore.cases.selection import Tree, gain_ratios
from kenmore.cases.voting import Scheme, Votes
from kenmore.errors import DataError
from kenmore.kernel.compiler import Array

Weighting: TypeAlias = Literal["equal", "gain-ratio", "tree", "path"]


@dataclass(frozen=True)
class Method:
    """How many neighbours to retrieve, how to weigh features, and how to count the vote."""

    k: int = 1
    _: KW_ONLY
    weighting: Weighting | Mapping[str, float] = "equal"
    scheme: Scheme = "majority"
    distinct: bool = False
    seed: int = 0

    def fit(self, base: CaseBase, solution: str = SOLUTION, among: Array | None = None) -> "Solver":
        """Learn the weights. Cases added later are retrieved, but leave the weights alone."""
        weights: Weights | Tree
        match self.weighting:
            case "equal":
                weights = None
            case "gain-ratio":
                weights = gain_ratios(base, solution, among=among)
            case "tree":
                weights = Tree.grow(base, solution, among=among).weights
            case "path":
                weights = Tree.grow(base, solution, among=among)
            case Mapping():
                weights = self.weighting
            case other:
                known = ", ".join(get_args(Weighting))
                raise DataError(f'There is no weighting "{other}". Use one of {known}.')
        return Solver(self, base, solution, among, weights)

    def __call__(self, base: CaseBase, solution: str, train: Array, test: Array) -> Array:
        """The solutions that some of a base's cases suggest for others."""
        return self.fit(base, solution, train).solve(base.rows(test))[1].winners


@dataclass(frozen=True)
class Solver:
    """A method with the weights that it learned from a case base."""

    method: Method
    base: CaseBase
    solution: str
    among: Array | None
    weights: Weights | Tree

    def solve(self, queries: Cases) -> tuple[Neighbours, Votes]:
        """Each query's neighbours, and their vote."""
        method, base = self.method, self.base
        weights = self.weights.paths(queries) if isinstance(self.weights, Tree) else self.weights
        found = base.retrieve(
            queries, method.k, weights=weights, distinct=method.distinct, among=self.among
        )
        return found, base.vote(found, self.solution, scheme=method.scheme, seed=method.seed)
