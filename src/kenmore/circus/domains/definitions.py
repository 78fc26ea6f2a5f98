"""What a domain file says, checked. docs/domains.md describes the format."""

from dataclasses import dataclass, replace
from difflib import get_close_matches
from enum import IntEnum

from kenmore.circus.domains.sections import Section
from kenmore.circus.domains.template import Template, Vocabulary, read_template
from kenmore.circus.links import Slot
from kenmore.circus.phrases import Mood
from kenmore.english.lexicon import names
from kenmore.errors import DataError


class Part(IntEnum):
    VERB = 0
    NOUN = 1
    ADJECTIVE = 2


PREPOSITION = "pp:"
SELF, CLAUSE = len(Slot), len(Slot) + 1  # The trigger's own phrase, and its LB buffer.
BUFFERS = {slot.name.lower(): slot.value for slot in Slot if slot != Slot.PREPOSITIONAL}
BUFFERS |= {"self": SELF, "clause": CLAUSE}
NEIGHBOURS = ("preceded_by", "followed_by", "governor")
_MOST_CLASSES = 10_000


@dataclass(frozen=True)
class ClassDefinition:
    parent: str
    covers: list[str]
    words: list[str]


@dataclass(frozen=True)
class SlotDefinition:
    name: str  # Empty for a condition on a constituent, which is tested like a slot but not shown.
    buffers: tuple[str, ...] = ()
    require: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    prefer: tuple[str, ...] = ()
    needed: bool = False
    every: bool = False  # Whether all its buffers fill it, and not just the first that can.


@dataclass(frozen=True)
class NodeDefinition:
    name: str
    concept: str
    triggers: list[str]
    parts: list[Part]
    voice: str
    mood: Mood | None
    modifier: bool
    neighbours: tuple[list[str], ...]  # One list for each of NEIGHBOURS.
    slots: list[SlotDefinition]


@dataclass(frozen=True)
class Definitions:
    classes: dict[str, ClassDefinition]
    nodes: list[NodeDefinition]
    concepts: list[str]
    cases: str  # The name of a token file, or its text.
    template: Template | None


def read_definitions(source: str, file: str) -> Definitions:
    top = Section.parse(source, file)
    top.allow("description", "cases", "classes", "concepts", "slots", "node", "template")
    top.get("description", "")
    classes = _classes(top.table("classes"))
    known = dict.fromkeys([*classes, *names("classes")[1:]])
    concepts, shared = top.table("concepts"), top.table("slots")
    for concept in concepts.values:
        concepts.get(concept, "")
    slots = {name: _slot(shared, SlotDefinition(name), known) for name in shared.values}
    nodes = [_node(section, concepts, slots, known) for section in top.repeated("node")]
    used = {slot.name for node in nodes for slot in node.slots}
    for name in slots.keys() - used:  # Pruning can leave one unused, so only a near miss counts.
        for close in get_close_matches(name, used - slots.keys(), 1, 0.8):
            shared.fail(name, f'no node has a slot "{name}". Did you mean "{close}"?')
    if file and not top.values:
        raise DataError(f"{file} is empty. Give it a [classes] table or a [[node]].")
    named = dict.fromkeys([*concepts.values, *(node.concept for node in nodes)])
    defined = Vocabulary(known, named, [node.name for node in nodes], sorted(used - {""}))
    template = read_template(top.table("template"), defined) if "template" in top.values else None
    return Definitions(classes, nodes, list(named), top.get("cases", ""), template)


def _classes(tables: Section) -> dict[str, ClassDefinition]:
    general, classes = dict.fromkeys(names("classes")[1:]), {}
    if len(tables.values) > _MOST_CLASSES:
        tables.fail("classes", f"a domain can have {_MOST_CLASSES:,} classes at most.")
    owners: dict[tuple[str, str], str] = {}
    parents = dict.fromkeys([*tables.values, *general])
    for name in tables.values:
        section = tables.table(name)
        section.allow("description", "parent", "covers", "words")
        section.get("description", "")
        parent = section.choice("parent", parents)
        if parent == name and name not in general:
            section.fail("parent", "this leads round in a circle. Remove one parent.")
        covers = section.names("covers", general, "general class")
        classes[name] = ClassDefinition(parent, covers, section.strings("words"))
        for key in ("covers", "words"):
            for item in section.strings(key):
                if (owner := owners.setdefault((key, item.casefold()), name)) != name:
                    section.fail(key, f'"{item}" is already in the class "{owner}". Keep one.')
    for name in classes:
        lineage = [name]
        while (parent := classes[lineage[-1]].parent) in classes and parent != lineage[-1]:
            if parent in lineage:
                tables.table(name).fail(
                    "parent", "this leads round in a circle. Remove one parent."
                )
            lineage.append(parent)
    return classes


def _slot(slots: Section, default: SlotDefinition, classes: dict[str, None]) -> SlotDefinition:
    """A slot is a table, or just its buffers. What it does not say, it takes from `default`."""
    if not isinstance(slots.values[default.name], dict):
        return replace(default, buffers=_buffers(slots, default.name))
    section = slots.table(default.name)
    section.allow("from", "all", "require", "exclude", "prefer")
    slot = replace(default, buffers=_buffers(section, "from") or default.buffers)
    require, exclude, prefer = (
        _class_names(section, key, classes) if key in section.values else getattr(slot, key)
        for key in ("require", "exclude", "prefer")
    )
    every = section.get("all", default.every)
    return replace(slot, require=require, exclude=exclude, prefer=prefer, every=every)


def _buffers(section: Section, key: str) -> tuple[str, ...]:
    return tuple(_buffer(section, key, name) for name in section.strings(key))


def _buffer(section: Section, key: str, name: str) -> str:
    if name.startswith(PREPOSITION) and name.removeprefix(PREPOSITION).strip():
        return name
    return section.check(key, name, [*BUFFERS, f"{PREPOSITION}by", f"{PREPOSITION}of"], "buffer")


def _class_names(section: Section, key: str, classes: dict[str, None]) -> tuple[str, ...]:
    return tuple(section.names(key, classes, "class"))


def _node(
    section: Section, concepts: Section, shared: dict[str, SlotDefinition], classes: dict[str, None]
) -> NodeDefinition:
    conditions = "part", "voice", "form", "modifier", *NEIGHBOURS, "when", "needs"
    section.allow("name", "concept", "triggers", *conditions, "slots")
    concept = section.get("concept", "")
    for key, value in (("concept", concept), ("triggers", section.strings("triggers"))):
        if not value:
            section.fail(key, f'every node needs its "{key}". Add it.')
    if concepts.values:
        section.check("concept", concept, concepts.values, "concept")
    known = [part.name.lower() for part in Part]
    parts = section.names("part", known, "part") or ["verb"]
    voice = section.choice("voice", ("active", "passive"))
    form = section.choice("form", [mood.name.lower() for mood in Mood])
    for key in NEIGHBOURS:
        if any(len(word.split()) > 1 for word in section.strings(key)):
            section.fail(key, "each entry must be one word. A longer phrase can be a trigger.")
    return NodeDefinition(
        section.get("name", " ".join(filter(None, [concept, voice or parts[0], form]))),
        concept,
        section.strings("triggers"),
        [Part[part.upper()] for part in parts],
        voice,
        Mood[form.upper()] if form else None,
        section.get("modifier", False),
        tuple(section.strings(key) for key in NEIGHBOURS),
        _slots_of(section, shared, classes),
    )


def _slots_of(
    node: Section, shared: dict[str, SlotDefinition], classes: dict[str, None]
) -> list[SlotDefinition]:
    own, when = node.table("slots"), node.table("when")
    slots = {
        name: _slot(own, shared.get(name, SlotDefinition(name)), classes) for name in own.values
    }
    for name, slot in slots.items():
        if not slot.buffers or not name:
            own.fail(name, 'a slot needs a name and a buffer, as in victim = "subject".')
    if slots:
        slots |= {name: slot for name, slot in shared.items() if slot.buffers and name not in slots}
    for name in node.strings("needs"):
        slots[name] = replace(slots[node.check("needs", name, slots, "slot")], needed=True)
    for key in when.values:
        if not when.strings(key):
            when.fail(key, "name at least one class here.")
    tests = [
        SlotDefinition(
            "", (_buffer(when, key, key),), _class_names(when, key, classes), needed=True
        )
        for key in when.values
    ]
    return [*tests, *(part for slot in slots.values() for part in _one_choice_each(slot))]


def _one_choice_each(slot: SlotDefinition) -> list[SlotDefinition]:
    """A slot that takes all its buffers is one slot for each, after a test that any is filled."""
    if not slot.every:
        return [slot]
    parts = [replace(slot, buffers=(buffer,), needed=False) for buffer in slot.buffers]
    return [replace(slot, name=""), *parts] if slot.needed else parts
