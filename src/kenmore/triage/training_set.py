"""Labelled documents, analysed once for every fold and method."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse

from kenmore.autoslog.keys import NO_KEYS
from kenmore.autoslog.matches import match_slots, matched_in
from kenmore.autoslog.records import OCCURRENCE, Excerpts, Records, choose_precedents
from kenmore.autoslog.wording import describe, with_filler
from kenmore.circus.domains.domain import Domain
from kenmore.corpus import Document
from kenmore.english.batch import join, read_batch
from kenmore.kernel.compiler import NONE, Array
from kenmore.kernel.hashing import empty_table, table_of
from kenmore.resolvers.spreading import analyze_all
from kenmore.triage.cues import (
    KIND_BITS,
    Kind,
    all_cues,
    number_cues,
    signature_keys,
    word_cues,
    word_rows,
)
from kenmore.triage.tally import Tally, tally
from kenmore.workers import ALONE, Team

FEWEST_TEXTS = 2  # A cue that occurs in one text alone has no record to speak of.


class TrainingSet:
    def __init__(
        self,
        documents: Sequence[Document],
        targets: Array,
        labels: list[Any],
        domain: Domain,
        dropped: Array = NO_KEYS,
        team: Team = ALONE,
    ) -> None:
        """`targets` has a column for each class to learn. `labels` are for precedents to show.

        The `dropped` signatures are taken never to occur.
        """
        texts = [document.text for document in documents]
        self.ids, self.labels = [document.id for document in documents], labels
        self.targets, self.text = targets, join(texts)
        self.batch = read_batch(texts)
        self.words = word_cues(self.batch)
        matched = matched_in(self.batch, domain, analyze_all(documents, domain, team))
        self.matched = matched.without(np.isin(signature_keys(matched.matches), dropped))
        self.found = all_cues(self.matched, self.words)
        self.keys = self._number_cues()
        self.stems = word_rows(table_of(self.keys), self.words)[:, Kind.STEM]
        self.kinds = self.keys & KIND_BITS
        self.counted = self.tally(np.ones(len(self.batch.sentences), bool))
        ones = np.ones(len(self.counted.rows), np.int32)
        self.presence = self.matrix(self.counted, ones)

    def tally(self, parsed: Array) -> Tally:
        return tally(self.batch, self.found, parsed, len(self.keys))

    def matrix(self, counted: Tally, values: Array) -> Any:
        parts = values, counted.rows, counted.openings.astype(np.int32)
        return sparse.csr_array(parts, shape=(len(self.targets), len(self.keys)))

    def statistics(self, training: Array) -> tuple[Array, Array]:
        """How many of the `training` texts hold each cue, in all and for each class."""
        chosen = np.column_stack([training, self.targets & training[:, None]]).astype(np.int32)
        sums = self.presence.T @ chosen
        return sums[:, 0].copy(), sums[:, 1:].copy()

    def records(self, shown: Array) -> Records:
        """The record of every cue, with precedents for those that `shown` marks."""
        entries = np.flatnonzero(shown[self.counted.rows])
        documents = np.searchsorted(self.counted.openings, entries, "right") - 1
        classes = np.column_stack([self.targets, ~self.targets.any(axis=1)])
        repeats, columns = np.nonzero(classes[documents])
        entries, documents = entries[repeats], documents[repeats]
        sentences = np.searchsorted(self.found.openings, self.counted.firsts[entries], "right") - 1
        positions = sentences - self.batch.openings[documents]
        chosen = choose_precedents(self.counted.rows[entries], columns, positions)
        cues = self.found.cues[self.counted.firsts[entries[chosen]]]
        precedents = np.empty(len(chosen), OCCURRENCE)
        precedents["sentence"], precedents["column"] = sentences[chosen], columns[chosen]
        openings = np.searchsorted(cues["row"], np.arange(len(self.keys) + 1))
        totals, counts = self.statistics(np.ones(len(self.targets), bool))
        described = self._describe(cues[openings[:-1][shown & (self.kinds >= Kind.SIGNATURE)]])
        return Records(self.keys, *described, totals, counts, openings, precedents)

    def excerpts(self, kept: Array) -> Excerpts:
        """Keep the sentences that `kept` lists."""
        sentences = self.batch.sentences
        wanted = np.zeros(len(sentences), bool)
        wanted[kept] = True
        starts, ends = self.batch.sentence_offsets()
        ends = np.where(wanted, ends, starts)
        texts = [self.text[a:b] for a, b in zip(starts.tolist(), ends.tolist(), strict=True)]
        return Excerpts(self.ids, self.labels, texts, sentences["document"].copy())

    def _number_cues(self) -> Array:
        """Give a row to each cue that enough texts hold, and return their keys."""
        cues = self.found.cues
        count, room = NONE, len(cues) // 8 + 1
        while count == NONE:
            keys = np.empty(room, np.uint64)
            count, room = number_cues(empty_table(room), cues, keys), 2 * room
        everywhere = np.ones(len(self.batch.sentences), bool)
        holders = np.bincount(
            tally(self.batch, self.found, everywhere, count).rows, minlength=count
        )
        kept = holders >= FEWEST_TEXTS
        cues["row"] = np.where(kept, np.cumsum(kept) - 1, NONE).astype(np.int32)[cues["row"]]
        return keys[:count][kept]

    def _describe(self, cues: Array) -> tuple[list[str], list[Any]]:
        """The wording of each pattern, and the recipe of each signature, from one of its cues."""
        matches, domain = self.matched.matches[cues["source"]], self.matched.domain
        wordings, slots = [""] * len(self.keys), match_slots(domain)
        recipes: list[Any] = [None] * len(self.keys)
        for row, indexed, (wording, recipe), (slot, feature) in zip(
            cues["row"].tolist(),
            (cues["key"] & KIND_BITS == Kind.INDEX).tolist(),
            describe(self.matched, matches, self.text),
            matches[["slot", "feature"]].tolist(),
            strict=True,
        ):
            if indexed:
                wordings[row] = with_filler(wording, slots[slot], domain.classes_by_key[feature])
            else:
                wordings[row], recipes[row] = wording, list(recipe)
        return wordings, recipes
