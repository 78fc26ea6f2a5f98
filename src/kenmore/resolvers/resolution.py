"""The whole analyzer: parse, let case bases answer what they know better, and interpret."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from kenmore.circus.analysis import NO_ANSWERS, Analysis, interpret, parse
from kenmore.circus.domains.domain import Domain
from kenmore.circus.phrases import ANSWER
from kenmore.english.batch import Batch
from kenmore.kernel.compiler import NONE, Array
from kenmore.resolvers.bundled import Bundled
from kenmore.resolvers.scene import Scene


class Resolving(Protocol):
    def answer(self, scene: Scene, answers: Array) -> Array:
        """Write into `answers`, and return the tokens at which that changes the parser's moves."""


def analyze(
    batch: Batch,
    domain: Domain,
    chosen: Array | None = None,
    extra: Sequence[Resolving] = (),
    text: str = "",
) -> Analysis:
    """Analyse the sentences that `chosen` marks, or all. Later resolvers override earlier ones."""
    if chosen is None:
        chosen = np.ones(len(batch.sentences), bool)
    scene = Scene(batch, parse(batch, chosen, NO_ANSWERS), domain, chosen, text)
    answers = np.full(len(batch.tokens) * ANSWER.itemsize, NONE, np.int8).view(ANSWER)
    for resolver in (*_resolvers_of(domain), Bundled(), *extra):
        if len(tokens := resolver.answer(scene, answers)):
            scene = _revise(scene, tokens, answers)
    return interpret(batch, scene.syntax, domain, answers)


def _resolvers_of(domain: Domain) -> list[Resolving]:
    if not domain.cases:
        return []
    from kenmore.resolvers.maytag.resolver import tagger_of  # It imports SciPy, which is slow.

    return [tagger_of(domain)]


def _revise(scene: Scene, tokens: Array, answers: Array) -> Scene:
    """Parse again where the answers matter. A new tag can change the count of phrases."""
    tags = answers["tag"][tokens]
    if ((tags != NONE) & (tags != scene.readings["tag"][tokens])).any():
        syntax = parse(scene.batch, scene.chosen, answers)
    else:
        changed = np.zeros_like(scene.chosen)
        changed[scene.sentences[tokens]] = True
        syntax = parse(scene.batch, changed, answers, scene.syntax)
    return Scene(scene.batch, syntax, scene.domain, scene.chosen, scene.text)
