"""From scenes to events: each scene in turn joins an earlier event, or opens a new one."""

from collections.abc import Callable, Sequence
from math import log1p
from operator import mul

import numpy as np

from kenmore.extraction.events.cast import Cast, Scene
from kenmore.extraction.learning.blend import fit_blend
from kenmore.kernel.compiler import Array

RECENT = 8  # The events that a scene is compared with.
# What each trait of a scene and an event is taken to say for their being one, before any answers.
PRIOR = {
    "always": 2.0,
    "same sentence": 1.0,
    "distance": -0.2,
    "same type": 1.0,
    "first clash": -2.0,
    "second clash": -3.0,
    "clash, and one is denied": -4.0,
    "shared filler": 0.5,
    "new roles": 0.5,
    "strength": -0.5,
}
_STRANGERS = 0.3  # The weight of a scene from the next document, as an example of another event.

_UNKNOWN = 0.3  # That of a scene or an event whose fillers are all wrong.

Traits = tuple[float, ...]


class Grouper:
    def __init__(self, cast: Cast) -> None:
        self.roles, self.scores = cast.best.roles.tolist(), cast.scores.tolist()

    def group(self, scenes: list[Scene], fit: Callable[[Scene, Scene], float]) -> list[Scene]:
        """`fit` is above 0 for an event that a scene could belong to. The scenes are changed."""
        events = scenes[:1]
        for scene in scenes[1:]:
            best, back = max((fit(e, scene), -n) for n, e in enumerate(events[: -RECENT - 1 : -1]))
            if best > 0:
                events[back - 1].absorb(scene)
            else:
                events.append(scene)
        return events

    def events(self, scenes: list[Scene], weights: Sequence[float]) -> list[Scene]:
        return self.group(scenes, lambda event, scene: _dot(self.traits(event, scene), weights))

    def fillers(self, event: Scene) -> list[int]:
        """Its own, and any that it mentions for a role that they leave open."""
        filled = {self.roles[filler] for filler in event.own}
        return sorted([*event.own, *(f for f in event.present if self.roles[f] not in filled)])

    def traits(self, event: Scene, scene: Scene) -> Traits:
        """Two clash where each has a filler of its own in a role, which the other never names."""
        earlier = self._surest([f for f in event.present if f not in scene.own])
        later, common = self._surest(scene.own), event.present & scene.present
        distance = scene.sentences[0] - event.sentences[-1]
        agreed = self._surest([*common]) if distance else {}
        clashes = [min(later[r], earlier[r]) for r in later if r in earlier and r not in agreed]
        *_, second, first = sorted([0.0, 0.0, *clashes])
        return (
            1.0,
            distance == 0,
            log1p(distance),
            _dot(event.types, scene.types) / sum(event.types) / sum(scene.types),
            first,
            second,
            first * ((event.denial > 0) != (scene.denial > 0)),
            max(agreed.values(), default=0.0),
            sum(score for role, score in later.items() if role not in earlier),
            min(sum(later.values()), sum(earlier.values())),
        )

    def _surest(self, fillers: list[int]) -> dict[int, float]:
        surest: dict[int, float] = {}
        for filler in fillers:
            role = self.roles[filler]
            surest[role] = max(surest.get(role, 0.0), self.scores[filler])
        return surest


def learn_grouping(cast: Cast, scenes: dict[int, list[Scene]], truths: list[set[int]]) -> Array:
    """`truths` are the answers' events that each filler is right in.

    Neighbouring documents are read as one too, so that two plainly different events stay apart
    even if no training document has two.
    """
    grouper, examples = Grouper(cast), list[tuple[Traits, bool, float]]()

    def answered(scene: Scene) -> set[int]:
        events = [event for filler in scene.own for event in truths[filler]]
        most = max(map(events.count, events), default=0)
        return {event for event in events if events.count(event) == most}

    def teach(event: Scene, scene: Scene) -> float:
        """Wrong fillers are no reason for another event."""
        earlier, later = answered(event), answered(scene)
        same = bool(earlier & later or not earlier or not later)
        examples.append(
            (grouper.traits(event, scene), same, 1.0 if earlier and later else _UNKNOWN)
        )
        return same + bool(earlier & later)

    previous: list[Scene] = []
    for own in scenes.values():
        if previous and answered(previous[-1]) and answered(own[0]):
            examples.append((grouper.traits(previous[-1], own[0]), False, _STRANGERS))
        previous = grouper.group(own, teach)
    prior = np.array([[*PRIOR.values()]])
    if not examples:
        return np.asarray(prior[0])
    traits, same, counts = (np.array(column, float) for column in zip(*examples, strict=True))
    return np.asarray(fit_blend(traits, np.zeros(len(same), int), same, prior, 1.0, counts)[0])


def _dot(left: Sequence[float], right: Sequence[float]) -> float:
    return float(sum(map(mul, left, right)))
