"""Check an event against the domain's frames, which may show it to be several, or mistyped."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kenmore.circus.domains.template import Template
from kenmore.extraction.results import Event, Filler, Roles
from kenmore.templates.story import Story


class _Part(NamedTuple):
    sentences: list[int]
    fillers: list[Filler]


def revise(story: Story, template: Template, events: Sequence[Event]) -> Iterator[Event]:
    started: dict[int, list[str]] = defaultdict(list)  # The types that each sentence starts.
    for frame in story.frames:
        if type := template.events.get(frame["concept"]):
            started[frame["sentence"]].append(type)
    for whole in events:
        for event in _split(story, template, whole, started):
            types = [type for n in story.sentences_of(event.evidence) for type in started[n]]
            belied = types and event.type not in types and event.type in template.events.values()
            yield event._replace(type=types[0]) if belied else event


def _split(
    story: Story, template: Template, event: Event, started: dict[int, list[str]]
) -> list[Event]:
    """Fillers of the distinct roles stay together, unless some have a sentence that starts one."""
    parts: list[_Part] = []
    for group in _groups(story, [f for r in template.distinct for f in event.roles.get(r, [])]):
        home = story.sentence_at(group.fillers[0].match.start)
        if not parts or started[home]:
            parts.append(_Part([], []))
        parts[-1].sentences.append(home)
        parts[-1].fillers.extend(group.fillers)
    if len(parts) < 2:
        return [event]
    return [
        event._replace(
            score=max(filler.score for filler in part.fillers),
            roles=_roles_of(story, template, event, part),
            evidence=list(map(story.sentence, dict.fromkeys(part.sentences))),
            review=event.review if part is parts[0] else {},
        )
        for part in parts
    ]


def _groups(story: Story, fillers: list[Filler]) -> list[_Part]:
    """Fillers that share a sentence, directly or through others, in the order of the text."""
    groups: list[_Part] = []
    for filler in fillers:
        own = set(story.sentences_of([filler.match, *filler.mentions]))
        near = [group for group in groups if not own.isdisjoint(group.sentences)]
        sentences = sorted(own.union(*(group.sentences for group in near)))
        joined = _Part(sentences, [*(other for group in near for other in group.fillers), filler])
        groups = [*(group for group in groups if own.isdisjoint(group.sentences)), joined]
    return sorted(groups, key=lambda group: group.sentences[0])


def _roles_of(story: Story, template: Template, event: Event, part: _Part) -> Roles:
    """In any other role, a part has the fillers that its sentences mention, or else all."""
    roles, sentences = {}, set(part.sentences)
    for role, fillers in event.roles.items():
        if role in template.distinct:
            roles[role] = [filler for filler in fillers if filler in part.fillers]
        else:
            here = [f for f in fillers if not sentences.isdisjoint(story.sentences_of(f.mentions))]
            roles[role] = here or fillers
    return {role: fillers for role, fillers in roles.items() if fillers}
