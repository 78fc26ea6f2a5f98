"""From an analysed batch's columns to plain dicts, in the form that `kenmore parse` writes."""

from datetime import date
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from kenmore.circus.columns import Columns, Table
from kenmore.circus.links import Slot
from kenmore.circus.phrases import Relation, Status
from kenmore.circus.trace import role_name
from kenmore.english.lexicon import names
from kenmore.english.specialists import dateline_date, value_of
from kenmore.english.tags import Tag
from kenmore.kernel.compiler import NONE

Row: TypeAlias = dict[str, Any]
Numbered: TypeAlias = dict[int, Row]  # By their phrases' numbers in the batch.

SLOTS = [slot.name.lower() for slot in Slot]
_TAGS = [tag.name.lower() for tag in Tag]
STATUSES = [status.name.lower() for status in Status]
_ROLES = [role_name(relation) for relation in Relation]


class Analysed(NamedTuple):
    phrases: Numbered
    clauses: Numbered
    frames: list[Row]


class Rows:
    """Makes one document's rows, and keeps none: kept objects would slow the garbage collector."""

    def __init__(self, columns: Columns, document: int, text: str, today: date | None) -> None:
        self.columns, self.document, self.text = columns, document, text
        self.today = today or dateline_date(text)

    @property
    def sentences(self) -> range:
        return range(*self.columns.batch.openings[self.document : self.document + 2])

    def analyse(self, whole: bool = False) -> Analysed:
        """Unless it is `whole`, it has only the phrases that a clause or a frame holds."""
        columns, document = self.columns, self.document
        phrases = self._phrases(columns.all_phrases if whole else columns.shown_phrases)
        clauses = self._clauses(phrases)
        for member, host in columns.appositions.rows(document):
            if host in phrases:
                phrases[host].setdefault("apposed", []).append(phrases[member])
        # Backwards, so that a phrase has its own attachments before it is attached or copied.
        for host, filler, holder in reversed(columns.attachments.rows(document)):
            if host in phrases:
                phrases[host].setdefault("attached", []).insert(0, _held(phrases, filler, holder))
        for verb, filler, holder, slot in columns.arguments.rows(document):
            clauses[verb][SLOTS[slot]].append(_held(phrases, filler, holder))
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

    def _phrases(self, table: Table) -> Numbered:
        text, lemmas, lineages = self.text, names("entries"), self.columns.domain.lineages
        phrases, rows = {}, table.rows(self.document)
        for number, opening, start, end, head, head_end, lemma, meaning, hint in rows:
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
            if hint and (value := value_of(text, start, head, end, hint, self.today)):
                phrase["value"] = value
        return phrases

    def _clauses(self, phrases: Numbered) -> Numbered:
        clauses: Numbered = {}
        rows = self.columns.verbs.rows(self.document)
        for number, passive, status, relation, antecedent, particle in rows:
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
        rows = self.columns.frames.rows(self.document)
        for phrase, start, end, head, node, first, stop, status, antecedent in rows:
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
