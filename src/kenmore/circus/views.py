"""An analysis as Python objects, made when they are first asked for."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from kenmore.circus import drawing
from kenmore.circus.rows import SLOTS, Row, Rows
from kenmore.circus.trace import Step, trace

_NOT_SPOKEN = ("type", "bound", "kind", "country")


class Token(NamedTuple):
    """A word or a mark, with its lemma and its part of speech."""

    start: int
    end: int
    text: str
    lemma: str
    tag: str


class Phrase(NamedTuple):
    """A span of the text. `head` is the offset of its head word."""

    start: int
    end: int
    head: int
    text: str
    lemma: str
    classes: tuple[str, ...] = ()  # The head's semantic classes, from specific to general.
    preposition: str | None = None  # It stands outside the span.
    value: Row | None = None  # A date, an amount or a place, in canonical form.
    attached: Sequence["Phrase"] = ()  # Its own prepositional phrases: "the mayor *of Achi*".
    apposed: Sequence["Phrase"] = ()  # Its other names: "Castellar, *the mayor*".

    @classmethod
    def of(cls, row: Row) -> "Phrase":
        for nested in ("attached", "apposed"):
            if nested in row:
                row = row | {nested: tuple(map(cls.of, row[nested]))}
        return cls(**row)

    @property
    def canonical(self) -> str:
        """The value as text, such as "1990-01-05" or "about 5000000 USD"; empty if it has none."""
        value = self.value or {}
        parts = [value.get("bound"), *(v for key, v in value.items() if key not in _NOT_SPOKEN)]
        text = " ".join(str(part) for part in parts if part is not None)
        return f"{text}%" if "percent" in value else text

    def describe(self, notes: bool = False) -> str:
        """On one line, with what is attached to it and, if asked, its value or class."""
        parts = [self.preposition, *self.text.split()]
        if notes and self.value:
            parts.append(f"[{self.canonical}]")
        elif notes and self.classes:
            parts.append(f"[{self.classes[0]}]")
        return " ".join(filter(None, [*parts, *(other.describe(notes) for other in self.attached)]))


class Clause(NamedTuple):
    """A verb with its arguments by surface position, those that it inherits included."""

    verb: Phrase
    voice: str
    status: str
    role: str  # What it is to the clause around it, or "main".
    antecedent: int | None  # The head of the noun phrase that it describes.
    subject: list[Phrase]
    object: list[Phrase]
    indirect: list[Phrase]
    predicate: list[Phrase]
    prepositional: list[Phrase]
    time: list[Phrase]

    @classmethod
    def of(cls, row: Row) -> "Clause":
        slots: Row = {slot: list(map(Phrase.of, row[slot])) for slot in SLOTS}
        return cls(**row | slots)._replace(verb=Phrase.of(row["verb"]))

    @property
    def slots(self) -> dict[str, list[Phrase]]:
        """Those that are filled."""
        return {slot: getattr(self, slot) for slot in SLOTS if getattr(self, slot)}


class Frame(NamedTuple):
    """An instantiated concept node."""

    concept: str
    node: str
    trigger: Phrase
    status: str
    antecedent: int | None
    slots: dict[str, list[Phrase]]

    @classmethod
    def of(cls, row: Row) -> "Frame":
        slots = {slot: list(map(Phrase.of, phrases)) for slot, phrases in row["slots"].items()}
        return cls(**row)._replace(trigger=Phrase.of(row["trigger"]), slots=slots)


class Sentence(NamedTuple):
    """A span of the text, with all that was found in it."""

    start: int
    end: int
    text: str
    tokens: list[Token]
    phrases: list[Phrase]
    clauses: list[Clause]
    frames: list[Frame]


class Parse:
    """One analysed text. Offsets count code points, so `text[start:end]` is always the span."""

    def __init__(self, id: str, rows: Rows) -> None:
        self.id, self.text, self.date, self._rows = id, rows.text, rows.today, rows

    def __repr__(self) -> str:
        return f"<Parse of {self.text[:60]!r} with {len(self.clauses)} clauses>"

    def _repr_html_(self) -> str:
        return drawing.html(self.sentences)

    @property
    def slot_names(self) -> list[str]:
        """All that the domain's frames can have."""
        return self._rows.columns.domain.slot_names

    @cached_property
    def clauses(self) -> list[Clause]:
        """Those of all its sentences, in the order of their verbs."""
        return list(map(Clause.of, self._rows.analyse().clauses.values()))

    @cached_property
    def frames(self) -> list[Frame]:
        """The domain's concept nodes that its words triggered. With no domain there are none."""
        return list(map(Frame.of, self._rows.analyse().frames))

    @cached_property
    def sentences(self) -> list[Sentence]:
        """Each with its own tokens, phrases, clauses and frames."""
        phrases, clauses, frames = self._rows.analyse(whole=True)
        columns, result = self._rows.columns, []
        first = columns.frames.openings[self._rows.document]
        framed = columns.analysis.frames["sentence"][first : first + len(frames)].copy()
        for sentence in self._rows.sentences:
            tokens = [Token(**row) for row in self._rows.tokens(sentence)]
            own = range(*columns.analysis.phrase_openings[sentence : sentence + 2])
            parts = (
                [Phrase.of(phrases[number]) for number in own],
                [Clause.of(clauses[number]) for number in own if number in clauses],
                list(map(Frame.of, frames[slice(*framed.searchsorted([sentence, sentence + 1]))])),
            )
            start, end = tokens[0].start, tokens[-1].end
            result.append(Sentence(start, end, self.text[start:end], tokens, *parts))
        return result

    def trace(self) -> list[list[Step]]:
        """For each sentence, the LICK stack and its buffers after each word."""
        columns = self._rows.columns
        return list(trace(self.text, columns.batch, self._rows.document, columns.analysis.answers))

    def to_json(self) -> Row:
        """As a line of `kenmore parse`'s JSON output."""
        _, clauses, frames = self._rows.analyse()
        return {"id": self.id, "clauses": list(clauses.values()), "frames": frames}
