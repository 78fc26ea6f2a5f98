"""What an extractor returns. Offsets index the document's text."""

from typing import Any, NamedTuple

from kenmore.autoslog.records import Precedent
from kenmore.corpus.document import Slots


class Span(NamedTuple):
    """The document's text[start:end]."""

    start: int
    end: int
    text: str


class Filler(NamedTuple):
    """A thing in a role, by its most informative mention. `score` is the chance that it is right.

    `pattern` is the one that speaks most for it, at `match`, which may be at another of its
    `mentions`. In training that pattern found this role `right` times of `total`, and the
    precedents are such sentences, each labelled with its answer.
    """

    start: int
    end: int
    text: str
    score: float
    pattern: str
    match: Span
    right: int
    total: int
    precedents: tuple[Precedent, ...]
    mentions: tuple[Span, ...]

    def to_json(self) -> dict[str, Any]:
        """As an item of one of an event's `roles`."""
        return {
            "start": self.start,
            "end": self.end,
            "text": self.text,
            "score": self.score,
            "pattern": self.pattern,
            "match": self.match._asdict(),
            "record": {"right": self.right, "total": self.total},
            "precedents": [{"id": i, "answer": a, "text": t} for i, a, t in self.precedents],
            "mentions": [mention._asdict() for mention in self.mentions],
        }


Roles = dict[str, list[Filler]]


class Event(NamedTuple):
    """`evidence` is the sentences that it was drawn from, the main one first.

    `review` holds likely fillers that fall short of a precision that was asked for.
    """

    type: str
    status: str  # "asserted", "negated" or "uncertain"
    score: float
    roles: Roles
    evidence: list[Span]
    review: Roles
    template: Slots | None = None

    def fillers(self) -> list[tuple[str, Filler, bool]]:
        """Each filler with its role, and whether it is left for review."""
        return [
            (role, filler, doubtful)
            for roles, doubtful in ((self.roles, False), (self.review, True))
            for role in roles
            for filler in roles[role]
        ]

    def to_json(self) -> dict[str, Any]:
        """As an item of an extraction's `events`."""
        result = {
            "type": self.type,
            "status": self.status,
            "score": self.score,
            "roles": _listed(self.roles),
            "evidence": [sentence._asdict() for sentence in self.evidence],
        }
        if self.template is not None:
            result["template"] = {
                slot: None if fills is None else [fill.to_json() for fill in fills]
                for slot, fills in self.template.items()
            }
        return result | {"review": _listed(self.review)} if self.review else result


class Extraction(NamedTuple):
    """The events that were found in one document."""

    id: str
    events: list[Event]

    def to_json(self) -> dict[str, Any]:
        """As a line of `kenmore extract`'s JSON output."""
        return {"id": self.id, "events": [event.to_json() for event in self.events]}


def _listed(roles: Roles) -> dict[str, Any]:
    return {role: [filler.to_json() for filler in fillers] for role, fillers in roles.items()}
