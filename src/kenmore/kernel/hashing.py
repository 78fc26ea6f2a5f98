"""64-bit keys for words and features, and a table that finds them.

Saved models hold these keys, so changing a function here changes the model format.
"""

import numpy as np

from kenmore.kernel.compiler import NONE, Array, Record, as_int, compiled, inlined, unsigned
from kenmore.kernel.memory import prefetch

Key = np.uint64

SEED = Key(0xCBF29CE484222325)
_PRIME = Key(0x100000001B3)
_GOLDEN = Key(0x9E3779B97F4A7C15)

AHEAD = 24

_SLOT = np.dtype([("key", np.uint64), ("value", np.int32)])


@inlined
def extend(key: Key, character: int) -> Key:
    """The key of a string that is one character longer (FNV-1a)."""
    return (key ^ Key(character)) * _PRIME


@inlined
def combine(first: Key | int, second: Key | int) -> Key:
    """The key of an ordered pair."""
    mixed = (Key(first) + SEED) * _GOLDEN
    return ((mixed ^ (mixed >> Key(29))) + Key(second)) * _GOLDEN


def key_of(word: str, seed: Key = SEED) -> Key:
    """What `extend` gives for a folded word, for constants that are made before compiling."""
    key = int(seed)
    for character in word:
        key = (key ^ ord(character)) * int(_PRIME) % 2**64
    return Key(key)


def empty_table(capacity: int) -> Array:
    """An open-addressing table that stays at most half full."""
    table = np.empty(1 << (2 * capacity + 1).bit_length(), _SLOT)
    table.view(np.int8).fill(NONE)
    return table


def table_of(keys: Array) -> Array:
    """A table from each key to its first position in `keys`."""
    table = empty_table(len(keys))
    _fill(table, np.array(keys, np.uint64))
    return table


@inlined
def _home(table: Array, key: Key) -> int:
    return as_int((key * _GOLDEN) >> Key(32)) & (len(table) - 1)


@inlined
def _slot(table: Array, key: Key) -> int:
    slot, mask = unsigned(_home(table, key)), unsigned(len(table) - 1)
    while _is_other(table[slot], key):
        slot = (slot + unsigned(1)) & mask
    return slot


@inlined
def _is_other(slot: Record, key: Key) -> bool:
    return bool((slot.value != NONE) & (slot.key != key))


@inlined
def expect(table: Array, key: Key) -> None:
    """Get ready for a key that is to be looked up, AHEAD lookups from now."""
    prefetch(table, _home(table, key) * table.itemsize)


@inlined
def find(table: Array, key: Key) -> int:
    """The key's value, or NONE."""
    value: int = table[_slot(table, key)].value
    return value


@compiled
def find_all(table: Array, keys: Array, values: Array) -> None:
    for index in range(len(keys)):
        expect(table, keys[min(index + AHEAD, len(keys) - 1)])
        values[index] = find(table, keys[index])


@inlined
def intern(table: Array, key: Key, value: int) -> int:
    """The key's value, which becomes `value` if the key is new."""
    slot = table[_slot(table, key)]
    if slot.value == NONE:
        slot.key, slot.value = key, value
    return int(slot.value)


@compiled
def _fill(table: Array, keys: Array) -> None:
    for position in range(len(keys)):
        intern(table, keys[position], position)
