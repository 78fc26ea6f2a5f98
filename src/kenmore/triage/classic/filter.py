"""A classic method as a filter: a text is as relevant as its strongest case."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import numpy as np

from kenmore.autoslog.patterns import find_matches, pattern_spans
from kenmore.autoslog.records import PRECEDENTS_KEPT, Excerpts, Records
from kenmore.circus.analysis import Analysis, analyze
from kenmore.circus.links import Slot
from kenmore.english.batch import Batch, read_batch
from kenmore.english.lexicon import lexicon, names
from kenmore.kernel.compiler import Array
from kenmore.triage.classic.cases import Case, CaseBase, Node, Probe
from kenmore.triage.classic.rules import RULES, Thresholds, strength
from kenmore.triage.cues import signature_keys
from kenmore.triage.evidence import Evidence, Reason

# A concept node with one filler. Offsets are those of the batch in which it was found.
INSTANCE = np.dtype(
    [
        ("signature", np.uint64),
        ("feature", np.uint64),  # The key of the filler's class.
        ("sentence", np.int32),
        ("start", np.int32),
        ("end", np.int32),
        ("slot", np.uint8),
    ]
)


def find_instances(batch: Batch, analysis: Analysis, matches: Array) -> Array:
    """With no domain, a concept node is a pattern and its slot is a syntactic position."""
    instances = np.empty(len(matches), INSTANCE)
    instances["signature"] = signature_keys(matches)
    meanings = lexicon().general[analysis.phrases["meaning"][matches["filler"]]]
    instances["feature"] = lexicon().class_keys[meanings]
    instances["sentence"] = matches["sentence"]
    instances["slot"] = np.where(matches["slot"] == Slot.PREDICATE, Slot.OBJECT, matches["slot"])
    instances["start"], instances["end"] = pattern_spans(matches, batch, analysis.phrases)
    return instances


def make_cases(instances: Array) -> tuple[Array, list[Case]]:
    """One case for each sentence that has any concept node, and those sentences."""
    rows = instances[["sentence", "signature", "slot", "feature"]].tolist()
    cases = [
        Case(Node(signature, ((slot, feature),)) for _, signature, slot, feature in group)
        for _, group in groupby(rows, key=lambda row: row[0])
    ]
    return np.unique(instances["sentence"]), cases


@dataclass(frozen=True)
class ClassicFilter:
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
        slots = {slot.value: slot.name.lower() for slot in Slot}
        classes = dict(zip(lexicon().class_keys.tolist(), names("classes"), strict=True))
        patterns = dict(zip(self.records.keys.tolist(), self.records.wordings, strict=True))
        return {**slots, **classes, **patterns}

    def read(self, texts: Sequence[str]) -> "ClassicFindings":
        batch = read_batch(texts)
        analysis = analyze(batch)
        instances = find_instances(batch, analysis, find_matches(analysis))
        instances = instances[np.isin(instances["signature"], self.instances["signature"])]
        scores, leads = np.zeros((len(texts), self.targets.shape[1])), {}
        for sentence, case in zip(*make_cases(instances), strict=True):
            document = batch.sentences["document"][sentence]
            for column, base in enumerate(self._bases[1]):
                for ground in RULES[self.rule](case, base, self.limits.count):
                    if (score := strength(ground, self.limits)) > scores[document, column]:
                        scores[document, column] = score
                        leads[document, column] = sentence, ground.probe
        return ClassicFindings(scores, self, texts, batch, instances, leads)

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
        start, end, *match = (np.array([*offsets, node["start"], node["end"]]) - origin).tolist()
        weight, text = slope * float(self.scores[document, column]), self.texts[document][start:end]
        return Evidence(start, end, text, weight, tuple(match), *self.method.reason(probe, column))
