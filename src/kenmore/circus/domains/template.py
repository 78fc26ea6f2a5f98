"""What a domain file's [template] says, checked. docs/templates.md describes the format."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from kenmore.circus.domains.sections import Section
from kenmore.circus.phrases import Status


class Kind(StrEnum):
    """How a slot is filled."""

    TYPE = "type"
    DATE = "date"
    PLACE = "place"
    CHOICE = "choice"
    BLANK = "blank"
    TEXT = "text"
    NAME = "name"
    DESCRIPTION = "description"
    ALIASES = "aliases"
    COUNT = "count"
    AMOUNT = "amount"
    FOREIGN = "foreign"


TRIGGER = "trigger"  # A role can take the phrase of a frame's trigger, as if it were a slot.
QUOTING = Kind.TEXT, Kind.NAME, Kind.DESCRIPTION
_WITHOUT_ROLE = Kind.TYPE, Kind.DATE, Kind.BLANK
_ROLE_OPTIONAL = Kind.PLACE, Kind.CHOICE
_OWN_KEYS = {
    Kind.DATE: ["format"],
    Kind.PLACE: ["format"],
    Kind.CHOICE: ["choices", "default", "by", "implied"],
    Kind.AMOUNT: ["of"],
}


class Vocabulary(NamedTuple):
    """The names that the rest of the file defines."""

    classes: Collection[str]
    concepts: Collection[str]
    nodes: Collection[str]
    slots: Collection[str]


@dataclass(frozen=True)
class Role:
    """Which fillers of frames take a role, where no model has learned it."""

    slots: list[str]
    nodes: list[str]
    require: list[str]
    exclude: list[str]
    named: bool


@dataclass(frozen=True)
class TemplateSlot:
    name: str
    kind: Kind
    roles: list[str]
    excepted: list[str]  # The types of event to which it does not apply.
    format: str
    choices: dict[str, frozenset[tuple[str, str]]]  # The signs of each: ("classes", "gun").
    default: str
    by: list[str]  # The roles whose fillers give signs for a choice about the whole event.
    implied: bool  # Whether a choice can be made for a role that is empty.
    of: str  # The slot of a frame that holds an amount's referent.


@dataclass(frozen=True)
class Template:
    events: dict[str, str]  # The type of event that each concept starts.
    subject: str
    distinct: list[str]  # The roles whose fillers tell one event from another.
    roles: dict[str, Role]
    slots: list[TemplateSlot]

    def slots_of(self, kind: Kind) -> list[TemplateSlot]:
        return [slot for slot in self.slots if slot.kind == kind]


def read_template(section: Section, known: Vocabulary) -> Template:
    section.allow("events", "subject", "distinct", "roles", "slots")
    types, roles, slots = map(section.table, ("events", "roles", "slots"))
    if not slots.values:
        section.fail("slots", "a template needs slots. List them under [template.slots].")
    events: dict[str, str] = {}
    for type in types.values:
        for concept in types.names(type, known.concepts, "concept"):
            if events.setdefault(concept, type) != type:
                types.fail(type, f'"{concept}" already starts "{events[concept]}". Keep one.')
    return Template(
        events,
        section.choice("subject", roles.values),
        section.names("distinct", roles.values, "role"),
        {name: _role(roles.table(name), name, known) for name in roles.values},
        [_slot(slots.table(name), name, roles.values, known) for name in slots.values],
    )


def _role(section: Section, name: str, known: Vocabulary) -> Role:
    section.allow("from", "nodes", "require", "exclude", "named")
    return Role(
        section.names("from", [*known.slots, TRIGGER], "slot") or [name],
        section.names("nodes", known.nodes, "node"),
        section.names("require", known.classes, "class"),
        section.names("exclude", known.classes, "class"),
        section.get("named", False),
    )


def _slot(section: Section, name: str, roles: Collection[str], known: Vocabulary) -> TemplateSlot:
    if "fill" not in section.values:
        section.fail("fill", f'every slot needs its "fill". Choose from {", ".join(Kind)}.')
    kind = Kind(section.choice("fill", list(Kind)))
    section.allow(
        "fill", "except", *["role"] * (kind not in _WITHOUT_ROLE), *_OWN_KEYS.get(kind, ())
    )
    own = section.names("role", roles, "role")
    if not own and kind not in (*_WITHOUT_ROLE, *_ROLE_OPTIONAL):
        section.fail("role", f'a "{kind}" slot needs a "role". Name one of [template.roles].')
    if len(own) > 1 and kind != Kind.PLACE:
        section.fail("role", 'only a "place" slot can have several roles. Keep one.')
    format = section.get("format", "%Y-%m-%d" if kind == Kind.DATE else "{}")
    if (mark := "%" if kind == Kind.DATE else "{}") not in format:
        section.fail("format", f'this has no "{mark}" to stand for the {kind}. Add one.')
    choices = section.table("choices")
    return TemplateSlot(
        name,
        kind,
        own,
        [type.lower() for type in section.strings("except")],
        format,
        {value: _signs(choices.table(value), known) for value in choices.values},
        section.get("default", ""),
        section.names("by", roles, "role"),
        section.get("implied", False),
        section.names("of", known.slots, "slot")[0] if section.get("of", "") else "",
    )


def _signs(section: Section, known: Vocabulary) -> frozenset[tuple[str, str]]:
    section.allow("classes", "concepts", "status", "words", "nearby", "types")
    signs = {
        "classes": section.names("classes", known.classes, "class"),
        "concepts": section.names("concepts", known.concepts, "concept"),
        "status": section.names("status", [status.name.lower() for status in Status], "status"),
        "types": [type.lower() for type in section.strings("types")],
    }
    for key in ("words", "nearby"):
        signs[key] = [word.lower() for word in section.strings(key)]
        if any(len(word.split()) > 1 for word in signs[key]):
            section.fail(key, "each entry must be one word. A longer phrase can be in a class.")
    return frozenset((key, name) for key, names in signs.items() for name in names)
