"""Which fillers of some frames take each of a template's roles."""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from kenmore.circus.domains.template import TRIGGER, Role, Template
from kenmore.circus.rows import Row
from kenmore.extraction.results import Filler, Roles
from kenmore.templates.story import Story

# The analyzer can take the nouns of a list for verbs: "brokerage, *dealing and underwriting* ...".
_LISTED = re.compile(r"(?:(?:,| and)? \w+ing)+ ", re.IGNORECASE)


class Holder(NamedTuple):
    frame: Row
    noun: Row
    best: Row  # The fullest mention of the same thing.


Cast: TypeAlias = dict[str, list[Holder]]


def cast(story: Story, template: Template, frames: Sequence[Row]) -> Cast:
    """Each thing takes the first role that it is fit for."""
    roles: Cast = {}
    taken: set[int] = set()
    for name, role in template.roles.items():
        for frame in frames:
            if not role.nodes or frame["node"] in role.nodes:
                for holder in holders(story, role, frame):
                    if holder.best["entity"] not in taken and _fits(story, role, holder.best):
                        taken.add(holder.best["entity"])
                        roles.setdefault(name, []).append(holder)
    return roles


def holders(story: Story, role: Role, frame: Row) -> list[Holder]:
    """What fills the slots of a frame that a role draws on."""
    own = story.nouns.get(frame["trigger"]["head"])
    slots = {TRIGGER: [own] if own else [], **frame["slots"]}
    return [Holder(frame, n, story.best(n)) for slot in role.slots for n in slots.get(slot, [])]


def named(story: Story, holders: Sequence[Holder]) -> set[int]:
    """The entities of those that have names."""
    return {best["entity"] for *_, best in holders if story.is_name(best)}


def fillers_of(story: Story, roles: Cast) -> Roles:
    result: Roles = {}
    for role, held in roles.items():
        fillers = result[role] = []
        for filler in (_filler(story, holder) for holder in held):
            if fillers and _LISTED.fullmatch(story.text, fillers[-1].end, filler.start):
                whole = story.span(fillers[-1].start, filler.end)
                fillers[-1] = fillers[-1]._replace(end=whole.end, text=whole.text)
            else:
                fillers.append(filler)
    return result


def _fits(story: Story, role: Role, best: Row) -> bool:
    classes = story.classes[best["entity"]]
    if not classes.isdisjoint(role.exclude) or (role.require and classes.isdisjoint(role.require)):
        return False
    return story.is_name(best) if role.named else bool(classes)


def _filler(story: Story, holder: Holder) -> Filler:
    """It is shown by its name if it has one, and never by a pronoun."""
    frame, noun, best = holder
    shown = story.extent(best if story.is_name(best) or not noun["classes"] else noun)
    mentions = tuple(map(story.extent, story.entities[best["entity"]]))
    match = story.span(frame["trigger"]["start"], frame["trigger"]["end"])
    return Filler(*shown, 1.0, frame["node"], match, 0, 0, (), mentions)
