"""WHirlpool as chapter 8 of the thesis has it: one case for each pronoun.

A case names the phrases of the clause so far by their positions: s, s-pp1, v, do, do-np1. Its
solution lists the acceptable antecedents, each a tuple of such names; none is the empty tuple.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from kenmore.cases import CaseBase
from kenmore.cases.biases import BIASED, Biases, recency_ranks
from kenmore.circus.phrases import Place
from kenmore.english.tags import Tag
from kenmore.kernel.compiler import NONE, Array, Record
from kenmore.resolvers.scene import Scene
from kenmore.resolvers.task import Solved
from kenmore.resolvers.whirlpool.pronoun import RelativePronoun, feature_of

Antecedent: TypeAlias = tuple[str, ...]
Solution: TypeAlias = tuple[Antecedent, ...]

MOST_RECENT = "mr-phrase"
LATEST = (MOST_RECENT, "mr-syn-type")
_MOST_PHRASES = 10


def right_to_left(attributes: list[str]) -> list[str]:
    """The recency bias's labels: pp1 and np2 count back from the pronoun. s and v stay."""
    phrases = [name for name in attributes if name[-1].isdigit() or name in ("s", "v", "do")]
    numbered = {
        name: f"{'pp' if 'pp' in name else 'np'}{distance}"
        for distance, name in enumerate(reversed(phrases), 1)
        if name not in ("s", "v")
    }
    return [numbered.get(name, name) for name in attributes]


@dataclass(frozen=True)
class ThesisWhirlpool(RelativePronoun):
    """Weighted 1-nearest-neighbour. Without `most_recent`, a case lacks its two such features."""

    biases: Biases = field(default_factory=Biases)
    most_recent: bool = True
    credits = BIASED

    def positions(self, scene: Scene, token: int) -> dict[str, int]:
        """The phrases of the clause before a pronoun, by their names under the biases."""
        phrases = _constituents(scene, token)
        labels = self.biases.relabel(list(phrases)) if self.biases.relabel else phrases
        named = dict(zip(labels, phrases.values(), strict=True))
        if phrases and self.most_recent:
            named[MOST_RECENT] = max(phrases.values())
        return named

    def context(self, scene: Scene, tokens: Array) -> list[dict[str, Hashable]]:
        return [self._case(scene, token) for token in tokens.tolist()]

    def options(self, scene: Scene, token: int) -> dict[Solution, str]:
        """Any one noun phrase, or none. Conjuncts that follow it come with it."""
        named = {phrase: name for name, phrase in self.positions(scene, token).items()}
        nouns = [phrase for phrase in named if scene.phrases["kind"][phrase] == Place.NOUN]
        return {((),): "none", **{((named[phrase],),): scene.spell(phrase) for phrase in nouns}}

    def solve(self, base: CaseBase, scene: Scene, tokens: Array) -> Solved:
        cases = self.context(scene, tokens)
        weights = self.biases.weights(recency_ranks(cases, base.features, LATEST), base.features)
        found = base.retrieve(cases, weights=weights)
        return Solved.by(found, base.vote(found))

    def adapt(self, scene: Scene, token: int, solution: Any) -> Hashable:
        """The first antecedent whose phrases are all here or, failing that, what is here of one."""
        present = self.positions(scene, token)
        whole = (option for option in solution if all(name in present for name in option))
        parts = (tuple(name for name in option if name in present) for option in solution)
        antecedent = next(whole, None)
        return (antecedent,) if antecedent is not None else next(((p,) for p in parts if p), None)

    def antecedent(self, scene: Scene, token: int, solution: Solution) -> int:
        present = self.positions(scene, token)
        return min((present[name] for name in solution[0]), default=NONE)

    def _case(self, scene: Scene, token: int) -> dict[str, Hashable]:
        positions, phrases = self.positions(scene, token), scene.phrases
        case: dict[str, Hashable] = {name: _feature(phrases[p]) for name, p in positions.items()}
        if MOST_RECENT in positions:
            mark = scene.readings["tag"][token - 1] == Tag.PUNCTUATION
            last = _type(phrases[positions[MOST_RECENT]])
            case["mr-syn-type"] = str(scene.batch.tokens["key"][token - 1]) if mark else last
        return case


def _constituents(scene: Scene, token: int) -> dict[str, int]:
    """The noun phrases, prepositional phrases and verb of the open clause, named left to right."""
    phrases, state = scene.phrases, scene.readings[token]
    verb, first = int(state["lick"]), int(scene.syntax.openings[scene.sentences[token]])
    subject = int(state["waiting"] if verb == NONE else phrases[verb]["subject"])
    if verb != NONE:
        first = min(verb, subject) if subject != NONE else verb
    stop = int(state["previous"]) + 1
    majors = {subject: "s", verb: "v", int(phrases[verb]["object"]): "do"}
    named, anchor, count = {}, "", 0
    for index in range(max(first, stop - _MOST_PHRASES), stop):
        if index in majors:
            anchor, count = majors[index], 0
            named[anchor] = index
        elif phrases[index]["kind"] == Place.NOUN:
            count += 1
            named[f"{anchor}-{_type(phrases[index])}{count}".lstrip("-")] = index
    return named


def _type(phrase: Record) -> str:
    if phrase["kind"] != Place.NOUN:
        return "v"
    return "pp" if phrase["body"] > phrase["first"] else "np"


def _feature(phrase: Record) -> str:
    """A verb is merely present."""
    return f"class {feature_of(phrase['meaning'])}" if phrase["kind"] == Place.NOUN else "t"
