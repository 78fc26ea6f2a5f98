"""What every input becomes, whatever its format."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, NamedTuple

from kenmore.corpus import limits
from kenmore.errors import DataError

Label = str | int | float | bool


@dataclass(frozen=True, slots=True)
class Columns:
    """The columns of a table that hold its documents' text, labels, ids and answers."""

    text: tuple[str, ...]
    labels: tuple[str, ...] = ()
    id: str | None = None
    roles: tuple[str, ...] = ()


class Mention(NamedTuple):
    """One way to write an answer. `start` is its offset, if the user pointed at the text."""

    text: str
    start: int | None = None


class Fill(NamedTuple):
    """One line of a template's slot. An answer key may give alternatives for either part."""

    values: tuple[str, ...]
    referents: tuple[str, ...] = ()  # What it is said of, in another slot; "" if that is empty.
    quoted: bool = False  # Whether the values are words of the text.
    optional: bool = False

    def __str__(self) -> str:
        """As a MUC response writes it, such as DEATH: "MAYOR"."""
        value = _quoted(self.values[0]) if self.quoted else self.values[0]
        return f"{value}: {_quoted(self.referents[0] or '-')}" if self.referents else value

    def to_json(self) -> dict[str, str]:
        return {"value": self.values[0]} | (
            {"of": self.referents[0]} if any(self.referents) else {}
        )


Slots = Mapping[str, Sequence[Fill] | None]
"""A filled template. A slot that does not apply to its event is None."""


class Answer(NamedTuple):
    """An event that the user wants found. A role lists things, and a thing its mentions."""

    type: str
    roles: Mapping[str, Sequence[Sequence[Mention]]]
    template: Slots | None = None  # The whole answer key, if it came from one.
    doubts: tuple[str, ...] = ()  # Fillers left for review, which are neither right nor wrong.


@dataclass(frozen=True, slots=True)
class Document:
    """One text, with what the user said about it."""

    id: str
    text: str
    labels: tuple[Label, ...] | None = None
    """None if the document is unlabelled; empty if it is labelled as having no class."""
    fields: Mapping[str, Any] = field(default_factory=dict)
    """The user's own columns, in order, as read."""
    place: str = ""
    """Where to look when something is wrong, such as "news.csv, row 214"."""
    columns: Columns | None = None
    """Which fields gave the text, labels and id. None if the input was not a table."""
    answers: tuple[Answer, ...] | None = None
    """None if the document is unannotated; empty if it is known to report no event."""
    picked: bool = False
    """Whether it was chosen for labelling, and so teaches a model but cannot measure one."""
    answers_picked: bool = False
    """The same of its answers alone, as when a person chose which documents to mark."""

    def __post_init__(self) -> None:
        if len(self.text) > limits.DOCUMENT:
            raise DataError(
                f"{self.name} is longer than the limit of {limits.DOCUMENT:,} characters. "
                "Split it into several documents."
            )

    @property
    def name(self) -> str:
        """For a message."""
        if self.place.endswith(self.id) and not self.id.isdecimal():
            return self.place
        return f'{self.place} (id "{self.id}")' if self.place else f'The document "{self.id}"'

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickled as its arguments, which spares a frozen dataclass's loop over its fields."""
        return Document, _fields_of(self)


_fields_of = attrgetter(*(each.name for each in fields(Document)))


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
