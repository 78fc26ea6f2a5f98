"""The case bases that ship, learned from the treebanks."""

from collections.abc import Callable
from functools import cache

import numpy as np

from kenmore.english.lexicon import DATA
from kenmore.errors import DataError
from kenmore.kernel.compiler import Array
from kenmore.resolvers.apposition import Apposition
from kenmore.resolvers.attachment import Attachment, resolver_of
from kenmore.resolvers.scene import Scene
from kenmore.resolvers.task import Resolver, Task
from kenmore.resolvers.whirlpool.candidates import Whirlpool

TASKS: dict[str, Callable[[], Task]] = {
    "attachment": Attachment,
    "apposition": Apposition,
    "whirlpool": Whirlpool,
}


def bundled_resolver(name: str) -> Resolver:
    """A fresh copy of "whirlpool", "attachment" or "apposition", to ask and to teach further."""
    if name not in TASKS:
        raise DataError(f'There is no resolver "{name}". Choose from {", ".join(TASKS)}.')
    if name == "attachment":  # Its cases are stored as words, whose vectors would be large.
        lines = (DATA / "attachment.tsv").read_text("utf-8").splitlines()
        return resolver_of([line.split("\t") for line in lines])
    with np.load(DATA / f"{name}.npz") as stored:
        return Resolver.from_arrays(TASKS[name](), stored)


_shared = cache(bundled_resolver)


class Bundled:
    """Each bundled resolver is loaded and asked only where its task says that it matters."""

    def answer(self, scene: Scene, answers: Array) -> Array:
        changed = [np.zeros(0, np.int64)]
        for name, task in TASKS.items():
            if task is Attachment and not scene.domain.definitions.nodes:
                continue
            tokens = task().arises(scene)
            if len(tokens := tokens[task().matters(scene, tokens)]):
                changed.append(_shared(name).answer(scene, answers, tokens))
        return np.concatenate(changed)
