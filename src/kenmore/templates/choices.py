"""Set fills, by the signs that the domain lists for each choice."""

from collections.abc import Iterable, Iterator
from itertools import chain

from kenmore.circus.domains.template import TemplateSlot
from kenmore.circus.rows import Row
from kenmore.templates.incident import Incident
from kenmore.templates.story import Story
from kenmore.templates.things import Thing

Sign = tuple[str, str]


def choose(slot: TemplateSlot, incident: Incident, thing: Thing | None) -> str:
    """The first choice that has a sign, for a thing or else for the event as a whole."""
    if thing is None and slot.roles:  # The role is empty, but "he was shot" does imply a gun.
        main = incident.sentences[:1] if slot.implied else []
        return _first(slot, _nearby(incident.story, main))
    if thing is None:
        things = [thing for role in slot.by for thing in incident.things[role]]
        frames = [frame for frame in incident.frames if frame["sentence"] in incident.sentences[:1]]
        own = [("status", incident.event.status), *(("concepts", f["concept"]) for f in frames)]
        sentences = incident.sentences
    else:
        things, own = [thing], list(_of_frames(thing.frames))
        sentences = incident.story.sentences_of(thing.spans)
    own += chain.from_iterable(map(_of_thing, things))
    last = [("types", incident.event.type.lower())]
    return _first(slot, chain([own], _nearby(incident.story, sentences), [last])) or slot.default


def _first(slot: TemplateSlot, rounds: Iterable[list[Sign]]) -> str:
    for signs in rounds:
        for value, listed in slot.choices.items():
            if not listed.isdisjoint(signs):
                return value
    return ""


def _nearby(story: Story, sentences: list[int]) -> Iterator[list[Sign]]:
    for start, end, _ in map(story.sentence, sentences):
        yield [("nearby", word.lemma) for word in story.words(start, end)]


def _of_thing(thing: Thing) -> Iterator[Sign]:
    yield from (("classes", name) for noun in thing.nouns for name in noun["classes"])
    yield from (("words", word.lemma) for word in thing.wording)


def _of_frames(frames: list[Row]) -> Iterator[Sign]:
    for frame in frames:
        yield "status", frame["status"]
        if frame["status"] != "negated":
            yield "concepts", frame["concept"]
