"""The whole analyzer: parse, let case bases answer what they know better, and interpret."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, Protocol

import numpy as np

from kenmore.circus.analysis import NO_ANSWERS, Analysis, interpret, parse
from kenmore.circus.domains.domain import Domain, Taught
from kenmore.circus.phrases import ANSWER
from kenmore.english.batch import Batch, join, read_batch
from kenmore.kernel.compiler import NONE, Array
from kenmore.resolvers.bundled import Bundled
from kenmore.resolvers.pupil import Pupil
from kenmore.resolvers.scene import Scene
from kenmore.resolvers.task import Task
from kenmore.resolvers.taught import TASKS
from kenmore.resolvers.word_tasks import PartOfSpeech

_BUNDLED = Bundled()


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
    resolvers = *resolvers_of(domain, domain.answers).values(), *extra
    return analysis_by(resolvers, batch, domain, chosen, text)


def analysis_by(
    resolvers: Iterable[Resolving],
    batch: Batch,
    domain: Domain,
    chosen: Array | None = None,
    text: str = "",
) -> Analysis:
    scene, answers = settle(batch, domain, resolvers, chosen, text)
    return interpret(batch, scene.syntax, domain, answers)


def settle(
    batch: Batch,
    domain: Domain,
    resolvers: Iterable[Resolving],
    chosen: Array | None = None,
    text: str = "",
) -> tuple[Scene, Array]:
    """The parse after each resolver has had its turn, and their answers."""
    if chosen is None:
        chosen = np.ones(len(batch.sentences), bool)
    scene = Scene(batch, parse(batch, chosen, NO_ANSWERS), domain, chosen, text)
    answers = np.full(len(batch.tokens) * ANSWER.itemsize, NONE, np.int8).view(ANSWER)
    for resolver in resolvers:
        if len(tokens := resolver.answer(scene, answers)):
            scene = _revise(scene, tokens, answers)
    return scene, answers


def resolvers_of(
    domain: Domain,
    answers: Sequence[Taught],
    tasks: Mapping[str, Task] = TASKS,
    before: str | None = None,
) -> dict[str, Resolving]:
    """In their turns, up to a task's. Tags come first, since the others go by the phrases."""
    resolvers: dict[str, Any] = {}
    for name, task in tasks.items():
        if name == before:
            break
        if own := tuple(answer for answer in answers if answer.task == name):
            resolvers[name] = _pupil(task, own, domain, *resolvers.values())
        if isinstance(task, PartOfSpeech):
            resolvers |= _untaught(domain)
    return resolvers


def _untaught(domain: Domain) -> dict[str, Resolving]:
    if not domain.cases:
        return {"(bundled)": _BUNDLED}
    from kenmore.resolvers.maytag.resolver import tagger_of  # It imports SciPy, which is slow.

    return {"(tagger)": tagger_of(domain), "(bundled)": _BUNDLED}


@lru_cache(maxsize=24)
def _pupil(task: Task, answers: tuple[Taught, ...], domain: Domain, *earlier: Resolving) -> Pupil:
    texts = [answer.text for answer in answers]
    return Pupil(task, settle(read_batch(texts), domain, earlier, text=join(texts))[0], answers)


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
