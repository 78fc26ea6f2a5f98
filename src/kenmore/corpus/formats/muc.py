"""The text, answer-key and response files of the Message Understanding Conferences."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from kenmore.corpus.answers import UNTYPED
from kenmore.corpus.document import Answer, Document, Fill, Mention, Slots
from kenmore.corpus.formats.table import Note
from kenmore.corpus.source import Source
from kenmore.errors import DataError

_ID = r"[A-Z]+\d*-MUC\d-\d+"
_HEADING = re.compile(rf"^[ \t]*({_ID})[ \t]*(?:\(.*\)[ \t]*)?$", re.MULTILINE)
_OPENING = re.compile(r" *0\.[ \t]+MESSAGE:? ID[ \t]+(\S+)")
_NUMBER = re.compile(r" *1\.[ \t]+(?:MESSAGE: TEMPLATE|TEMPLATE ID)[ \t]+(\S.*)")
_SLOT = re.compile(r" {0,3}\d+\.[ \t]+(\S.*?)(?:(?:\t| {2}| (?=\"))\s*(.*))?")
_STRING = r'"(?:[^"\\]|\\.)*"'
_FILL = re.compile(rf"(\?)?\s*(.*?)(?::\s*(-|{_STRING}(?:\s*/\s*{_STRING})*))?")
_COMMENT = re.compile(r"^[ \t]*;.*", re.MULTILINE)
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
_EMPTY, _INAPPLICABLE = "-", "*"
_MARGIN = 36


class Template(NamedTuple):
    slots: Slots
    optional: bool


def is_texts(head: str) -> bool:
    return bool(_HEADING.match(_unix_lines(head).lstrip()))


def is_keys(head: str) -> bool:
    return bool(_OPENING.match(_COMMENT.sub("", _unix_lines(head)).lstrip()))


def documents(
    source: Source, keys: Mapping[str, tuple[Answer, ...]], note: Note
) -> Iterator[Document]:
    _, *parts = _HEADING.split(_unix_lines(source.whole()))
    for id, body in zip(parts[::2], parts[1::2], strict=True):
        if keys and id not in keys:
            note(f"{source.name}: some texts have no key, and count as unlabelled.")
        paragraphs = (" ".join(lines.split()) for lines in _PARAGRAPH_BREAK.split(body))
        text = "\n\n".join(filter(None, paragraphs))
        label = (int(bool(keys[id])),) if id in keys else None
        yield Document(id, text, label, place=f"{source.name}, {id}", answers=keys.get(id))


def answers(keys: Sequence[Source]) -> dict[str, tuple[Answer, ...]]:
    """For each text in the keys, an answer for each of its filled templates."""
    found: dict[str, tuple[Answer, ...]] = {}
    homes: dict[str, Source] = {}
    for source in keys:
        for id, filled in templates(source.whole(), source.name).items():
            if homes.setdefault(id, source) is not source:
                raise DataError(
                    f"{homes[id].name} and {source.name} both hold keys for {id}. Give only one."
                )
            found[id] = tuple(_answer(template.slots) for template in filled)
    return found


def templates(text: str, name: str) -> dict[str, list[Template]]:
    """The filled templates of each message in a file of keys or responses."""
    found: dict[str, list[Template]] = {}
    for id, lines in _blocks(text):
        if not (number := _NUMBER.match(lines[0][1] if lines else "")):
            raise DataError(f"{name}: the key for {id} has no template number. Restore slot 1.")
        found.setdefault(id, [])
        if number[1] not in (_EMPTY, _INAPPLICABLE):
            found[id].append(Template(_slots(lines[1:], name), "OPTIONAL" in number[1]))
    return found


def response(id: str, filled: Sequence[Slots], names: Iterable[str]) -> str:
    """A message's templates as text. If it has none, one is written with its slots starred."""
    lines = []
    for number, slots in enumerate(filled or [dict.fromkeys(names)], 1):
        heading = {
            "MESSAGE: ID": [Fill(("_".join(id.split()),))],
            "MESSAGE: TEMPLATE": [Fill((str(number),))] if filled else None,
        }
        for place, (slot, fills) in enumerate([*heading.items(), *slots.items()]):
            label = f"{f'{place}.':<3} {slot}  ".ljust(_MARGIN)
            written = [_INAPPLICABLE] if fills is None else map(str, fills)
            lines.append(label + ("\n".ljust(_MARGIN + 1).join(written) or _EMPTY))
        lines.append("")
    return "\n".join([*lines, ""])


def _answer(slots: Slots) -> Answer:
    """The slots that quote the text are the roles, and the first one named "type" is the type."""
    roles = {
        name.lower(): [tuple(map(Mention, fill.values)) for fill in quoted]
        for name, fills in slots.items()
        if (quoted := [fill for fill in fills or () if fill.quoted])
    }
    kinds = next((fills for name, fills in slots.items() if name.endswith("TYPE")), None)
    return Answer(kinds[0].values[0].lower() if kinds else UNTYPED, roles, slots)


def _blocks(text: str) -> list[tuple[str, list[tuple[int, str]]]]:
    """Each template's message, and its other lines with their numbers."""
    blocks: list[tuple[str, list[tuple[int, str]]]] = []
    for number, line in enumerate(_COMMENT.sub("", _unix_lines(text)).split("\n"), 1):
        if opening := _OPENING.match(line):
            blocks.append((opening[1], []))
        elif blocks and line.strip():
            blocks[-1][1].append((number, line.rstrip()))
    return blocks


def _slots(lines: list[tuple[int, str]], file: str) -> Slots:
    written: dict[str, list[str]] = {}
    for number, line in lines:
        if slot := _SLOT.fullmatch(line):
            written[slot[1]] = [slot[2] or _EMPTY]
        elif written and line[0].isspace():
            written[next(reversed(written))].append(line.strip())
        else:
            raise DataError(
                f"{file}, line {number}: this is neither a numbered slot nor an indented fill. "
                "Correct it, or put a semicolon before it to make it a comment."
            )
    return {
        name: None if fills == [_INAPPLICABLE] else [f for f in map(_fill, fills) if f.values]
        for name, fills in written.items()
    }


def _fill(line: str) -> Fill:
    parts = _FILL.fullmatch(line)
    assert parts
    optional, body, referents = parts.groups("")
    quoted = body.startswith('"')
    values = _strings(body) if quoted else tuple(map(_unbracketed, body.split("/")))
    given = tuple(value for value in values if value not in ("", _EMPTY, _INAPPLICABLE))
    named = tuple(referent for referent in _strings(referents) if referent != _EMPTY)
    return Fill(given, named, quoted, bool(optional) or _EMPTY in values)


def _strings(text: str) -> tuple[str, ...]:
    found = (re.sub(r"\\(.)", r"\1", string[1:-1]) for string in re.findall(_STRING, text))
    return tuple(filter(None, map(str.strip, found))) or ((text.strip('" '),) if text else ())


def _unbracketed(value: str) -> str:
    value = value.strip()
    return value[1:-1].strip() if value.startswith("(") and value.endswith(")") else value


def _unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
