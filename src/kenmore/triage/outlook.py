"""What the bands did on labelled documents that the model had not seen."""

from dataclasses import dataclass
from typing import Any

from kenmore.kernel.compiler import Array
from kenmore.triage.curves import Share
from kenmore.triage.policy import ACCEPT, REJECT, REVIEW, Verdicts, is_right


@dataclass(frozen=True)
class Outlook:
    precision: Share  # Of accepted documents, those that are right.
    recall: Share  # Of documents that have a class, those that are rightly accepted.
    reviewed: Share  # Of all documents, those left for review.
    lost: Share  # Of documents that have a class, those that are rejected.

    @classmethod
    def of(cls, verdicts: Verdicts, targets: Array, counted: Array | slice) -> "Outlook":
        decisions, wanted = verdicts.decisions[counted], targets[counted].any(axis=1)
        right, accepted = is_right(verdicts, targets)[counted], decisions == ACCEPT
        return cls(
            Share.of(right[accepted]),
            Share.of((right & accepted)[wanted]),
            Share.of(decisions == REVIEW),
            Share.of(decisions[wanted] == REJECT),
        )

    def lines(self) -> list[tuple[str, Share]]:
        return [
            ("Precision of accepted", self.precision),
            ("Recall of accepted", self.recall),
            ("Left for review", self.reviewed),
            ("Wrongly rejected", self.lost),
        ]

    def __str__(self) -> str:
        return "\n".join(f"  {name + ':':<23}{share}" for name, share in self.lines())

    def to_json(self) -> dict[str, Any]:
        return {name: share.to_json() for name, share in vars(self).items()}
