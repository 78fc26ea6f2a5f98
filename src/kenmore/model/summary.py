"""What training found, in figures and in words."""

from collections.abc import Iterator
from dataclasses import dataclass

from kenmore.extraction.report import Report
from kenmore.triage.outlook import Outlook


@dataclass(frozen=True)
class Proof:
    """What an audit showed about the documents that score `threshold` or more."""

    threshold: float
    bound: float  # Their precision is at least this, with 95% confidence.
    accepted: int  # How many of them the audit drew from.
    checked: int
    right: int

    def __str__(self) -> str:
        return (
            f"An audit proved a precision of at least {rounded_down(self.bound)}, with 95% "
            f"confidence, for the {self.accepted:,} documents that scored {self.threshold:.3f} or "
            f"more: {self.right:,} of {self.checked:,} random checks were right. New documents are "
            "accepted from that score too, but the proof is of those documents alone."
        )


@dataclass(frozen=True)
class Summary:
    """Of a filter."""

    method: str
    documents: int
    class_sizes: list[int]  # Of the classes that are learned: of two, only the positive one.
    precision: float  # As asked for.
    average_precision: float | None  # Out of fold, and averaged over the classes.
    outlook: Outlook  # Out of fold, counting near-duplicates once.
    notes: list[str]
    shortfall: str | None = None  # Why the labels let nothing be accepted.
    proof: Proof | None = None

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        yield from self.notes
        if self.proof:  # It replaces the band that the other figures are about.
            yield str(self.proof)
            return
        if self.shortfall:
            yield self.shortfall
        if self.average_precision is not None:
            asked = f"asked for {self.precision:.1%}"
            yield f"Expected on new documents, by cross-validation ({asked}):"
            yield str(self.outlook)
            yield f"  {'Average precision:':<23}{self.average_precision:.3f}"


@dataclass(frozen=True)
class Account:
    """Of a whole model: how its data was read, and each part that it has."""

    notes: list[str]
    filter: Summary | None
    extractor: Report | None

    @property
    def documents(self) -> int:
        """How many the model learned from."""
        return max(part.documents for part in (self.filter, self.extractor) if part)

    def __str__(self) -> str:
        return "\n".join(map(str, filter(None, [*self.notes, self.filter, self.extractor])))


def rounded_down(bound: float) -> str:
    """A lower bound as a percentage that claims no more than it does."""
    return f"{int(1000 * bound + 1e-9) / 1000:.1%}"
