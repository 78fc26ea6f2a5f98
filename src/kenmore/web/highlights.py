"""A text cut at the edges of its fillers, which may overlap."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from kenmore.extraction.results import Event


class Mark(NamedTuple):
    start: int
    end: int
    role: str
    doubtful: bool  # Left for review.


class Piece(NamedTuple):
    text: str
    marks: list[Mark]  # Those that cover it, the narrowest first.
    ending: list[str]  # The roles of those that end with it.


def pieces(text: str, events: Sequence[Event]) -> Iterator[Piece]:
    """The whole text, but for the space around it."""
    found = {
        Mark(filler.start, filler.end, role, doubtful)
        for event in events
        for role, filler, doubtful in event.fillers()
    }
    marks = sorted(found, key=lambda mark: (mark.end - mark.start, mark.doubtful, mark.role))
    edges = {len(text) - len(text.lstrip()), len(text.rstrip())}
    edges.update(edge for mark in marks for edge in (mark.start, mark.end))
    for start, end in pairwise(sorted(edges)):
        over = [mark for mark in marks if mark.start <= start < mark.end]
        yield Piece(text[start:end], over, [*dict.fromkeys(m.role for m in over if m.end == end)])
