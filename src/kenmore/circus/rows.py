"""From an analysed batch's columns to plain dicts, in the form that `kenmore parse` writes."""

from datetime import date
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from kenmore.circus.analysis import Analysis
from kenmore.circus.domains.domain import Domain
from kenmore.circus.links import Slot
from kenmore.circus.phrases import Place, Relation, Status
from kenmore.circus.trace import role_name
from kenmore.english.batch import Batch
from kenmore.english.lexicon import names
from kenmore.english.specialists import Hint, dateline_date, value_of
from kenmore.english.tags import Tag
from kenmore.kernel.compiler import NONE, Array

Row: TypeAlias = dict[str, Any]
Numbered: TypeAlias = dict[int, Row]  # By their phrases' numbers in the batch.

SLOTS = [slot.name.lower() for slot in Slot]
_TAGS = [tag.name.lower() for tag in Tag]
STATUSES = [status.name.lower() for status in Status]
_ROLES = [role_name(relation) for relation in Relation]
_HINTS = {hint.value: hint for hint in Hint}


class Columns:
    """What the documents of one batch share. Offsets count from each document's own start."""

    def __init__(self, batch: Batch, analysis: Analysis, domain: Domain) -> None:
        self.batch, self.analysis, self.domain = batch, analysis, domain
        phrases, starts, ends = analysis.phrases, batch.tokens["start"], batch.tokens["end"]
        origins = batch.origins[batch.sentences["document"]]
        within = origins.repeat(np.diff(analysis.phrase_openings))
        first, body, head, stop = (phrases[field] for field in ("first", "body", "head", "stop"))
        offsets = starts[first], starts[body], ends[stop - 1], starts[head], ends[head]
        meanings = analysis.readings["lemma"][head], phrases["meaning"], phrases["hint"]
        self.phrases = np.stack([*(column - within for column in offsets), *meanings])
        numbers = np.flatnonzero(np.isin(phrases["kind"], (Place.ACTIVE, Place.PASSIVE)))
        fields = (phrases[f][numbers] for f in ("status", "relation", "antecedent", "particle"))
        self.verbs = np.stack([numbers, phrases["kind"][numbers] == Place.PASSIVE, *fields])
        self.verb_openings = numbers.searchsorted(analysis.phrase_openings)
        hosts = phrases["governor"]
        renames = (phrases["relation"] == Relation.APPOSITIVE) & (phrases["kind"] == Place.NOUN)
        members = np.flatnonzero(renames & (hosts < np.arange(len(hosts))))
        self.appositions = np.column_stack([members, hosts[members]])
        self.apposition_openings = members.searchsorted(analysis.phrase_openings)
        frames, within = analysis.frames, origins[analysis.frames["sentence"]]
        span = starts[frames["first"]], ends[frames["last"]], starts[frames["token"]]
        fields = (frames[field] for field in ("node", "phrase", "first_fill", "stop_fill"))
        context = (phrases[field][frames["phrase"]] for field in ("status", "antecedent"))
        self.frames = np.stack([*(column - within for column in span), *fields, *context])
        self.frame_openings = frames["sentence"].searchsorted(np.arange(len(origins) + 1))


class Analysed(NamedTuple):
    phrases: Numbered
    clauses: Numbered
    frames: list[Row]


class Rows:
    """Makes one document's rows, and keeps none: kept objects would slow the garbage collector."""

    def __init__(self, columns: Columns, document: int, text: str, today: date | None) -> None:
        self.columns, self.document, self.text = columns, document, text
        self.sentences = range(*columns.batch.openings[document : document + 2])
        self.today = today or dateline_date(text)

    def analyse(self) -> Analysed:
        analysis, phrases = self.columns.analysis, self._phrases()
        clauses = self._clauses(phrases)
        links = analysis.links[self._span(analysis.link_openings)].tolist()
        for member, host in self.columns.appositions[
            self._span(self.columns.apposition_openings)
        ].tolist():
            phrases[host].setdefault("apposed", []).append(phrases[member])
        # Backwards, so that a phrase has its own attachments before it is attached or copied.
        for trigger, filler, holder, _, apposed in reversed(links):
            if holder != NONE and filler > trigger and not (apposed or trigger in clauses):
                phrases[trigger].setdefault("attached", []).insert(
                    0, _held(phrases, filler, holder)
                )
        for trigger, filler, holder, slot, apposed in links:
            if trigger in clauses and not apposed:
                clauses[trigger][SLOTS[slot]].append(_held(phrases, filler, holder))
        return Analysed(phrases, clauses, self._frames(phrases))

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
        text, lemmas, lineages = self.text, names("entries"), self.columns.domain.lineages
        span, phrases = self._span(self.columns.analysis.phrase_openings), {}
        for number, opening, start, end, head, head_end, lemma, meaning, hint in zip(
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
            if hint and (value := value_of(text, start, head, end, _HINTS[hint], self.today)):
                phrase["value"] = value
        return phrases

    def _clauses(self, phrases: Numbered) -> Numbered:
        clauses: Numbered = {}
        for number, passive, status, relation, antecedent, particle in zip(
            *self.columns.verbs[:, self._span(self.columns.verb_openings)].tolist(), strict=True
        ):
            if particle != NONE:
                phrases[number]["lemma"] += " " + phrases[particle]["lemma"]
            clauses[number] = {
                "verb": phrases[number],
                "voice": "passive" if passive else "active",
                "status": STATUSES[status],
                "role": _ROLES[relation],
                "antecedent": None if antecedent == NONE else phrases[antecedent]["head"],
                "subject": [],
                "object": [],
                "indirect": [],
                "predicate": [],
                "prepositional": [],
                "time": [],
            }
        return clauses

    def _frames(self, phrases: Numbered) -> list[Row]:
        domain, fills, frames = self.columns.domain, self.columns.analysis.fills, []
        for start, end, head, node, phrase, first, stop, status, antecedent in zip(
            *self.columns.frames[:, self._span(self.columns.frame_openings)].tolist(), strict=True
        ):
            slots: dict[str, list[Row]] = {}
            for slot, filler, holder in fills[first:stop].tolist():
                slots.setdefault(domain.slot_names[slot], []).append(_held(phrases, filler, holder))
            text, definition = self.text[start:end], domain.definitions.nodes[node]
            heads = head == phrases[phrase]["head"]
            lemma = phrases[phrase]["lemma"] if heads else text.lower()
            frames.append(
                {
                    "concept": definition.concept,
                    "node": definition.name,
                    "trigger": {
                        "start": start,
                        "end": end,
                        "head": head,
                        "text": text,
                        "lemma": lemma,
                    },
                    "status": STATUSES[status],
                    "antecedent": None if antecedent == NONE else phrases[antecedent]["head"],
                    "slots": slots,
                }
            )
        return frames


def _held(phrases: Numbered, filler: int, holder: int) -> Row:
    """A filler with the preposition of its slot, which may belong to another phrase."""
    phrase = phrases[filler]
    if holder == filler or (holder == NONE and "preposition" not in phrase):
        return phrase
    if holder == NONE:
        return {key: value for key, value in phrase.items() if key != "preposition"}
    return phrase | {"preposition": phrases[holder].get("preposition", phrases[holder]["lemma"])}
