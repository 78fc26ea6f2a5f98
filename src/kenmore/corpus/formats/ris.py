"""RIS, in which reference managers and screening tools export titles and abstracts."""

import re
from collections.abc import Iterator

from kenmore.corpus.formats.table import Row, Table
from kenmore.corpus.labels import NO, YES, meaning
from kenmore.corpus.source import Source
from kenmore.errors import DataError

_FIELD = re.compile(r"\ufeff?([A-Z][A-Z0-9])  ?-(?: (.*))?")
_OPENING = re.compile(r"(?:^|[\r\n])TY  ?- +[A-Z]+[ \t]*[\r\n]")
# For each column, the tags that can give it, the usual one first. Other tags name their own.
_COLUMNS = {
    "id": "ID AN",
    "title": "TI T1",
    "abstract": "AB N2",
    "authors": "AU A1",
    "year": "PY Y1",
    "journal": "JO JF T2",
    "doi": "DO",
    "keywords": "KW",
    "notes": "N1",
}
_SCREENED = {"ASReview_relevant": "relevant", "ASReview_irrelevant": "irrelevant"}

Fields = dict[str, list[str]]


def recognises(head: str) -> bool:
    return bool(_OPENING.search(head[:1000]))


def read(source: Source, labelled: bool) -> Table:
    """For training it always has a label column, so that no other is mistaken for one."""

    def rows() -> Iterator[Row]:
        for line, fields in _records(source):
            label = _label(fields, source)
            row = _row(fields) | ({"label": label} if label or labelled else {})
            yield f"{source.name}, line {line}", row

    return Table(source.name, rows)


def _records(source: Source) -> Iterator[tuple[int, Fields]]:
    """Each with its first line's number. What stands between records is the exporter's own."""
    fields: Fields = {}
    first, values = 0, [""]
    for number, line in enumerate(source.lines(), 1):
        found = _FIELD.fullmatch(line.rstrip())
        tag, value = found.groups("") if found else ("", line)
        if tag == "TY" and fields:
            break
        if tag == "ER" and fields:
            yield first, fields
            fields = {}
        elif tag and tag != "ER":
            first = first if fields else number
            (values := fields.setdefault(tag, [])).append(value.strip())
        elif fields:
            values[-1] = f"{values[-1]} {value.strip()}".strip()
    if fields:
        raise DataError(
            f'{source.name}, line {first}: this record does not end with "ER  -". '
            "Add that line or, if the file is cut off, export it again."
        )


def _row(fields: Fields) -> dict[str, str]:
    row, rest = {"title": "", "abstract": ""}, dict(fields)
    for column, tags in _COLUMNS.items():
        if tag := next((tag for tag in tags.split() if any(rest.get(tag, ()))), None):
            row[column] = (" " if column in ("title", "abstract") else "; ").join(rest.pop(tag))
    return row | {tag: "; ".join(values) for tag, values in rest.items()}


def _label(fields: Fields, source: Source) -> str:
    """From ASReview's note, or else from a file's name such as included.ris."""
    noted = (_SCREENED[note] for note in fields.get("N1", ()) if note in _SCREENED)
    name = source.path.name.partition(".")[0]
    return next(noted, name if name.isalpha() and meaning(name) in (YES, NO) else "")
