"""The case representation, and the statistics of a case base (Riloff, 1993)."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

Signature = Hashable  # A trigger word with the concept node that it activates.
Filler = tuple[Hashable, Hashable]  # A slot, and the semantic feature of what fills it.
Outline = frozenset[Hashable]


class Node(NamedTuple):
    """One instantiated concept node."""

    signature: Signature
    fillers: tuple[Filler, ...] = ()


class Probe(NamedTuple):
    """Retrieves the cases that share all of its parts. With all three, it is a relevancy index."""

    signature: Signature | None = None
    filler: Filler | None = None
    outline: Outline | None = None


class Case:
    """The concept nodes of one sentence, merged."""

    def __init__(self, nodes: Iterable[Node]) -> None:
        self.nodes = tuple(nodes)
        self.signatures = tuple(dict.fromkeys(node.signature for node in self.nodes))
        self.fillers = tuple(dict.fromkeys(f for node in self.nodes for f in node.fillers))
        self.outline = frozenset(slot for slot, _ in self.fillers)

    def indices(self) -> list[Probe]:
        return [Probe(s, f, self.outline) for s in self.signatures for f in self.fillers]

    def outlined_fillers(self) -> list[Probe]:
        return [Probe(None, filler, self.outline) for filler in self.fillers]

    def probes(self) -> Iterator[Probe]:
        """Every probe that retrieves this case."""
        yield from map(Probe, self.signatures)
        yield from (Probe(None, filler) for filler in self.fillers)
        yield from self.outlined_fillers()
        yield from self.indices()


class Record(NamedTuple):
    relevant: int
    total: int

    def support(self, count: int) -> float:
        """The relevancy ratio, or 0 if fewer than `count` cases vouch for it."""
        return self.relevant / self.total if self.total >= count else 0.0

    def clearance(self, count: int) -> float:
        """The relevancy ratio, or 1 if too few cases are known for it to be called bad."""
        return self.relevant / self.total if self.total >= count else 1.0


class CaseBase:
    """Cases, each marked by whether its text was relevant."""

    def __init__(self, cases: Sequence[Case], relevant: Sequence[bool]) -> None:
        self._totals: Counter[Probe] = Counter()
        self._relevant: dict[Probe, list[int]] = {}
        for number, (case, is_relevant) in enumerate(zip(cases, relevant, strict=True)):
            probes = list(case.probes())
            self._totals.update(probes)
            for probe in probes if is_relevant else ():
                self._relevant.setdefault(probe, []).append(number)

    def relevant_cases(self, probe: Probe) -> Sequence[int]:
        return self._relevant.get(probe, ())

    def record(self, probe: Probe) -> Record:
        return Record(len(self.relevant_cases(probe)), self._totals[probe])
