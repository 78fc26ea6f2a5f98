"""The three algorithms. Each finds a case's grounds for relevance; thresholds then judge them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from kenmore.errors import DataError
from kenmore.triage.classic.cases import Case, CaseBase, Probe


@dataclass(frozen=True)
class Thresholds:
    """The paper's R, M, I_sig and I_slot."""

    relevance: float
    count: int
    signature: float = 0.0
    filler: float = 0.0

    def __post_init__(self) -> None:
        ratios = self.relevance, self.signature, self.filler
        if self.count < 1 or self.relevance <= 0 or not all(0 <= ratio <= 1 for ratio in ratios):
            raise DataError(
                "A threshold is out of range. M is a count of at least 1, R is above 0 and at "
                "most 1, and I_sig and I_slot are from 0 to 1."
            )


class Ground(NamedTuple):
    """A probe's relevancy ratio, with the ratios of the signature and filler that could veto it."""

    probe: Probe
    support: float
    signature: float = 1.0
    filler: float = 1.0


Rule = Callable[[Case, CaseBase, int], Iterator[Ground]]


def relevancy_signatures(case: Case, base: CaseBase, count: int) -> Iterator[Ground]:
    """A signature that is strong by itself."""
    for probe in map(Probe, case.signatures):
        yield Ground(probe, base.record(probe).support(count))


def augmented_signatures(case: Case, base: CaseBase, count: int) -> Iterator[Ground]:
    """A strong signature, with a reliable filler inside the same concept node."""
    for node in case.nodes:
        probe = Probe(node.signature)
        fillers = [base.record(Probe(None, filler)).support(count) for filler in node.fillers]
        if fillers:
            yield Ground(probe, base.record(probe).support(count), filler=max(fillers))


def relevancy_indices(case: Case, base: CaseBase, count: int) -> Iterator[Ground]:
    """Conditions 1 to 3: a strong relevancy index, no bad signature and no bad filler."""
    if case.fillers:
        index = max(case.indices(), key=lambda probe: base.record(probe).support(count))
        yield Ground(
            index,
            base.record(index).support(count),
            min(base.record(Probe(signature)).clearance(count) for signature in case.signatures),
            min(base.record(filler).clearance(count) for filler in case.outlined_fillers()),
        )


RULES: dict[str, Rule] = {
    "signatures": relevancy_signatures,
    "augmented": augmented_signatures,
    "cases": relevancy_indices,
}

# The thresholds that each rule reads, by the paper's names.
THRESHOLDS = {"R": "relevance", "M": "count", "I_slot": "filler", "I_sig": "signature"}
READS = {"signatures": ("R", "M"), "augmented": ("R", "M", "I_slot"), "cases": tuple(THRESHOLDS)}


def strength(ground: Any, limits: Thresholds) -> Any:
    """The support of a ground, or of a column of them, or 0 where it is vetoed."""
    return (
        ground.support * (ground.signature >= limits.signature) * (ground.filler >= limits.filler)
    )


def strongest(case: Case, base: CaseBase, rule: str, limits: Thresholds) -> tuple[float, Probe]:
    """A case is relevant if this strength reaches R."""
    found = ((strength(g, limits), g.probe) for g in RULES[rule](case, base, limits.count))
    return max(found, key=lambda pair: pair[0], default=(0.0, Probe()))
