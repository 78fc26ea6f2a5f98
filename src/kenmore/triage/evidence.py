"""What a method says about a batch of documents, and why."""

from typing import Any, NamedTuple, Protocol

from kenmore.autoslog.records import Precedent
from kenmore.kernel.compiler import Array


class Reason(NamedTuple):
    """A word or pattern with its record: `relevant` of `total` had the class in question."""

    pattern: str
    relevant: int
    total: int
    precedents: tuple[Precedent, ...]


class Evidence(NamedTuple):
    """A sentence, all that it adds to the logit, and the word or pattern that leads it.

    `match` is the span of that word or pattern. Offsets index the document's text.
    """

    start: int
    end: int
    text: str
    weight: float
    match: tuple[int, int]
    pattern: str
    relevant: int
    total: int
    precedents: tuple[Precedent, ...]

    def to_json(self) -> dict[str, Any]:
        """As an item of a prediction's `evidence`."""
        return {
            "start": self.start,
            "end": self.end,
            "text": self.text,
            "weight": self.weight,
            "pattern": self.pattern,
            "match": {"start": self.match[0], "end": self.match[1]},
            "record": {"relevant": self.relevant, "total": self.total},
            "precedents": [{"id": i, "label": label, "text": t} for i, label, t in self.precedents],
        }


class Findings(Protocol):
    """Raw scores have a column for each class that is learned: of two, only the positive one."""

    @property
    def scores(self) -> Array: ...

    @property
    def unreadable(self) -> Array: ...

    def evidence(
        self, documents: Array, columns: Array, favoured: Array, slope: float, most: int
    ) -> list[list[Evidence]]:
        """For each document and column, led by evidence for the class if `favoured`, or against."""
