"""JSON Lines, and JSON arrays of objects."""

import json
import re
from collections.abc import Iterator
from typing import Any

from kenmore.corpus import limits
from kenmore.corpus.formats.table import Row, Table
from kenmore.corpus.source import Source
from kenmore.errors import DataError

# Python writes NaN for a missing value, though JSON has no such thing.
_DECODER = json.JSONDecoder(parse_constant=lambda _: None, strict=False)
_FLAT = {str, int, float, bool, type(None)}
_OBJECTS = re.compile(r'\s*(?:(?:#|//|```).*\n\s*)?(?:\[\s*)?\{\s*"')
_ONE_VALUE = re.compile(r"\s*(\[|\{[ \t]*[\r\n])")


def read(source: Source) -> Table:
    rows = _items if _ONE_VALUE.match(source.head()) else _lines
    return Table(source.name, lambda: rows(source))


def recognises(head: str) -> bool:
    return bool(_OBJECTS.match(head))


def _lines(source: Source) -> Iterator[Row]:
    for number, line in enumerate(source.lines(), 1):
        if not line.isspace():
            yield _row(f"{source.name}, line {number}", _decode(line.rstrip(), source.name, number))


def _items(source: Source) -> Iterator[Row]:
    value = _decode(source.whole(), source.name, 1)
    for number, item in enumerate(value if isinstance(value, list) else [value], 1):
        yield _row(f"{source.name}, item {number}", item)


def _decode(text: str, name: str, line: int) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        line += error.lineno - 1
        cause = f"{error.msg.removesuffix(' at')} at character {error.colno}"
    except (ValueError, RecursionError):
        cause = "a number is too long, or the nesting too deep"
    raise DataError(f"{name}, line {line} is not valid JSON ({cause}). Correct or remove it.")


def _row(place: str, value: Any) -> Row:
    if not isinstance(value, dict):
        raise DataError(f'{place} is not a JSON object. Write each document as {{"text": "..."}}.')
    if not _FLAT.issuperset(map(type, value.values())):
        limits.check_nesting(place, value)
    return place, value
