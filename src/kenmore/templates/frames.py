"""Events and their fillers from a domain's frames alone."""

import re
from collections.abc import Iterator, Sequence

from kenmore.circus.domains.template import Role, Template
from kenmore.circus.rows import Row
from kenmore.extraction.results import Event, Filler, Roles, Span
from kenmore.templates.story import Story

# The analyzer can take the nouns of a list for verbs: "brokerage, *dealing and underwriting* ...".
_LISTED = re.compile(r"(?:(?:,| and)? \w+ing)+ ", re.IGNORECASE)


def events_in(story: Story, template: Template) -> list[Event]:
    """A frame starts an event, unless an earlier one of its type could be the same."""
    groups: list[tuple[str, list[Row]]] = []
    for frame in story.frames:
        if type := template.events.get(frame["concept"]):
            alike = (frames for kind, frames in reversed(groups) if kind == type)
            if same := next((g for g in alike if _agree(story, template, g, frame)), None):
                same.append(frame)
            else:
                groups.append((type, [frame]))
    homes = [[frame["sentence"] for frame in frames] for _, frames in groups]
    events = []
    for (type, own), around in zip(groups, share_frames(story, homes), strict=True):
        others = [frame for frame in around if frame["concept"] not in template.events]
        frames = own + supporting(story, template, own, others)
        if roles := roles_in(story, template, frames):
            used = [f.match for fillers in roles.values() for f in fillers]
            sentences = dict.fromkeys([own[0]["sentence"], *sorted(story.sentences_of(used))])
            evidence = list(map(story.sentence, sentences))
            events.append(Event(type, own[0]["status"], 1.0, roles, evidence, {}))
    return events


def share_frames(story: Story, homes: Sequence[Sequence[int]]) -> list[list[Row]]:
    """Each event has the frames of its sentences, and those that follow before another's."""
    taken = sorted({sentence for own in homes for sentence in own})
    latest = [max((n for n in taken if n <= f["sentence"]), default=None) for f in story.frames]
    return [[f for f, n in zip(story.frames, latest, strict=True) if n in own] for own in homes]


def supporting(story: Story, template: Template, own: list[Row], others: list[Row]) -> list[Row]:
    """Leave out the frames that tell of some other subject than the event's: "Acme sells cars"."""
    if not template.subject:
        return others
    subjects = _entities(story, roles_in(story, template, own + others).get(template.subject, []))
    slot, sentences = template.roles[template.subject].slot, {frame["sentence"] for frame in own}

    def belongs(frame: Row) -> bool:
        if frame["sentence"] in sentences and frame["antecedent"] is None:
            return True  # "Acme formed a venture to sell cars".
        fillers = [story.best(noun) for noun in frame["slots"].get(slot, [])]
        named = {noun["entity"] for noun in fillers if story.is_name(noun)}
        return not named or bool(named & subjects)

    return list(filter(belongs, others))


def roles_in(story: Story, template: Template, frames: Sequence[Row]) -> Roles:
    """Each thing takes the first role that it is fit for."""
    roles: Roles = {}
    taken: set[int] = set()
    for name, role in template.roles.items():
        for frame, noun in _candidates(story, role, frames):
            if noun["entity"] not in taken:
                taken.add(noun["entity"])
                _add(story, roles.setdefault(name, []), _filler(story, frame, noun, role))
    return roles


def _candidates(story: Story, role: Role, frames: Sequence[Row]) -> Iterator[tuple[Row, Row]]:
    for frame in frames:
        if role.nodes and frame["node"] not in role.nodes:
            continue
        for filler in frame["slots"].get(role.slot, []):
            best = story.best(filler)
            classes = {name for noun in story.entities[best["entity"]] for name in noun["classes"]}
            fits = classes.isdisjoint(role.exclude) and (
                not role.require or not classes.isdisjoint(role.require)
            )
            if fits and (story.is_name(best) if role.named else best["classes"]):
                yield frame, filler | {"entity": best["entity"]}


def _filler(story: Story, frame: Row, noun: Row, role: Role) -> Filler:
    best = story.best(noun)
    shown = best if story.is_name(best) or not noun["classes"] else noun
    mentions = tuple(story.extent(other) for other in story.entities[noun["entity"]])
    match = story.span(frame["trigger"]["start"], frame["trigger"]["end"])
    return Filler(*story.extent(shown), 1.0, frame["node"], match, 0, 0, (), mentions)


def _add(story: Story, fillers: list[Filler], filler: Filler) -> None:
    if fillers and _LISTED.fullmatch(story.text, fillers[-1].end, filler.start):
        whole: Span = story.span(fillers[-1].start, filler.end)
        fillers[-1] = fillers[-1]._replace(end=whole.end, text=whole.text)
    else:
        fillers.append(filler)


def _entities(story: Story, fillers: Sequence[Filler]) -> set[int]:
    """Those of the fillers that have names."""
    nouns = filter(None, (story.noun_of(filler.start, filler.end) for filler in fillers))
    return {noun["entity"] for noun in nouns if story.is_name(noun)}


def _agree(story: Story, template: Template, frames: list[Row], frame: Row) -> bool:
    """Two accounts are of different events if they give a role wholly different names."""
    if frame["trigger"] == frames[-1]["trigger"]:
        return True
    earlier, later = roles_in(story, template, frames), roles_in(story, template, [frame])
    pairs = ((_entities(story, earlier.get(r, [])), _entities(story, later[r])) for r in later)
    return not any(one and other and one.isdisjoint(other) for one, other in pairs)
