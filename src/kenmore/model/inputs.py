"""What the API accepts as documents. The rule is that a string never names a file by surprise."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from hashlib import blake2b
from itertools import chain, islice
from typing import Any

import numpy as np

from kenmore.corpus import Classes, Columns, Corpus, Document, from_texts, read
from kenmore.corpus.answers import in_one_spelling
from kenmore.corpus.classes import NO_LABELS
from kenmore.corpus.labels import NO, YES, meaning
from kenmore.errors import DataError
from kenmore.kernel.compiler import Array

_SUFFIXES = "csv tsv txt md json jsonl ndjson xls xlsx xlsm xlsb ods parquet pq ris pdf doc docx"
FILE_NAME = re.compile(r".{0,200}\S\.(" + _SUFFIXES.replace(" ", "|") + r")(\.gz)?", re.IGNORECASE)


def unlabelled(data: Any, usual: Columns | None = None) -> Iterable[Document]:
    """Texts, rows, a data frame, paths given as `Path`, or what `kenmore.read` returns."""
    if isinstance(data, str):
        if FILE_NAME.fullmatch(data) and " " not in data and "://" not in data:
            raise DataError(
                f'"{data}" would be read as text. For the file, pass kenmore.read(...).'
            )
        return from_texts([data])
    if isinstance(data, Corpus):
        return data
    if isinstance(data, os.PathLike | dict) or hasattr(data, "columns") or not np.iterable(data):
        return read(data, usual=usual)
    items = iter(data)
    first = list(islice(items, 1))
    if first and isinstance(first[0], Document):
        return chain(first, items)
    if first and not isinstance(first[0], str | float | None):
        return read(chain(first, items), usual=usual)
    return _numbered(chain(first, items))


def labelled(data: Any, labels: Iterable[Any] | None, **columns: Any) -> Corpus:
    """Texts with their labels, or else paths, rows or a data frame with a label column."""
    if labels is not None:
        return from_texts(data, labels)
    if isinstance(data, Corpus):
        if not data.labelled or any(columns[name] for name in columns if name != "usual"):
            raise DataError("Give labelled=True, and any column names, to kenmore.read itself.")
        return data
    first = data[0] if isinstance(data, list | tuple) and data else None
    if isinstance(first, str) and " " in first and not os.path.exists(first):  # noqa: PTH110
        raise DataError(f"{first!r:.60} names no file. If these are texts, pass their labels too.")
    return read(data, labelled=True, **columns)


def supervised(corpus: Corpus) -> tuple[list[Document], list[str]]:
    """The documents that have labels or answers, and notes on how they were read."""
    everything = list(corpus)
    documents = [d for d in everything if d.labels is not None or d.answers is not None]
    notes = list(corpus.notes)
    if not documents:
        raise DataError(f"{NO_LABELS} For answers, name their columns with --role.")
    if left_out := len(everything) - len(documents):
        wanted = "label or answer" if any(d.answers for d in documents) else "label"
        notes.append(f"Documents left out for having no {wanted}: {left_out:,}.")
    return documents, notes


def annotated(documents: Sequence[Document], classes: Classes | None) -> list[Document]:
    """The documents whose events are known, each role and type in its commonest spelling.

    A document with no answers has no events if it is labelled irrelevant, or if it has an empty
    list of them and is not labelled relevant. If no document has answers, none is annotated.
    """
    if all(document.answers is None for document in documents):
        return []
    known = [
        replace(document, answers=document.answers or ())
        for document, relevant in zip(documents, _relevance(documents, classes), strict=True)
        if document.answers or relevant is False or (document.answers == () and not relevant)
    ]
    return in_one_spelling(known)


def _relevance(documents: Sequence[Document], classes: Classes | None) -> list[bool | None]:
    """What each document's labels say about its having events, or None if they say nothing."""
    if classes and classes.kind == "binary":
        positive = classes.targets(documents)[:, 0].tolist()
        sides = [None if d.labels is None else p for d, p in zip(documents, positive, strict=True)]
        answered = [side for d, side in zip(documents, sides, strict=True) if d.answers]
        # Labels such as "deal" and "other" do not say which is irrelevant, but the answers do.
        for empty in (False, True):
            if meaning(classes.names[empty]) == NO or 10 * answered.count(empty) <= len(answered):
                return [None if side is None else side != empty for side in sides]
    said = {(): False, (NO,): False, (YES,): True}
    return [None if d.labels is None else said.get((*map(meaning, d.labels),)) for d in documents]


def fingerprints(documents: Iterable[Document]) -> Array:
    """A number for each text, to recognise training documents later."""
    texts = (" ".join(d.text.split()).encode(errors="replace") for d in documents)
    return np.frombuffer(b"".join(blake2b(t, digest_size=8).digest() for t in texts), np.uint64)


def _numbered(texts: Iterable[Any]) -> Iterator[Document]:
    for number, text in enumerate(texts, 1):
        if not isinstance(text, str):
            raise DataError(f'Text {number} is {text!r:.60}, not a string. Use "" for no text.')
        yield Document(str(number), str(text))
