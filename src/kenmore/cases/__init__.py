"""The case engine: retrieval, votes, feature selection and biases. It knows no language."""

from kenmore.cases.base import CaseBase
from kenmore.cases.biases import BIASED, Biases, recency_ranks, relabelled, search_biases
from kenmore.cases.evaluation import (
    Outcome,
    cross_validate,
    learning_curve,
    least_similar_first,
    split,
)
from kenmore.cases.features import Case, Columns, Feature, Weights
from kenmore.cases.retrieval import Neighbours
from kenmore.cases.selection import Tree, gain_ratios
from kenmore.cases.solver import Method, Solver
from kenmore.cases.voting import Answer, Neighbour, Votes

__all__ = [
    "BIASED",
    "Answer",
    "Biases",
    "Case",
    "CaseBase",
    "Columns",
    "Feature",
    "Method",
    "Neighbour",
    "Neighbours",
    "Outcome",
    "Solver",
    "Tree",
    "Votes",
    "Weights",
    "cross_validate",
    "gain_ratios",
    "learning_curve",
    "least_similar_first",
    "recency_ranks",
    "relabelled",
    "search_biases",
    "split",
]
