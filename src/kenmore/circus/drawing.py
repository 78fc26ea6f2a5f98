"""Sentences laid out for reading: the same entries for a terminal and for a notebook."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from kenmore.circus.views import Phrase, Sentence

_CELL = '<td style="text-align:left;vertical-align:top">'


class Entry(NamedTuple):
    """A clause or a frame."""

    heading: str
    notes: str
    slots: list[tuple[str, str]]
    is_frame: bool


def entries(sentence: Sentence) -> Iterator[Entry]:
    for clause in sentence.clauses:
        notes = [
            clause.voice,
            *(n for n in (clause.status, clause.role) if n not in ("asserted", "main")),
        ]
        yield Entry(clause.verb.describe(), ", ".join(map(str, notes)), _slots(clause.slots), False)
    for frame in sentence.frames:
        note = f"“{frame.trigger.describe()}”, {frame.status}"
        yield Entry(frame.concept.upper(), note, _slots(frame.slots), True)


def html(sentences: list[Sentence]) -> str:
    """The classes keep a notebook from reading dollar signs as mathematics."""
    parts = []
    for sentence in sentences:
        parts.append(f"<p>{escape(sentence.text)}</p><table>")
        for heading, notes, slots, is_frame in entries(sentence):
            tag = "mark" if is_frame else "b"
            lines = "<br>".join(f"<i>{escape(slot)}</i> {escape(text)}" for slot, text in slots)
            parts.append(f"<tr>{_CELL}<{tag}>{escape(heading)}</{tag}>{_CELL}{escape(notes)}")
            parts.append(f"{_CELL}{lines}")
        parts.append("</table>")
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _slots(slots: dict[str, list[Phrase]]) -> list[tuple[str, str]]:
    return [(slot, phrase.describe(notes=True)) for slot in slots for phrase in slots[slot]]
