"""An analysed batch as plain tables, from which each document's rows are made."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from kenmore.circus.analysis import Analysis
from kenmore.circus.domains.domain import Domain
from kenmore.circus.phrases import Place, Relation, is_verb
from kenmore.english.batch import Batch
from kenmore.kernel.compiler import NONE, Array, compiled
from kenmore.kernel.sets import one_of


class Table(NamedTuple):
    """Rows of integers, and each document's first."""

    cells: Array
    openings: list[int]

    def rows(self, document: int) -> list[list[int]]:
        first, stop = self.openings[document], self.openings[document + 1]
        return self.cells[first:stop].tolist() if stop > first else []


class Columns:
    """What the documents of one batch share. Offsets count from each document's own start."""

    def __init__(self, batch: Batch, analysis: Analysis, domain: Domain) -> None:
        self.batch, self.analysis, self.domain = batch, analysis, domain
        phrases, links, hosts = analysis.phrases, analysis.links, analysis.phrases["governor"]
        renames = (phrases["relation"] == Relation.APPOSITIVE) & (phrases["kind"] == Place.NOUN)
        renames &= hosts < np.arange(len(hosts))
        verbal = one_of(phrases["kind"], (Place.ACTIVE, Place.PASSIVE))
        triggers, fillers, holders = links["trigger"], links["filler"], links["preposition"]
        argues = verbal[triggers] & ~links["apposed"]
        attaches = ~(verbal[triggers] | links["apposed"]) & (holders != NONE) & (fillers > triggers)
        self._shown = np.zeros(len(phrases) + 1, bool)
        _mark_shown(analysis, renames, attaches, self._shown)

        verbs, members = np.flatnonzero(verbal), np.flatnonzero(renames)
        fields = (phrases[f][verbs] for f in ("status", "relation", "antecedent", "particle"))
        self.verbs = self._table(verbs, phrases["kind"][verbs] == Place.PASSIVE, *fields)
        self.appositions = self._table(members, hosts[members])
        self.attachments = self._table(*(c[attaches] for c in (triggers, fillers, holders)))
        self.arguments = self._table(
            *(c[argues] for c in (triggers, fillers, holders, links["slot"]))
        )

    @cached_property
    def all_phrases(self) -> Table:
        return self._phrases(np.arange(len(self.analysis.phrases)))

    @cached_property
    def shown_phrases(self) -> Table:
        """Those that a clause or a frame holds. A table of figures, say, has few."""
        return self._phrases(np.flatnonzero(self._shown[:-1]))

    @cached_property
    def frames(self) -> Table:
        frames, phrases, tokens = self.analysis.frames, self.analysis.phrases, self.batch.tokens
        within = self.batch.origins[self.batch.sentences["document"][frames["sentence"]]]
        starts, ends = tokens["start"], tokens["end"]
        span = starts[frames["first"]], ends[frames["last"]], starts[frames["token"]]
        fields = (frames[field] for field in ("node", "first_fill", "stop_fill"))
        context = (phrases[field][frames["phrase"]] for field in ("status", "antecedent"))
        return self._table(frames["phrase"], *(c - within for c in span), *fields, *context)

    def _phrases(self, numbers: Array) -> Table:
        batch, phrases = self.batch, self.analysis.phrases
        first, body, head, stop, meaning, hint = (
            phrases[f][numbers] for f in ("first", "body", "head", "stop", "meaning", "hint")
        )
        starts, ends = batch.tokens["start"], batch.tokens["end"]
        within = batch.origins[:-1].repeat(np.diff(self._openings(numbers)))
        offsets = starts[first], starts[body], ends[stop - 1], starts[head], ends[head]
        lemmas = self.analysis.readings["lemma"][head]
        return self._table(numbers, *(c - within for c in offsets), lemmas, meaning, hint)

    def _table(self, phrases: Array, *columns: Array) -> Table:
        """The first column numbers phrases, in the order of their sentences."""
        return Table(
            np.stack([phrases, *columns], axis=1, dtype=np.int32), self._openings(phrases).tolist()
        )

    def _openings(self, phrases: Array) -> Array:
        return phrases.searchsorted(self.analysis.phrase_openings[self.batch.openings])


@compiled
def _mark_shown(analysis: Analysis, renames: Array, attaches: Array, shown: Array) -> None:
    """`shown` has a last row for NONE. What hangs on a phrase comes after it."""
    for index, phrase in enumerate(analysis.phrases):
        if is_verb(phrase):
            shown[index] = shown[phrase.particle] = shown[phrase.antecedent] = True
    for link in analysis.links:
        if is_verb(analysis.phrases[link.trigger]):
            shown[link.filler] = shown[link.preposition] = True
    for frame in analysis.frames:
        shown[frame.phrase] = shown[analysis.phrases[frame.phrase].antecedent] = True
    for fill in analysis.fills:
        shown[fill.filler] = shown[fill.preposition] = True
    number = 0
    for index, phrase in enumerate(analysis.phrases):
        shown[index] |= renames[index] and shown[phrase.governor]
        while number < len(analysis.links) and analysis.links[number].trigger == index:
            link = analysis.links[number]
            if attaches[number] and shown[index]:
                shown[link.filler] = shown[link.preposition] = True
            number += 1
