"""The text and answer-key files of the Message Understanding Conferences."""

import re
from collections.abc import Iterator, Sequence

from kenmore.corpus.document import Document
from kenmore.corpus.formats.table import Note
from kenmore.corpus.source import Source
from kenmore.errors import DataError

_ID = r"[A-Z]+\d*-MUC\d-\d+"
_HEADING = re.compile(rf"^[ \t]*({_ID})[ \t]*(?:\(.*\)[ \t]*)?$", re.MULTILINE)
_TEMPLATE = re.compile(
    rf"^ *0\.[ \t]+MESSAGE:? ID[ \t]+({_ID}).*\n"
    r"(?:[ \t]*(?:;.*)?\n)*(?: *1\.[ \t]+(?:MESSAGE: TEMPLATE|TEMPLATE ID)[ \t]+(\S+))?",
    re.MULTILINE,
)
_COMMENT = re.compile(r"^[ \t]*;.*", re.MULTILINE)
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")


def is_texts(head: str) -> bool:
    return bool(_HEADING.match(_unix_lines(head).lstrip()))


def is_keys(head: str) -> bool:
    return bool(_TEMPLATE.match(_COMMENT.sub("", _unix_lines(head)).lstrip()))


def relevance(keys: Sequence[Source]) -> dict[str, int]:
    """For each text in the keys, 1 if any of its templates is filled, and otherwise 0."""
    labels: dict[str, int] = {}
    homes: dict[str, Source] = {}
    for source in keys:
        for id, template in _TEMPLATE.findall(_unix_lines(source.text())):
            if not template:
                raise DataError(
                    f"{source.name}: the key for {id} has no template number. Restore slot 1."
                )
            if homes.setdefault(id, source) is not source:
                raise DataError(
                    f"{homes[id].name} and {source.name} both hold keys for {id}. Give only one."
                )
            labels[id] = labels.get(id, 0) | (template not in ("*", "-"))
    return labels


def documents(source: Source, labels: dict[str, int], note: Note) -> Iterator[Document]:
    _, *parts = _HEADING.split(_unix_lines(source.text()))
    for id, body in zip(parts[::2], parts[1::2], strict=True):
        if labels and id not in labels:
            note(f"{source.name}: some texts have no key, and count as unlabelled.")
        paragraphs = (" ".join(lines.split()) for lines in _PARAGRAPH_BREAK.split(body))
        text = "\n\n".join(filter(None, paragraphs))
        label = (labels[id],) if id in labels else None
        yield Document(id, text, label, place=f"{source.name}, {id}")


def _unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
