"""The case bases that ship, learned from the treebanks."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import cache

import numpy as np

from kenmore.english.lexicon import DATA
from kenmore.errors import DataError
from kenmore.kernel.compiler import Array
from kenmore.kernel.hashing import key_of
from kenmore.resolvers.apposition import Apposition
from kenmore.resolvers.attachment import Attachment, resolver_of
from kenmore.resolvers.scene import Scene
from kenmore.resolvers.task import Resolver, Task, groups
from kenmore.resolvers.whirlpool.candidates import Whirlpool

TASKS: dict[str, Callable[[], Task]] = {
    "attachment": Attachment,
    "apposition": Apposition,
    "whirlpool": Whirlpool,
}
_NAMES = {task: name for name, task in TASKS.items()}


def bundled_resolver(name: str) -> Resolver:
    """A fresh copy of "whirlpool", "attachment" or "apposition", to ask and to teach further."""
    if name not in TASKS:
        raise DataError(f'There is no resolver "{name}". Choose from {", ".join(TASKS)}.')
    if name == "attachment":  # Its cases are stored as words, whose vectors would be large.
        return resolver_of([row for rows in _quadruples().values() for row in rows])
    with np.load(DATA / f"{name}.npz") as stored:
        return Resolver.from_arrays(TASKS[name](), stored)


@cache
def _quadruples() -> dict[str, list[list[str]]]:
    """By preposition."""
    grouped = defaultdict(list)
    for line in (DATA / "attachment.tsv").read_text("utf-8").splitlines():
        row = line.split("\t")
        grouped[row[2]].append(row)
    return dict(grouped)


def bundled_cases(task: Task, index: int) -> Resolver:
    """A fresh copy of those that ship for a task at an index, which may be none."""
    name = _NAMES.get(type(task))
    return _cases_at(name, index) if name else Resolver(task)


def bundled_opinions(task: Task, scene: Scene, tokens: Array) -> dict[int, Hashable]:
    """What the cases that ship would choose, whether or not the network is in doubt."""
    guesses: dict[int, Hashable] = {}
    if name := _NAMES.get(type(task)):
        for index, places in groups(task.index(scene, tokens)):
            guesses |= _shared(name, index).guesses(scene, tokens[places])
    return guesses


def _cases_at(name: str, index: int) -> Resolver:
    """A domain needs the cases of only a few prepositions."""
    if name != "attachment":
        return bundled_resolver(name)
    rows = [rows for word, rows in _quadruples().items() if key_of(word) == index]
    return resolver_of(rows[0]) if rows else Resolver(Attachment())


_shared = cache(_cases_at)


class Bundled:
    """Each bundled resolver is loaded and asked only where its task says that it matters."""

    def answer(self, scene: Scene, answers: Array) -> Array:
        changed = [np.zeros(0, np.int64)]
        for name, task in TASKS.items():
            if task is Attachment and not scene.domain.definitions.nodes:
                continue
            tokens = task().arises(scene)
            tokens = tokens[task().matters(scene, tokens)]
            for index, places in groups(task().index(scene, tokens)):
                changed.append(_shared(name, index).answer(scene, answers, tokens[places]))
        return np.concatenate(changed)
