"""Choose among judged things: one filler for each entity, by its most informative mention."""

from typing import NamedTuple

import numpy as np

from kenmore.extraction.events.things import Things
from kenmore.extraction.reading import Reading
from kenmore.kernel.compiler import NONE, Array

_WORTHY = 0.25  # A fuller name needs this share of the chance of the mention that it replaces.
_MOST_RIVALS = 50  # The fillers of its role and document that a thing is compared with.


class Chosen(NamedTuple):
    """Surest first."""

    things: Array
    scores: Array

    def reaching(self, least: float) -> "Chosen":
        return Chosen(*(column[self.scores >= least] for column in self))


class _Rival(NamedTuple):
    thing: int
    first: int
    stop: int
    entity: int
    chance: float
    name: tuple[int, ...]  # Its words, if it is a name.

    def shortens(self, other: "_Rival") -> bool:
        """Whether it is a later use of the other's first words."""
        size = len(self.name)
        return (
            0 < size < len(other.name)
            and self.name == other.name[:size]
            and other.first < self.first
        )

    def says_less_than(self, other: "_Rival") -> bool:
        return {*self.name} < {*other.name}


def choose(reading: Reading, things: Things, scores: Array, least: float) -> Chosen:
    """The things that reach a score. Of two that overlap or name one entity, only one is kept."""
    names = reading.is_name(things.best.anchors) & (things.chances >= _WORTHY * least)
    likely = np.flatnonzero((scores >= least) | names)
    likely = likely[np.argsort(-scores[likely], kind="stable")]
    anchors, roles, firsts, stops = (column[likely] for column in things.best[:4])
    columns = likely, firsts, stops, reading.entity_at(anchors), things.chances[likely]
    contexts = reading.document[anchors], roles, scores[likely], reading.is_name(anchors)
    chosen: list[_Rival] = []
    taken: dict[tuple[int, int], list[int]] = {}
    kept, words = [], reading.batch.tokens["word"]
    for document, role, score, named, *row in zip(
        *(column.tolist() for column in (*contexts, *columns)), strict=True
    ):
        new = _Rival._make([*row, tuple(words[row[1] : row[2]].tolist()) if named else ()])
        rivals = taken.setdefault((document, role), [])[:_MOST_RIVALS]
        if any(new.first < chosen[n].stop and chosen[n].first < new.stop for n in rivals):
            continue
        same = [n for n in rivals if _is_one(new, chosen[n])]
        if not same and score >= least:
            taken[document, role].append(len(chosen))
            chosen.append(new)
            kept.append(score)
        elif len(same) == 1 and (old := chosen[same[0]]).says_less_than(new):
            chosen[same[0]] = new if new.chance >= _WORTHY * old.chance else old
    return Chosen(np.array([rival.thing for rival in chosen], np.int64), np.array(kept))


def _is_one(a: _Rival, b: _Rival) -> bool:
    return (a.entity == b.entity != NONE) or a.shortens(b) or b.shortens(a)
