"""A classic method as a filter: a text is as relevant as its strongest case."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from kenmore.autoslog.matches import Matched, match, match_slots
from kenmore.autoslog.records import PRECEDENTS_KEPT, Excerpts, Records
from kenmore.circus.domains.domain import Domain
from kenmore.english.batch import Batch, read_batch
from kenmore.english.content import unreadable
from kenmore.kernel.compiler import NONE, Array
from kenmore.triage.classic.cases import Case, CaseBase, Node, Probe
from kenmore.triage.classic.rules import Thresholds, strongest
from kenmore.triage.cues import signature_keys
from kenmore.triage.evidence import Evidence, Reason

# A concept node with one filler, or with a slot of NONE. Offsets are those of its own batch.
INSTANCE = np.dtype(
    [
        ("sentence", np.int32),
        ("instance", np.int32),
        ("signature", np.uint64),
        ("slot", np.int32),
        ("feature", np.uint64),
        ("start", np.int32),
        ("end", np.int32),
    ]
)


def find_instances(matched: Matched) -> Array:
    instances = np.empty(len(matched.matches), INSTANCE)
    copied = ["sentence", "instance", "slot", "feature"]
    instances[copied] = matched.matches[copied]
    instances["signature"] = signature_keys(matched.matches)
    instances["start"], instances["end"] = matched.spans(matched.matches)
    return instances


def make_cases(instances: Array) -> tuple[Array, list[Case]]:
    """The sentences that have any concept node, and a case for each."""
    rows = instances[["sentence", "instance", "signature", "slot", "feature"]].tolist()
    cases = [
        Case(
            Node(signature, tuple(row[3:] for row in fillers if row[3] != NONE))
            for (_, signature), fillers in groupby(nodes, itemgetter(1, 2))
        )
        for _, nodes in groupby(rows, itemgetter(0))
    ]
    return np.unique(instances["sentence"]), cases


@dataclass(frozen=True)
class ClassicFilter:
    domain: Domain
    records: Records
    excerpts: Excerpts
    rule: str
    limits: Thresholds
    instances: Array  # The case base.
    targets: Array

    @property
    def biases(self) -> Array:
        return np.zeros(self.targets.shape[1])

    @cached_property
    def _bases(self) -> tuple[Array, list[CaseBase]]:
        sentences, cases = make_cases(self.instances)
        relevant = self.targets[self.excerpts.documents[sentences]]
        return sentences, [CaseBase(cases, column.tolist()) for column in relevant.T]

    @cached_property
    def _wordings(self) -> dict[object, str]:
        patterns = dict(zip(self.records.keys.tolist(), self.records.wordings, strict=True))
        return {
            **dict(enumerate(match_slots(self.domain))),
            **self.domain.classes_by_key,
            **patterns,
        }

    def read(self, texts: Sequence[str]) -> "ClassicFindings":
        batch = read_batch(texts)
        instances = find_instances(match(batch, self.domain))
        instances = instances[np.isin(instances["signature"], self.instances["signature"])]
        scores, leads = np.zeros((len(texts), self.targets.shape[1])), {}
        for sentence, case in zip(*make_cases(instances), strict=True):
            document = batch.sentences["document"][sentence]
            for column, base in enumerate(self._bases[1]):
                score, probe = strongest(case, base, self.rule, self.limits)
                if score > scores[document, column]:
                    scores[document, column], leads[document, column] = score, (sentence, probe)
        return ClassicFindings(scores, unreadable(batch), self, texts, batch, instances, leads)

    def reason(self, probe: Probe, column: int) -> Reason:
        """The record counts cases, as the paper does, and not texts."""
        sentences, bases = self._bases
        wording = self._wordings[probe.signature]
        if probe.filler and probe.outline:
            slot, feature = (self._wordings[part] for part in probe.filler)
            outline = " + ".join(sorted(self._wordings[slot] for slot in probe.outline))
            wording += f", with {slot} {feature or 'unclassed'}, in a case of {outline}"
        retrieved = bases[column].relevant_cases(probe)[:PRECEDENTS_KEPT]
        precedents = tuple(self.excerpts.precedent(sentences[case]) for case in retrieved)
        return Reason(wording, *bases[column].record(probe), precedents)


class ClassicFindings(NamedTuple):
    scores: Array
    unreadable: Array
    method: ClassicFilter
    texts: Sequence[str]
    batch: Batch
    instances: Array
    leads: dict[tuple[int, int], tuple[int, Probe]]

    def evidence(
        self, documents: Array, columns: Array, favoured: Array, slope: float, most: int
    ) -> list[list[Evidence]]:
        return [
            [self._deciding_case(*question, slope)] if most and question in self.leads else []
            for question in zip(documents.tolist(), columns.tolist(), strict=True)
        ]

    def _deciding_case(self, document: int, column: int, slope: float) -> Evidence:
        sentence, probe = self.leads[document, column]
        origin, (_, first, stop) = self.batch.origins[document], self.batch.sentences[sentence]
        own = self.instances[
            slice(*self.instances["sentence"].searchsorted([sentence, sentence + 1]))
        ]
        node = own[own["signature"] == probe.signature][0]
        offsets = self.batch.tokens["start"][first], self.batch.tokens["end"][stop - 1]
        start, end, *span = (np.array([*offsets, node["start"], node["end"]]) - origin).tolist()
        weight, text = slope * float(self.scores[document, column]), self.texts[document][start:end]
        return Evidence(start, end, text, weight, tuple(span), *self.method.reason(probe, column))
