"""Events from a domain's frames alone."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from kenmore.circus.domains.template import Template
from kenmore.circus.rows import Row
from kenmore.extraction.results import Event, Roles
from kenmore.templates.roles import cast, fillers_of, holders, named
from kenmore.templates.story import Story


class _Account(NamedTuple):
    """The frames that start one event, and the named entities that they give each role."""

    type: str
    frames: list[Row]
    names: dict[str, set[int]]

    def admits(self, other: "_Account") -> bool:
        """Two accounts are of different events if they give a role wholly different names."""
        if self.type != other.type:
            return False
        pairs = ((self.names.get(role), names) for role, names in other.names.items())
        differ = any(one and another and one.isdisjoint(another) for one, another in pairs)
        return not differ or self.frames[-1]["trigger"] == other.frames[0]["trigger"]


def events_in(story: Story, template: Template) -> list[Event]:
    accounts, events = _accounts(story, template), []
    homes = [[frame["sentence"] for frame in account.frames] for account in accounts]
    shares = share_frames(story, template, homes)
    for (type, own, _), around in zip(accounts, shares, strict=True):
        if roles := roles_of_event(story, template, own, around):
            used = [filler.match for fillers in roles.values() for filler in fillers]
            sentences = dict.fromkeys([own[0]["sentence"], *sorted(story.sentences_of(used))])
            evidence = list(map(story.sentence, sentences))
            events.append(Event(type, own[0]["status"], 1.0, roles, evidence, {}))
    return events


def share_frames(
    story: Story, template: Template, homes: Sequence[Sequence[int]]
) -> list[list[Row]]:
    """Each event has the frames of its own sentences.

    If there is a subject to check them by, the rest go to the latest event, or else the first.
    """
    taken, by_home = sorted({sentence for own in homes for sentence in own}), defaultdict(list)
    for frame in story.frames if taken else ():
        latest = taken[max(bisect_right(taken, frame["sentence"]) - 1, 0)]
        by_home[latest if template.subject else frame["sentence"]].append(frame)
    return [[frame for home in sorted(set(own)) for frame in by_home[home]] for own in homes]


def roles_of_event(story: Story, template: Template, own: list[Row], around: list[Row]) -> Roles:
    """From the frames that start it, and the others that are not about some other subject."""
    others = [frame for frame in around if frame["concept"] not in template.events]
    roles = cast(story, template, own + others)
    if not template.subject:
        return fillers_of(story, roles)
    subjects = named(story, roles.get(template.subject, []))
    role, sentences = template.roles[template.subject], {frame["sentence"] for frame in own}

    def belongs(frame: Row) -> bool:
        if frame["sentence"] in sentences and frame["antecedent"] is None:
            return True  # "Acme formed a venture to sell cars".
        # "It" in a later sentence is too often linked to a partner to be held against a frame.
        sure = [
            holder
            for holder in holders(story, role, frame)
            if holder.noun["classes"] or story.sentence_at(holder.best["head"]) == frame["sentence"]
        ]
        names = named(story, sure)
        return not names or bool(names & subjects)

    return fillers_of(story, cast(story, template, [*own, *filter(belongs, others)]))


def _accounts(story: Story, template: Template) -> list[_Account]:
    """A frame starts an event, unless an earlier one could be the same."""
    accounts: list[_Account] = []
    for frame in story.frames:
        if type := template.events.get(frame["concept"]):
            roles = cast(story, template, [frame])
            new = _Account(type, [frame], {role: named(story, roles[role]) for role in roles})
            if same := next((old for old in reversed(accounts) if old.admits(new)), None):
                same.frames.append(frame)
                for role, names in new.names.items():
                    same.names.setdefault(role, set()).update(names)
            else:
                accounts.append(new)
    return accounts
