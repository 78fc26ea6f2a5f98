"""An analysis as Python objects, made when they are first asked for."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from kenmore.circus.analysis import analyze
from kenmore.circus.rows import Columns, Row, Rows
from kenmore.english.batch import read_batch


class Token(NamedTuple):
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
    classes: tuple[str, ...]  # The head's semantic classes, from specific to general.
    preposition: str | None = None  # It stands outside the span.
    attached: Sequence["Phrase"] = ()  # Its own prepositional phrases: "the mayor *of Achi*".

    @classmethod
    def of(cls, row: Row) -> "Phrase":
        if "attached" in row:
            row = row | {"attached": tuple(map(cls.of, row["attached"]))}
        return cls(**row)


class Clause(NamedTuple):
    """A verb with its arguments by surface position, those that it inherits included."""

    verb: Phrase
    voice: str
    subject: list[Phrase]
    object: list[Phrase]
    indirect: list[Phrase]
    predicate: list[Phrase]
    prepositional: list[Phrase]

    @classmethod
    def of(cls, row: Row) -> "Clause":
        verb, voice, *slots = row.values()
        return cls._make([Phrase.of(verb), voice, *(list(map(Phrase.of, s)) for s in slots)])


class Sentence(NamedTuple):
    start: int
    end: int
    text: str
    tokens: list[Token]
    phrases: list[Phrase]
    clauses: list[Clause]


class Parse:
    """One analysed text. Offsets count code points, so `text[start:end]` is always the span."""

    def __init__(self, id: str, rows: Rows) -> None:
        self.id, self.text, self._rows = id, rows.text, rows

    def __repr__(self) -> str:
        return f"<Parse of {self.text[:60]!r} with {len(self.clauses)} clauses>"

    @cached_property
    def clauses(self) -> list[Clause]:
        return list(map(Clause.of, self._rows.analyse()[1].values()))

    @cached_property
    def sentences(self) -> list[Sentence]:
        (phrases, clauses), result = self._rows.analyse(), []
        openings = self._rows.columns.analysis.phrase_openings
        for sentence in self._rows.sentences:
            tokens = [Token(**row) for row in self._rows.tokens(sentence)]
            start, end, own = tokens[0].start, tokens[-1].end, range(*openings[sentence:][:2])
            parts = (
                [Phrase.of(phrases[number]) for number in own],
                [Clause.of(clauses[number]) for number in own if number in clauses],
            )
            result.append(Sentence(start, end, self.text[start:end], tokens, *parts))
        return result

    def to_json(self) -> Row:
        return {"id": self.id, "clauses": list(self._rows.analyse()[1].values()), "frames": []}


def parse_texts(ids: Sequence[str], texts: Sequence[str]) -> list[Parse]:
    batch = read_batch(texts)
    columns = Columns(batch, analyze(batch))
    return [Parse(ids[number], Rows(columns, number, text)) for number, text in enumerate(texts)]
