"""An event in its story: all that its template is filled from."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kenmore.circus.domains.template import Template
from kenmore.circus.rows import Row
from kenmore.extraction.results import Event, Filler
from kenmore.templates.frames import roles_of_event, share_frames
from kenmore.templates.story import Story
from kenmore.templates.things import Thing


class Incident(NamedTuple):
    story: Story
    event: Event
    sentences: list[int]  # The main one first.
    frames: list[Row]
    things: dict[str, list[Thing]]


def incidents_of(story: Story, events: Sequence[Event], template: Template) -> Iterator[Incident]:
    """Frames supply any role that an event leaves empty, with things that no event has."""

    def entity(filler: Filler) -> int | None:
        noun = story.noun_of(filler.start, filler.end)
        return noun["entity"] if noun else None

    homes = [story.sentences_of(event.evidence) for event in events]
    taken = {entity(f) for event in events for fillers in event.roles.values() for f in fillers}
    shares = share_frames(story, template, homes)
    for event, sentences, frames in zip(events, homes, shares, strict=True):
        own = [f for f in frames if f["concept"] in template.events and f["sentence"] in sentences]
        spare, things = roles_of_event(story, template, own, frames), {}
        for role in template.roles:
            unused = (filler for filler in spare.get(role, []) if entity(filler) not in taken)
            things[role] = [Thing(story, filler) for filler in event.roles.get(role) or unused]
        yield Incident(story, event, sentences, frames, things)
