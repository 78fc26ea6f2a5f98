"""Link each pronoun and definite description to the candidate that its precedents favour."""

from functools import cache

import numpy as np

from kenmore.cases import CaseBase
from kenmore.circus.phrases import Relation, governs
from kenmore.english.lexicon import DATA
from kenmore.kernel.compiler import NONE, Array, as_int, compiled
from kenmore.resolvers.coreference.candidates import FEATURES, Match, find_candidates
from kenmore.resolvers.coreference.mentions import Text
from kenmore.resolvers.coreference.partition import join_unless_both_named
from kenmore.resolvers.task import sharpened

CASES = DATA / "coreference.npz"
_NEIGHBOURS = 30
# Fitted on held-out training documents. A neighbour counts as e to its similarity.
_WEIGHTS = dict.fromkeys(FEATURES, 1.0) | {"match": 3.0}
_LEAST_SUPPORT = 0.5
_LEAST_LEAD = 0.1


def join_anaphors(text: Text, mentions: Array) -> None:
    candidates = find_candidates(text, mentions)
    _join_winners(text, mentions, candidates, support(_bundled(), candidates))


def context_of(candidates: Array) -> dict[str, Array]:
    return {feature: candidates[feature] + 1 for feature in FEATURES}


def support(base: CaseBase, candidates: Array) -> Array:
    """For each candidate, the share of its neighbours that were their anaphors' antecedents."""
    packed = sum(candidates[name].astype(np.int64) << 4 * n for n, name in enumerate(FEATURES))
    _, distinct, places = np.unique(packed, return_index=True, return_inverse=True)
    found = base.retrieve(context_of(candidates[distinct]), _NEIGHBOURS, weights=_WEIGHTS)
    votes = base.vote(sharpened(found), scheme="similarity")
    return np.asarray(votes.shares[places, votes.solutions.tolist().index(True)])


@cache
def _bundled() -> CaseBase:
    with np.load(CASES) as stored:
        return CaseBase.from_arrays(stored)


@compiled
def _join_winners(text: Text, mentions: Array, candidates: Array, shares: Array) -> None:
    stop = 0
    while stop < len(candidates):
        best, second, anaphor = stop, 0.0, as_int(candidates[stop].anaphor)
        while (stop := stop + 1) < len(candidates) and candidates[stop].anaphor == anaphor:
            second = max(second, min(shares[stop], shares[best]))
            if shares[stop] > shares[best]:
                best = stop
        winner = as_int(candidates[best].mention)
        if candidates[best].match == Match.THEY and mentions[winner].phrase != NONE:
            if governs(text.phrases[mentions[winner].phrase], Relation.CONJUNCT):
                continue  # No one phrase stands for "Acme and Brill".
        if shares[best] >= max(_LEAST_SUPPORT, second + _LEAST_LEAD):
            join_unless_both_named(mentions, winner, anaphor)
