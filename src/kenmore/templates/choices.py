"""Set fills, by the signs that the domain lists for each choice."""

from collections.abc import Iterable, Iterator

from kenmore.circus.domains.template import TemplateSlot
from kenmore.circus.rows import Row
from kenmore.templates.incident import Incident
from kenmore.templates.things import Thing

Sign = tuple[str, str]


def choose(slot: TemplateSlot, incident: Incident, thing: Thing | None) -> str:
    """The first choice that has a sign, for a thing or else for the event as a whole."""
    for signs in map(set, _signs(incident, thing, whole=not slot.roles)):
        for value, listed in slot.choices.items():
            if not listed.isdisjoint(signs):
                return value
    return slot.default if thing or not slot.roles else ""


def _signs(incident: Incident, thing: Thing | None, whole: bool) -> Iterator[Iterable[Sign]]:
    """Its own signs first, then those of each sentence that tells of it, then the event's type."""
    story, sentences = incident.story, incident.sentences
    if thing:
        yield [*_of_thing(thing), *_of_frames(thing.frames)]
        sentences = story.sentences_of(thing.spans)
    elif whole:
        things = [thing for role in incident.things.values() for thing in role]
        frames = [frame for frame in incident.frames if frame["sentence"] in sentences[:1]]
        concepts = [("concepts", frame["concept"]) for frame in frames]
        own = [sign for thing in things for sign in _of_thing(thing)]
        yield [("status", incident.event.status), *concepts, *own]
    else:  # "He was killed" is no effect on nobody, but "he was shot" does imply a gun.
        sentences = sentences[:1]
    for number in sentences:
        start, end, _ = story.sentence(number)
        yield (("nearby", word.lemma) for word in story.words(start, end))
    if thing or whole:
        yield [("types", incident.event.type.lower())]


def _of_thing(thing: Thing) -> Iterator[Sign]:
    yield from (("classes", name) for noun in thing.nouns for name in noun["classes"])
    yield from (("words", word.lemma) for word in thing.wording)


def _of_frames(frames: list[Row]) -> Iterator[Sign]:
    for frame in frames:
        yield "status", frame["status"]
        if frame["status"] != "negated":
            yield "concepts", frame["concept"]
