"""Entities as a forest of mentions, in which each root is its entity's earliest mention."""

from kenmore.kernel.compiler import Array, Record, as_int, compiled, inlined
from kenmore.resolvers.coreference.words import Sort


@inlined
def root_of(mentions: Array, index: int) -> int:
    while mentions[index].parent != index:
        mentions[index].parent = mentions[mentions[index].parent].parent
        index = as_int(mentions[index].parent)
    return index


@inlined
def entity_of(mentions: Array, index: int) -> Record:
    return mentions[root_of(mentions, index)]


@inlined
def genders_agree(one: Record, other: Record) -> bool:
    return bool(one.gender == other.gender or not one.gender or not other.gender)


@compiled
def join(mentions: Array, trusted: int, other: int) -> None:
    """Make one entity of two, unless their genders differ. It takes the `trusted` one's sort."""
    first, second = root_of(mentions, trusted), root_of(mentions, other)
    kept, added = mentions[first], mentions[second]
    if not genders_agree(kept, added):
        return
    root = mentions[min(first, second)]
    root.company = kept.company or added.company
    root.sort = Sort.GROUP.value if root.company else as_int(kept.sort or added.sort)
    root.gender, root.named = max(kept.gender, added.gender), kept.named or added.named
    kept.parent = added.parent = min(first, second)


@inlined
def join_unless_both_named(mentions: Array, trusted: int, other: int) -> None:
    """Only the names themselves can show that two names are of one thing."""
    if not (entity_of(mentions, trusted).named and entity_of(mentions, other).named):
        join(mentions, trusted, other)
