"""An extractor's dictionary as ranked patterns, each with its concept node."""

import numpy as np

from kenmore.autoslog.export import node_of
from kenmore.autoslog.keys import spelled
from kenmore.autoslog.ranking import rank
from kenmore.autoslog.wording import Recipe
from kenmore.circus.domains.domain import Domain
from kenmore.corpus.answers import UNTYPED
from kenmore.extraction.extractor import Extractor
from kenmore.model.results import Pattern


def role_patterns(extractor: Extractor, roles: list[int], top: int | None) -> list[Pattern]:
    """Those of some roles that the scorer counts in favour. Plain words have no concept node."""
    dictionary = extractor.dictionary
    syntactic = np.array([recipe is not None for recipe in dictionary.recipes])
    mostly_right = (2 * dictionary.rights > dictionary.totals) & (dictionary.rights > 1)
    wanted = np.isin(dictionary.roles, roles) & (dictionary.weights > 0)
    rows = np.flatnonzero(wanted & (syntactic | mostly_right))
    order, scores = rank(dictionary.rights[rows], dictionary.totals[rows], 0)
    concept = extractor.types[0] if len(extractor.types) == 1 else UNTYPED
    patterns = []
    for row, score in zip(rows[order][:top].tolist(), scores.tolist(), strict=False):
        wording, right, total, precedents = dictionary.record(row)
        role = extractor.roles[dictionary.roles[row]]
        node = {}
        if recipe := dictionary.recipes[row]:
            node = node_of(Recipe(*recipe), wording, concept, Domain())
            node |= {"slots": {role: node["slots"][node["needs"]]}, "needs": role}
        key = spelled(dictionary.patterns[row])
        patterns.append(Pattern(wording, role, right, total, score, list(precedents), node, key))
    return patterns
