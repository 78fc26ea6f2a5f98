"""What training an extractor found, in figures and in words."""

from collections.abc import Iterator
from dataclasses import dataclass

from kenmore.extraction.key import Unaligned
from kenmore.extraction.scoring import Counts
from kenmore.triage.support import lower_offer


@dataclass(frozen=True)
class Report:
    documents: int
    eventless: int
    events: int
    answers: int
    unaligned: list[Unaligned]
    fillers: Counts  # Both from the scorers' held-out results, on which the judge was fitted.
    templates: Counts
    precision: float | None  # As asked for.
    supported: float  # The highest precision of fillers that the answers can vouch for.
    picked: int  # Documents that teach, but count in no figure.

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        yield (
            f"Learned to extract from {self.documents:,} documents, with {self.events:,} events "
            f"and {self.answers:,} answers."
        )
        if self.unaligned:
            yield f"Answers that were not found in their text: {len(self.unaligned):,}."
        if not self.eventless:
            yield (
                "Every training document has an event, so unrelated documents may yield fillers. "
                "Add some that are labelled irrelevant."
            )
        if self.precision and self.supported < self.precision:
            yield (
                f"These answers cannot support a precision of {self.precision:.1%}, so every "
                f"filler will be left for review.{lower_offer(self.supported)}"
            )
        if self.picked:
            yield f"Picked documents, whose answers teach but count in no figure: {self.picked:,}."
        if self.picked == self.documents:
            return
        asked = f" (asked for {self.precision:.1%})" if self.precision else ""
        yield f"Extraction expected on new documents, by cross-validation{asked}:"
        for name, counts in (("Fillers:", self.fillers), ("Templates:", self.templates)):
            yield (
                f"  {name:<23}precision {counts.precision:.1%}, recall {counts.recall:.1%}, "
                f"F1 {counts.f1:.3f}"
            )
