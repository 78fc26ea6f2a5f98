"""Fill a domain's template for each event."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from kenmore.circus.domains.domain import Domain
from kenmore.circus.domains.template import Kind, Template, TemplateSlot
from kenmore.circus.views import Phrase
from kenmore.corpus.document import Document, Fill
from kenmore.extraction.results import Event
from kenmore.templates.choices import choose
from kenmore.templates.dates import date_of
from kenmore.templates.incident import Incident, incidents_of
from kenmore.templates.places import Gazetteer, Path, place_of, spelled, written
from kenmore.templates.story import Story
from kenmore.templates.things import Thing


@dataclass(frozen=True)
class Clerk:
    """Fills the template of a domain that has one."""

    domain: Domain
    gazetteer: Gazetteer

    @classmethod
    def learn(cls, domain: Domain, documents: Sequence[Document]) -> Self:
        """Learn the places in any answer keys."""
        answers = [answer for document in documents for answer in document.answers or ()]
        places = [
            fill.values[0]
            for slot in domain.template.slots_of(Kind.PLACE)
            for answer in answers
            for fill in (answer.template or {}).get(slot.name) or ()
        ]
        return cls(domain, Gazetteer.learn(places))

    @property
    def slots(self) -> list[str]:
        return [slot.name for slot in self.domain.template.slots]

    def fill(self, story: Story, events: Sequence[Event]) -> list[Event]:
        """The events, each with its template."""
        template, filled = self.domain.template, []
        seen = self.gazetteer.sightings(story) if events else []
        for incident in incidents_of(story, events, template):
            form = _Form(template, incident, self.gazetteer.locate(story, seen, incident.sentences))
            slots = {slot.name: form.fills(slot) for slot in template.slots}
            filled.append(incident.event._replace(template=slots))
        return filled


@dataclass(frozen=True)
class _Form:
    """The template of one event."""

    template: Template
    incident: Incident
    place: Path

    def fills(self, slot: TemplateSlot) -> list[Fill] | None:
        if self.incident.event.type.lower() in slot.excepted:
            return None
        things = [thing for role in slot.roles for thing in self.incident.things[role]]
        if things and slot.kind != Kind.PLACE:
            fills = [fill for thing in things for fill in self._of_thing(slot, thing)]
        else:
            unnamed = slot.roles and slot.kind == Kind.CHOICE
            fills = [Fill((self._of_event(slot, things),), ("",) if unnamed else ())]
        return list(dict.fromkeys(fill for fill in fills if fill.values[0]))

    def _of_event(self, slot: TemplateSlot, things: list[Thing]) -> str:
        story, event, sentences, *_ = self.incident
        match slot.kind:
            case Kind.TYPE:
                return event.type.upper()
            case Kind.DATE:
                return date_of(story, sentences, slot.format).upper()
            case Kind.PLACE:
                path = next(filter(None, map(place_of, things)), ()) if slot.roles else self.place
                return written(path, slot.format)
            case Kind.CHOICE:
                return choose(slot, self.incident, None)
        return ""

    def _of_thing(self, slot: TemplateSlot, thing: Thing) -> list[Fill]:
        by_name = any(other.roles == slot.roles for other in self.template.slots_of(Kind.NAME))
        referent = (thing.name if by_name and thing.name else thing.text,)
        match slot.kind:
            case Kind.TEXT:
                return [Fill((thing.text,), quoted=True)]
            case Kind.NAME:
                return [Fill((thing.name,), quoted=True)]
            case Kind.DESCRIPTION:
                return [Fill((thing.description,), (thing.name,) if thing.name else (), True)]
            case Kind.ALIASES:
                return [Fill((alias,), referent, True) for alias in thing.aliases]
            case Kind.CHOICE:
                return [Fill((choose(slot, self.incident, thing),), referent)]
            case Kind.COUNT:
                return [Fill((thing.count,), referent)]
            case Kind.FOREIGN if thing.nation and spelled(thing.nation.name) not in self.place:
                return [Fill((spelled(thing.nation.name),), referent)]
            case Kind.AMOUNT:
                return [self._amount(thing, slot.of)]
        return []

    def _amount(self, thing: Thing, slot: str) -> Fill:
        """Its value, or else its words, said of what fills another slot of its frame."""
        story = thing.story
        value = Phrase(0, 0, 0, "", "", value=thing.noun and thing.noun.get("value")).canonical
        fill = Fill((value or thing.text,), quoted=not value)
        for holder in (story.best(n) for f in thing.frames for n in f["slots"].get(slot, [])):
            things = (other for role in self.incident.things.values() for other in role)
            listed = (other.text for other in things if holder in other.nouns)
            return fill._replace(referents=(next(listed, " ".join(holder["text"].split())),))
        return fill
