"""A domain as arrays, for the compiled loops."""

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

import numpy as np

from kenmore.circus.domains.definitions import (
    BUFFERS,
    PREPOSITION,
    Definitions,
    Part,
    SlotDefinition,
)
from kenmore.circus.links import Slot
from kenmore.circus.phrases import Place
from kenmore.english.batch import read_batch
from kenmore.english.lexicon import lexicon, names
from kenmore.kernel.compiler import NONE, Array, as_int, inlined
from kenmore.kernel.hashing import Key, combine, find, key_of, table_of

# One table holds every list of words, each under its own number: the triggers of each Part, the
# words of the classes, and then three lists of neighbours for each node.
CLASS_WORDS = len(Part)
NEIGHBOUR_LISTS = CLASS_WORDS + 1

MOST_CONCEPTS = 63  # That an answer has bits for.

NODE = np.dtype(
    [
        ("concept", np.int64),  # Its bit, or 0.
        ("parts", np.uint8),  # One bit for each Part.
        ("first_slot", np.int32),
        ("stop_slot", np.int32),
        ("voice", np.int8),  # A Place, or NONE for either.
        ("mood", np.int8),
        ("modifier", np.bool_),
        ("neighbours", np.uint8),  # One bit for each list that it has.
    ],
    align=True,
)
SLOT = np.dtype(
    [
        ("name", np.int32),  # NONE for a mere condition.
        ("first_source", np.int32),
        ("stop_source", np.int32),
        ("constraints", np.int32),  # Its row of `fits`.
        ("needed", np.bool_),
    ],
    align=True,
)
SOURCE = np.dtype([("preposition_key", np.uint64), ("buffer", np.int64)])
ALLOWED, PREFERRED = 1, 2


class Dictionary(NamedTuple):
    """A domain's classes are numbered on from the lexicon's."""

    table: Array
    openings: Array  # Entry i of the table has values[openings[i]:openings[i + 1]].
    values: Array
    broader: Array
    covering: Array  # The class that takes the place of each of the lexicon's.
    features: Array  # For each class, the one that stands for it in a case.
    class_keys: Array
    nodes: Array
    slots: Array
    sources: Array
    fits: Array  # 0, ALLOWED or PREFERRED, for each set of constraints and each class.


@inlined
def entry_of(dictionary: Dictionary, words: int, key: Key) -> tuple[int, Key]:
    """A word's entry in a list, and the key from which a longer phrase continues."""
    chain = combine(words, key)
    return find(dictionary.table, chain), chain


@inlined
def is_complete(dictionary: Dictionary, entry: int) -> bool:
    """Whether an entry is a whole phrase of its list, and not only a part of one."""
    return bool(entry != NONE and dictionary.openings[entry + 1] > dictionary.openings[entry])


@inlined
def value_range(dictionary: Dictionary, entry: int) -> range:
    """Where `values` holds what an entry stands for: nodes, or a class. NONE has no values."""
    if entry == NONE:
        return range(0)
    return range(dictionary.openings[entry], dictionary.openings[entry + 1])


@inlined
def longest_phrase(
    dictionary: Dictionary, words: int, key: Key, tokens: Array, token: int, stop: int
) -> tuple[int, int]:
    """The longest listed phrase from `token`, read as `key`, towards `stop`; and its far end."""
    entry, chain = entry_of(dictionary, words, key)
    best, end, step = NONE, token, 1 if stop > token else -1
    while entry != NONE:
        if is_complete(dictionary, entry):
            best, end = entry, token
        token += step
        if token == stop:
            break
        chain = combine(chain, tokens[token].key)
        entry = find(dictionary.table, chain)
    return best, as_int(end)


def class_names(definitions: Definitions) -> list[str]:
    return [*names("classes"), *definitions.classes]


def slot_names(definitions: Definitions) -> list[str]:
    return list(dict.fromkeys(s.name for node in definitions.nodes for s in node.slots if s.name))


def concept_bits(definitions: Definitions) -> dict[str, int]:
    return {name: 1 << bit for bit, name in enumerate(definitions.concepts[:MOST_CONCEPTS])}


def build_dictionary(definitions: Definitions) -> Dictionary:
    known, classes = lexicon(), definitions.classes
    rows = {name: row for row, name in enumerate(class_names(definitions))}  # The domain's win.
    general = {name: row for row, name in enumerate(names("classes"))}
    parents = [(general if c.parent == name else rows)[c.parent] for name, c in classes.items()]
    broader = np.append(known.broader, parents).astype(np.uint16)
    covered = {general[c]: rows[name] for name in classes for c in classes[name].covers}
    covering = np.array(
        [
            next((covered[above] for above in lineage(row, broader) if above in covered), row)
            for row in range(len(known.broader) if covered else 0)
        ],
        np.uint16,
    )
    features = np.append(known.general, [rows[name] for name in classes]).astype(np.uint16)
    keys = np.array([*known.class_keys, *(key_of(f"own {name}") for name in classes)], np.uint64)
    tables = (
        _word_table([*_listed_words(definitions, rows)]),
        _node_tables(definitions, rows, broader),
    )
    return Dictionary(*tables[0], broader, covering, features, keys, *tables[1])


def lineage(row: int, broader: Array) -> Iterator[int]:
    while row:
        yield row
        row = int(broader[row])


def _listed_words(definitions: Definitions, rows: dict[str, int]) -> Iterator[tuple[int, str, int]]:
    """Each list's number, a phrase of it, and what that phrase stands for."""
    for name, definition in definitions.classes.items():
        yield from ((CLASS_WORDS, phrase, rows[name]) for phrase in definition.words)
    for number, node in enumerate(definitions.nodes):
        yield from ((part.value, phrase, number) for part in node.parts for phrase in node.triggers)
        for side, words in enumerate(node.neighbours):
            yield from ((NEIGHBOUR_LISTS + 3 * number + side, word, 0) for word in words)


def _word_keys(phrases: list[str]) -> list[Array]:
    batch = read_batch(phrases)
    return np.split(batch.tokens["key"], batch.tokens["start"].searchsorted(batch.origins[1:]))[:-1]


def phrase_keys(phrases: list[tuple[int, str]]) -> Iterator[list[int]]:
    """The keys that lead to each phrase of a list: on from a verb, or back from another head."""
    for (words, _), keys in zip(phrases, _word_keys([row[1] for row in phrases]), strict=True):
        chain = [int(words)]
        for key in keys if words == Part.VERB else keys[::-1]:
            chain.append(int(combine(Key(chain[-1]), key)))
        yield chain


def _word_table(listed: list[tuple[int, str, int]]) -> tuple[Array, Array, Array]:
    entries: dict[int, dict[int, None]] = {}
    for (*_, value), chain in zip(listed, phrase_keys([row[:2] for row in listed]), strict=True):
        for key in chain:
            entries.setdefault(key, {})
        entries[chain[-1]][value] = None
    openings = np.cumsum([0, *map(len, entries.values())])
    flat = np.array([value for values in entries.values() for value in values], np.int64)
    return table_of(np.array(list(entries), np.uint64)), openings, flat


def _node_tables(
    definitions: Definitions, rows: dict[str, int], broader: Array
) -> tuple[Array, Array, Array, Array]:
    nodes: list[tuple[int, ...]] = []
    slots: list[tuple[int, ...]] = []
    buffers: list[str] = []
    numbers = {name: number for number, name in enumerate(slot_names(definitions))}
    constraints: dict[SlotDefinition, int] = {}
    bits = concept_bits(definitions)
    for node in definitions.nodes:
        voice = Place[node.voice.upper()] if node.voice else NONE
        sides = sum(1 << side for side, words in enumerate(node.neighbours) if words)
        mood = NONE if node.mood is None else node.mood
        triggers = bits.get(node.concept, 0), sum(1 << part for part in set(node.parts))
        span = len(slots), len(slots) + len(node.slots)
        nodes.append((*triggers, *span, voice, mood, node.modifier, sides))
        for slot in node.slots:
            limits = SlotDefinition("", (), slot.require, slot.exclude, slot.prefer)
            span, row = (len(buffers), len(buffers) + len(slot.buffers)), len(constraints)
            row = constraints.setdefault(limits, row)
            slots.append((numbers.get(slot.name, NONE), *span, row, slot.needed))
            buffers += slot.buffers
    keys = _word_keys([buffer.removeprefix(PREPOSITION) for buffer in buffers])
    sources = [
        (
            reduce(lambda a, b: combine(Key(a), b), words) if len(words) else 0,
            BUFFERS.get(buffer, Slot.PREPOSITIONAL),
        )
        for buffer, words in zip(buffers, keys, strict=True)
    ]
    fits = np.array([_fit(limits, rows, broader) for limits in constraints], np.uint8)
    fits = fits.reshape(len(constraints), len(broader))
    return np.array(nodes, NODE), np.array(slots, SLOT), np.array(sources, SOURCE), fits


def _fit(slot: SlotDefinition, rows: dict[str, int], broader: Array) -> Array:
    def within(classes: tuple[str, ...]) -> Array:
        inside = np.isin(np.arange(len(broader)), [rows[name] for name in classes])
        while ((wider := inside | inside[broader]) != inside).any():
            inside = wider
        return inside

    allowed = (within(slot.require) if slot.require else True) & ~within(slot.exclude)
    return np.asarray(allowed * np.where(within(slot.prefer), PREFERRED, ALLOWED))
