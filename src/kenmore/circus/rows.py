"""From an analysed batch's columns to plain dicts, in the form that `kenmore parse` writes."""

from functools import cache
from typing import Any, TypeAlias

import numpy as np

from kenmore.circus.analysis import Analysis
from kenmore.circus.links import Slot
from kenmore.circus.phrases import Place
from kenmore.english.batch import Batch
from kenmore.english.lexicon import lexicon, names
from kenmore.english.tags import Tag
from kenmore.kernel.compiler import NONE, Array

Row: TypeAlias = dict[str, Any]
Numbered: TypeAlias = dict[int, Row]  # By their phrases' numbers in the batch.

_TAGS = [tag.name.lower() for tag in Tag]
_SLOTS = [slot.name.lower() for slot in Slot]
_VOICES = {Place.ACTIVE.value: "active", Place.PASSIVE.value: "passive"}


class Columns:
    """What the documents of one batch share. Offsets count from each document's own start."""

    def __init__(self, batch: Batch, analysis: Analysis) -> None:
        self.batch, self.analysis = batch, analysis
        phrases, starts, ends = analysis.phrases, batch.tokens["start"], batch.tokens["end"]
        origins = batch.origins[batch.sentences["document"]]
        origins = origins.repeat(np.diff(analysis.phrase_openings))
        first, body, head, stop = (phrases[field] for field in ("first", "body", "head", "stop"))
        offsets = starts[first], starts[body], ends[stop - 1], starts[head], ends[head]
        meanings = analysis.readings["lemma"][head], phrases["meaning"]
        self.phrases = np.stack([*(column - origins for column in offsets), *meanings])
        self.voices = list(map(_VOICES.get, phrases["kind"].tolist()))


class Rows:
    """Makes one document's rows, and keeps none: kept objects would slow the garbage collector."""

    def __init__(self, columns: Columns, document: int, text: str) -> None:
        self.columns, self.document, self.text = columns, document, text
        self.sentences = range(*columns.batch.openings[document : document + 2])

    def analyse(self) -> tuple[Numbered, Numbered]:
        """The document's phrases, and the clauses of those that are verbs."""
        analysis, voices, phrases = self.columns.analysis, self.columns.voices, self._phrases()
        clauses: Numbered = {
            number: {
                "verb": phrase,
                "voice": voices[number],
                "subject": [],
                "object": [],
                "indirect": [],
                "predicate": [],
                "prepositional": [],
            }
            for number, phrase in phrases.items()
            if voices[number]
        }
        # Backwards, so that a phrase has its own attachments before it is attached or copied.
        links = analysis.links[self._span(analysis.link_openings)].tolist()
        for trigger, filler, holder, _, apposed in reversed(links):
            if holder != NONE and filler > trigger and not (apposed or voices[trigger]):
                phrases[trigger].setdefault("attached", []).insert(0, held(phrases, filler, holder))
        for trigger, filler, holder, slot, apposed in links:
            if voices[trigger] and not apposed:
                clauses[trigger][_SLOTS[slot]].append(held(phrases, filler, holder))
        return phrases, clauses

    def tokens(self, sentence: int) -> list[Row]:
        batch, analysis, lemmas = self.columns.batch, self.columns.analysis, names("entries")
        (_, first, stop), origin = batch.sentences[sentence], batch.origins[self.document]
        columns = (
            batch.tokens["start"][first:stop] - origin,
            batch.tokens["end"][first:stop] - origin,
            analysis.readings["lemma"][first:stop],
            analysis.readings["tag"][first:stop],
        )
        return [
            {
                "start": start,
                "end": end,
                "text": self.text[start:end],
                "lemma": lemmas[lemma] if lemma != NONE else self.text[start:end].lower(),
                "tag": _TAGS[tag],
            }
            for start, end, lemma, tag in np.stack(columns, axis=1).tolist()
        ]

    def _span(self, openings: Array) -> slice:
        return slice(int(openings[self.sentences.start]), int(openings[self.sentences.stop]))

    def _phrases(self) -> Numbered:
        text, lemmas, lineages = self.text, names("entries"), _lineages()
        span, phrases = self._span(self.columns.analysis.phrase_openings), {}
        for number, opening, start, end, head, head_end, lemma, meaning in zip(
            range(span.start, span.stop), *self.columns.phrases[:, span].tolist(), strict=True
        ):
            phrases[number] = phrase = {
                "start": start,
                "end": end,
                "head": head,
                "text": text[start:end],
                "lemma": lemmas[lemma] if lemma != NONE else text[head:head_end].lower(),
                "classes": lineages[meaning],
            }
            if opening < start:
                phrase["preposition"] = " ".join(text[opening:start].lower().split())
        return phrases


def held(phrases: Numbered, filler: int, holder: int) -> Row:
    """A filler with the preposition of its slot, which may belong to another phrase."""
    phrase = phrases[filler]
    if holder == filler or (holder == NONE and "preposition" not in phrase):
        return phrase
    if holder == NONE:
        return {key: value for key, value in phrase.items() if key != "preposition"}
    return phrase | {"preposition": phrases[holder].get("preposition", phrases[holder]["lemma"])}


@cache
def _lineages() -> list[tuple[str, ...]]:
    classes, broader = names("classes"), lexicon().broader.tolist()

    def lineage(row: int) -> tuple[str, ...]:
        return (classes[row], *lineage(broader[row])) if row else ()

    return [lineage(row) for row in range(len(classes))]
