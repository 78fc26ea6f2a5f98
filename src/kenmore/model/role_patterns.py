"""An extractor's dictionary as ranked patterns, each with its concept node."""

import numpy as np

from kenmore.autoslog.export import node_of
from kenmore.autoslog.keys import spelled
from kenmore.autoslog.ranking import rank
from kenmore.autoslog.wording import Recipe
from kenmore.circus.domains.domain import Domain
from kenmore.extraction.extractor import Extractor
from kenmore.model.results import Pattern


def role_patterns(extractor: Extractor, roles: list[int], top: int | None) -> list[Pattern]:
    """AutoSlog's own patterns for some roles, if the scorer counts them in favour."""
    dictionary = extractor.dictionary
    syntactic = np.array([recipe is not None for recipe in dictionary.recipes])
    rows = np.flatnonzero(syntactic & np.isin(dictionary.roles, roles) & (dictionary.weights > 0))
    order, scores = rank(dictionary.rights[rows], dictionary.totals[rows], 0)
    concept = extractor.types[0] if len(extractor.types) == 1 else "event"
    patterns = []
    for row, score in zip(rows[order][:top].tolist(), scores.tolist(), strict=False):
        wording, right, total, precedents = dictionary.record(row)
        role = extractor.roles[dictionary.roles[row]]
        node = node_of(Recipe(*dictionary.recipes[row]), wording, concept, Domain())
        node |= {"slots": {role: node["slots"][node["needs"]]}, "needs": role}
        key = spelled(dictionary.patterns[row])
        patterns.append(Pattern(wording, role, right, total, score, list(precedents), node, key))
    return patterns
