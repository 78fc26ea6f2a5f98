"""Kenmore's engine: a case base, retrieval, votes and feature selection. It knows no language."""

from kenmore.cases.base import Answer, CaseBase, Neighbour
from kenmore.cases.features import Case, Columns, Feature, Weights
from kenmore.cases.retrieval import Neighbours
from kenmore.cases.voting import Votes

__all__ = [
    "Answer",
    "Case",
    "CaseBase",
    "Columns",
    "Feature",
    "Neighbour",
    "Neighbours",
    "Votes",
    "Weights",
]
