"""A document and its result as a line of JSON, or as cells under a header."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import orjson

from kenmore.corpus.document import Document
from kenmore.corpus.values import plain

Record = Mapping[str, Any]

_OPTIONS = orjson.OPT_PASSTHROUGH_DATETIME | orjson.OPT_PASSTHROUGH_DATACLASS


class Header(NamedTuple):
    """The user's columns, then the result's."""

    own: Sequence[str]
    ours: Sequence[str]

    @classmethod
    def over(cls, parts: Iterable[tuple[Iterable[str], Iterable[str]]]) -> "Header":
        """Every column that some rows or headers have."""
        distinct = dict.fromkeys((tuple(own), tuple(ours)) for own, ours in parts)
        return cls(*([*dict.fromkeys(n for part in distinct for n in part[i])] for i in (0, 1)))

    @property
    def names(self) -> list[str]:
        reserved = {name.casefold() for name in self.ours}
        taken = reserved | {name.casefold() for name in self.own}
        own = [_renamed(name, taken) if name.casefold() in reserved else name for name in self.own]
        return [*own, *self.ours]

    def cells(self, own: Record, ours: Record) -> list[Any]:
        return [*map(own.get, self.own), *map(ours.get, self.ours)]

    def moved(self, rows: Iterable[Sequence[Any]], wider: "Header") -> Iterator[list[Any]]:
        for row in rows:
            ours = zip(self.ours, row[len(self.own) :], strict=False)
            yield wider.cells(dict(zip(self.own, row, strict=False)), dict(ours))


def encoded(value: Any) -> bytes:
    try:
        return orjson.dumps(value, _as_json, _OPTIONS)
    except TypeError:  # A lone surrogate, which becomes its escape, or a very large integer.
        text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=_as_json)
        return text.encode(errors="backslashreplace")


def json_line(document: Document, record: Record) -> bytes:
    line = {"id": document.id, **record}
    has_id = document.columns is not None and document.columns.id == "id"
    for name, value in document.fields.items():
        if name not in line:
            line[name] = value
        elif not (name == "id" and has_id):
            line[_renamed(name, {*map(str.casefold, (*line, *document.fields))})] = value
    return encoded(line) + b"\n"


def own_cells(document: Document) -> dict[str, Any]:
    fields = {name: _cell(value) for name, value in document.fields.items()}
    if document.columns and document.columns.id is not None:
        return fields
    added = {"id": document.id} if document.columns else {"id": document.id, "text": document.text}
    taken = {*added, *map(str.casefold, fields)}
    return added | {
        _renamed(n, taken) if n.casefold() in added else n: v for n, v in fields.items()
    }


def result_cells(row: Record) -> dict[str, Any]:
    return {name: _cell(value) for name, value in row.items() if name != "id"}


def _cell(value: Any) -> Any:
    if type(value) is str:
        return value
    value = plain(value)
    if isinstance(value, list | tuple) and value and all(isinstance(v, str | int) for v in value):
        return "; ".join(map(str, value))
    if isinstance(value, list | tuple | dict):
        return json.dumps(value, ensure_ascii=False, default=_as_json)
    return value


def _as_json(value: Any) -> Any:
    if isinstance(value, tuple):
        return list(value)
    return value.tolist() if hasattr(value, "tolist") else str(value)


def _renamed(name: str, taken: Collection[str]) -> str:
    while name.casefold() in taken:
        name = f"input_{name}"
    return name
