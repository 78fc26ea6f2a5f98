"""RIS, in which reference managers and screening tools export titles and abstracts."""

import re
from collections.abc import Iterator

from kenmore.corpus.formats.table import Note, Row, Table
from kenmore.corpus.source import Source
from kenmore.errors import DataError

_FIELD = re.compile(r"\ufeff?(\s*)([A-Z][A-Z0-9])(\s\s?)[-–](?:\s+(.*))?")
_JOINT = re.compile(r"(?<=^ER  -) ?(?=\ufeff?TY )")  # Of two files, if the first had no last break.
_OPENING = re.compile(r"(?:^|[\r\n])TY  ?- +[A-Z]+[ \t]*[\r\n]")
# For each column, the tags that can give it, the usual one first. Other tags name their own.
_COLUMNS = {
    "id": "ID AN",
    "title": "TI T1 CT BT",
    "abstract": "AB N2",
    "authors": "AU A1",
    "year": "PY Y1",
    "journal": "JO JF T2",
    "doi": "DO",
    "keywords": "KW",
    "notes": "N1",
}
_ASREVIEW = re.compile(r"ASReview_(relevant|irrelevant|not_seen)")
_RAYYAN = re.compile(r"RAYYAN-INCLUSION: *\{(.*?)\}")
_EXCLUDED = re.compile(r"exclud|irrelevant|(?:not|non)[ _-]?(?:includ|relevant)")
_INCLUDED = re.compile(r"includ|relevant")

Fields = dict[str, list[str]]


def recognises(head: str) -> bool:
    return bool(_OPENING.search(head[:1000]))


def read(source: Source, labelled: bool, note: Note) -> Table:
    """For training it always has a label column, so that no other is mistaken for one."""
    by_name = _label_in(source.path.name.lower()) if labelled else ""

    def rows() -> Iterator[Row]:
        for line, fields in _records(source):
            label = _screened(" ".join(fields.get("N1", ())))
            if label is None and (label := by_name):
                note(f'{source.name}: by the name of the file, its records are "{by_name}".')
            row = _row(fields) | ({"label": label} if label or labelled else {})
            yield f"{source.name}, line {line}", row

    return Table(source.name, rows)


def _records(source: Source) -> Iterator[tuple[int, Fields]]:
    """Each with its first line's number. What stands between records is the exporter's own."""
    fields: Fields = {}
    first, spacing, values = 0, (0, 0), [""]
    numbered = enumerate(source.lines(), 1)
    for number, line in ((n, part) for n, whole in numbered for part in _JOINT.split(whole)):
        found = _FIELD.fullmatch(line.rstrip())
        indent, tag, gap, value = found.groups("") if found else ("",) * 4
        if not fields:
            first, spacing = number, (len(indent), len(gap))
        if tag == "ER" and not value:
            yield from [(first, fields)] if fields else ()
            fields = {}
        elif tag == "TY" and fields:
            break
        elif tag and (len(indent), len(gap)) == spacing:  # A wrapped line can start "CI - 1.2".
            (values := fields.setdefault(tag, [])).append(value)
        elif fields:
            values[-1] = f"{values[-1]} {line.strip()}".strip()
    if fields:
        raise DataError(
            f'{source.name}, line {first}: this record does not end with "ER  -". '
            "Add that line or, if the file is cut off, export it again as RIS."
        )


def _row(fields: Fields) -> dict[str, str]:
    row, rest = {"title": "", "abstract": ""}, dict(fields)
    for column, tags in _COLUMNS.items():
        if tag := next((tag for tag in tags.split() if any(rest.get(tag, ()))), None):
            row[column] = (" " if column in ("title", "abstract") else "; ").join(rest.pop(tag))
    return row | {tag: "; ".join(values) for tag, values in rest.items()}


def _screened(notes: str) -> str | None:
    """A screening tool's decision: "" if it has none or several, and None if no tool was used."""
    if found := _ASREVIEW.search(notes):
        return "" if found[1] == "not_seen" else found[1]
    if found := _RAYYAN.search(notes):
        decisions = {decision.lower() for decision in re.findall(r'=> *"(\w+)"', found[1])}
        return decisions.pop() if decisions in ({"included"}, {"excluded"}) else ""
    return None


def _label_in(name: str) -> str:
    excluded, included = _EXCLUDED.search(name), _INCLUDED.search(_EXCLUDED.sub("", name))
    return "" if bool(excluded) == bool(included) else "excluded" if excluded else "included"
