"""A trained filter: a method, and the policy that turns its scores into decisions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import repeat
from operator import attrgetter

import numpy as np

from kenmore.autoslog.export import node_of
from kenmore.autoslog.keys import spelled
from kenmore.autoslog.ranking import rank
from kenmore.autoslog.wording import Recipe
from kenmore.corpus import Classes, Document
from kenmore.deep.reader import Reader
from kenmore.english.batch import batched
from kenmore.extraction.informed import InformedVote
from kenmore.kernel.compiler import Array
from kenmore.kernel.tuples import grouped, made
from kenmore.model.results import Explanation, Pattern, Prediction
from kenmore.model.summary import Proof, Summary
from kenmore.triage.classic.filter import ClassicFilter
from kenmore.triage.close import Doubt, Impression
from kenmore.triage.cues import KIND_BITS, Kind
from kenmore.triage.evidence import Findings
from kenmore.triage.policy import DECISIONS, Policy, Verdicts
from kenmore.triage.vote import Vote, VoteFindings

_WEIGHT = attrgetter("weight")


@dataclass(frozen=True)
class Filter:
    classes: Classes
    method: Vote | InformedVote | ClassicFilter
    policy: Policy
    summary: Summary
    doubt: Doubt | None = None  # These two come together.
    reader: Reader | None = None

    def predict(self, documents: list[Document], evidence: int) -> list[Prediction]:
        findings = self.method.read([document.text for document in documents])
        scores, impressions = self._read_closely(findings)
        verdicts = self.policy.judge(scores, findings.unreadable)
        return self._predict(documents, findings, impressions, verdicts, evidence)

    def judge(self, texts: Sequence[str]) -> Verdicts:
        """Scores and decisions as arrays, with no evidence. The columns are `classes.learned`."""
        scores, unreadable = [np.empty((0, len(self.classes.learned)))], [np.empty(0, bool)]
        for _, batch in batched(enumerate(texts)):
            findings = self.method.read(batch)
            scores.append(self._read_closely(findings)[0])
            unreadable.append(findings.unreadable)
        return self.policy.judge(np.concatenate(scores), np.concatenate(unreadable))

    def accepting_from(self, threshold: float, proof: Proof | None = None) -> "Filter":
        policy = replace(self.policy, accept_from=threshold)
        return replace(self, policy=policy, summary=replace(self.summary, proof=proof))

    def patterns(self, wanted: list[int], top: int | None) -> list[Pattern]:
        """Those that favour some of the learned classes, best first."""
        records, learned = self.method.records, self.classes.learned
        rows = np.flatnonzero(records.keys & KIND_BITS == Kind.SIGNATURE)
        ranked = []
        for column in wanted:
            rate = self.summary.class_sizes[column] / self.summary.documents
            order, scores = rank(records.counts[rows, column], records.totals[rows], rate)
            ranked += [(score, row, column) for score, row in zip(scores, rows[order], strict=True)]
        ranked.sort(key=lambda entry: -entry[0])
        return [
            Pattern(
                records.wordings[row],
                learned[column],
                int(records.counts[row, column]),
                int(records.totals[row]),
                float(score),
                records.examples(row, column, True, self.method.excerpts),
                node_of(
                    Recipe(*records.recipes[row]),
                    records.wordings[row],
                    learned[column],
                    self.method.domain,
                ),
                spelled(records.keys[row]),
            )
            for score, row, column in ranked[:top]
        ]

    def _read_closely(self, findings: Findings) -> tuple[Array, dict[int, Impression]]:
        """The final scores, and what the reader made of each document that was left in doubt."""
        if not (self.doubt and self.reader and isinstance(findings, VoteFindings)):
            return findings.scores, {}
        doubted = self.doubt.doubted(findings.scores)
        doubted = doubted[np.diff(findings.ballot.batch.openings)[doubted] > 0]
        impressions = self.reader.read(findings.passages(doubted))
        logits = np.reshape([each.logits for each in impressions], (-1, len(self.classes.learned)))
        scores = self.doubt.blended(findings.scores, doubted, logits)
        return scores, dict(zip(doubted.tolist(), impressions, strict=True))

    def _with_reader(self, plain: Explanation, column: int, impression: Impression) -> Explanation:
        """The patterns count for less where the reader has a say, and the bias moves."""
        assert self.doubt and self.reader
        doubt, slope, intercept = self.doubt, self.policy.slope, self.policy.intercepts[column]
        trust = float(doubt.trusts[column])
        bias = float(trust * (plain.bias - intercept) + slope * doubt.shifts[column] + intercept)
        share = float(slope * doubt.worths[column] * impression.logits[column])
        evidence = [item._replace(weight=trust * item.weight) for item in plain.evidence]
        closer = self.reader.account(impression, column, share)
        return plain._replace(
            bias=bias, remainder=trust * plain.remainder, evidence=evidence, reader=closer
        )

    def _predict(
        self,
        documents: list[Document],
        findings: Findings,
        impressions: dict[int, Impression],
        verdicts: Verdicts,
        most: int,
    ) -> list[Prediction]:
        learned, slope = self.classes.learned, self.policy.slope
        rows, columns = np.nonzero(verdicts.claimed)
        order = np.lexsort((-verdicts.logits[rows, columns], rows))
        rows, columns = rows[order], columns[order]
        biases = (slope * self.method.biases + self.policy.intercepts)[columns]
        evidence = findings.evidence(rows, columns, verdicts.given[rows, columns], slope, most)
        totals = (slope * (findings.scores - self.method.biases)[rows, columns]).tolist()
        explanations = made(
            Explanation,
            [learned[column] for column in columns.tolist()],
            verdicts.probabilities[rows, columns].tolist(),
            biases.tolist(),
            [
                total - sum(map(_WEIGHT, shown))
                for total, shown in zip(totals, evidence, strict=True)
            ],
            evidence,
            [None] * len(rows),
        )
        if impressions:
            for n in np.flatnonzero(np.isin(rows, list(impressions))):
                impression = impressions[rows[n]]
                explanations[n] = self._with_reader(explanations[n], columns[n], impression)
        explained = grouped(explanations, rows, len(documents))
        return made(
            Prediction,
            [document.id for document in documents],
            self.classes.labels(verdicts.given),
            [why[0].score for why in explained],
            [DECISIONS[decision] for decision in verdicts.decisions.tolist()],
            explained,
            map(dict, map(zip, repeat(learned), verdicts.probabilities.tolist())),
        )
