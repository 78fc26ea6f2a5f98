"""What training found, in figures and in words."""

from dataclasses import dataclass

from kenmore.extraction.report import Report
from kenmore.triage.outlook import Outlook


@dataclass(frozen=True)
class Summary:
    """Of a filter."""

    method: str
    documents: int
    class_sizes: list[int]  # Of the classes that are learned: of two, only the positive one.
    precision: float  # As asked for.
    average_precision: float  # Out of fold, and averaged over the classes.
    outlook: Outlook  # Out of fold, counting near-duplicates once.
    notes: list[str]

    def __str__(self) -> str:
        heading = (
            f"Expected on new documents, by cross-validation (asked for {self.precision:.1%}):"
        )
        ranking = f"  {'Average precision:':<23}{self.average_precision:.3f}"
        return "\n".join([*self.notes, heading, str(self.outlook), ranking])


@dataclass(frozen=True)
class Account:
    """Of a whole model: how its data was read, and each part that it has."""

    notes: list[str]
    filter: Summary | None
    extractor: Report | None

    @property
    def documents(self) -> int:
        return max(part.documents for part in (self.filter, self.extractor) if part)

    def __str__(self) -> str:
        return "\n".join(map(str, filter(None, [*self.notes, self.filter, self.extractor])))
