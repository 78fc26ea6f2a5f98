"""Link each pronoun and definite description to the candidate that its precedents favour."""

from functools import cache

import numpy as np

from kenmore.cases import CaseBase
from kenmore.english.lexicon import DATA
from kenmore.kernel.compiler import NONE, Array, as_int, compiled, inlined
from kenmore.resolvers.coreference.candidates import FEATURES, Match, find_candidates
from kenmore.resolvers.coreference.mentions import is_listed
from kenmore.resolvers.coreference.partition import join_unless_both_named, root_of
from kenmore.resolvers.coreference.text import Text
from kenmore.resolvers.task import sharpened

CASES = DATA / "coreference.npz"
_NEIGHBOURS = 30
# Fitted on held-out training documents. A neighbour counts as e to its similarity.
_WEIGHTS = {
    "match": 5.0, "sort": 0.5, "rank": 0.7, "distance": 1.4, "form": 2.7, "position": 1.2,
    "salience": 1.5, "mentions": 0.7, "rivals": 0.9, "topic": 2.1, "length": 0.7, "use": 1.7,
}  # fmt: skip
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
    start = 0
    for stop in range(1, len(candidates) + 1):
        if stop == len(candidates) or candidates[stop].anaphor != candidates[start].anaphor:
            winner = _winner(text, mentions, candidates[start:stop], shares[start:stop])
            if winner != NONE:
                join_unless_both_named(mentions, winner, as_int(candidates[start].anaphor))
            start = stop


@inlined
def _winner(text: Text, mentions: Array, candidates: Array, shares: Array) -> int:
    """The mention with most support, if it has enough and clearly leads the other entities."""
    best = 0
    for place in range(len(shares)):
        if shares[place] > shares[best]:
            best = place
    winner = as_int(candidates[best].mention)
    if candidates[best].match == Match.THEY and is_listed(text, mentions[winner]):
        return NONE  # No one phrase stands for "Acme and Brill".
    for place, candidate in enumerate(candidates):
        rival = root_of(mentions, as_int(candidate.mention)) != root_of(mentions, winner)
        rival &= candidate.match != Match.WORDS or candidates[best].match != Match.WORDS
        if rival and shares[place] > shares[best] - _LEAST_LEAD:
            return NONE
    return winner if shares[best] >= _LEAST_SUPPORT else NONE
