"""A project's documents, and the search through them."""

import json
import re
from collections.abc import Iterator, Mapping
from hashlib import blake2b
from typing import Any, NamedTuple

from kenmore.errors import DataError
from kenmore.project.store import Connection, Store

_PAGE = 500
_TERM = re.compile(r'"([^"]*)"|([^\s,"]+)')
_SURROGATE = re.compile("[\ud800-\udfff]")


class Item(NamedTuple):
    number: int
    id: str
    fields: Mapping[str, Any]
    text: str


def storable(text: str) -> str:
    """Half of a surrogate pair cannot be saved or shown. Each character keeps its offset."""
    return _SURROGATE.sub("\ufffd", text)


def fingerprint(text: str) -> bytes:
    """It ignores what a spreadsheet may change: white space, and a leading apostrophe."""
    return blake2b(" ".join(text.lstrip("'").split()).encode(), digest_size=16).digest()


def add(db: Connection, id: str, fields: Mapping[str, Any], text: str) -> int:
    number = size(db)
    row = number, fingerprint(text), id, json.dumps(fields, default=str), text
    db.execute("INSERT INTO documents VALUES (?, ?, ?, ?, ?)", row)
    db.execute("INSERT INTO words (rowid, text) VALUES (?, ?)", (number, text))
    return number


def size(db: Connection) -> int:
    return int(db.execute("SELECT coalesce(max(number) + 1, 0) FROM documents").fetchone()[0])


def numbers(db: Connection) -> dict[bytes, int]:
    """By fingerprint."""
    return dict(db.execute("SELECT fingerprint, number FROM documents"))


def item(db: Connection, number: int) -> Item:
    if not 0 <= number < size(db):
        raise DataError(f"This project has no document number {number}. Search for its words.")
    return _items(db, number, number + 1)[0]


def pages(store: Store, start: int, stop: int) -> Iterator[list[Item]]:
    """A few hundred at a time, with the file unlocked in between."""
    for first in range(start, stop, _PAGE):
        with store.reading() as db:
            page = _items(db, first, min(first + _PAGE, stop))
        yield page


def matches(db: Connection, words: str, most: int = -1) -> list[int]:
    """The documents that hold any of the words or "quoted phrases", in any inflection."""
    query = "SELECT rowid FROM words WHERE words MATCH ? LIMIT ?"
    return [number for (number,) in db.execute(query, (_query(words), most))]


def best_matches(db: Connection, words: str, most: int) -> list[tuple[int, list[str]]]:
    """Each with an excerpt, of which every second piece is a match."""
    query = (
        "SELECT rowid, snippet(words, 0, char(1), char(1), '…', 32) FROM words "
        "WHERE words MATCH ? ORDER BY rank LIMIT ?"
    )
    return [(n, excerpt.split("\x01")) for n, excerpt in db.execute(query, (_query(words), most))]


def _query(words: str) -> str:
    """Every term is quoted, so that nothing in it is read as an operator."""
    terms = _TERM.findall(storable(words).replace("\0", " "))
    return " OR ".join(f'"{phrase or word}"' for phrase, word in terms) or '""'


def _items(db: Connection, start: int, stop: int) -> list[Item]:
    query = "SELECT number, id, fields, text FROM documents WHERE number >= ? AND number < ?"
    rows = db.execute(f"{query} ORDER BY number", (start, stop))
    return [Item(number, id, json.loads(fields), text) for number, id, fields, text in rows]
