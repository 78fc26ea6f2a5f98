"""An event in its story: all that its template is filled from."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from kenmore.circus.domains.template import Template
from kenmore.circus.rows import Row
from kenmore.extraction.results import Event
from kenmore.templates.frames import roles_of_event, share_frames
from kenmore.templates.story import Story
from kenmore.templates.things import Thing


class Incident(NamedTuple):
    story: Story
    event: Event
    sentences: list[int]  # The main one first.
    frames: list[Row]
    things: dict[str, list[Thing]]


def incidents_of(
    story: Story, events: Sequence[Event], template: Template, given: Collection[str]
) -> Iterator[Incident]:
    """The events settle the roles that are `given`, and frames supply any others."""
    homes = [story.sentences_of(event.evidence) for event in events]
    for event, sentences, frames in zip(events, homes, share_frames(story, homes), strict=True):
        roles = event.roles
        if lacking := template.roles.keys() - given:
            own = [frame for frame in frames if frame["concept"] in template.events]
            found = roles_of_event(story, template, own, frames)
            roles = roles | {role: found[role] for role in lacking & found.keys()}
        things = {
            role: [
                Thing(story, story.span(f.start, f.end), f.mentions) for f in roles.get(role, [])
            ]
            for role in template.roles
        }
        yield Incident(story, event, sentences, frames, things)
