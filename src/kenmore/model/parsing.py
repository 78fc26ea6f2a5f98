"""Clauses for any text, with no training."""

from collections.abc import Iterator
from typing import Any, overload

from kenmore.circus.views import Parse, parse_texts
from kenmore.corpus import Document
from kenmore.english.batch import batched
from kenmore.model.inputs import unlabelled


@overload
def parse(data: str) -> Parse: ...
@overload
def parse(data: Any) -> list[Parse]: ...
def parse(data: Any) -> Parse | list[Parse]:
    """Analyse one text, or many: texts, rows, a data frame, a `Path` or `kenmore.read(...)`."""
    parses = [result for _, result in stream_parses(data)]
    return parses[0] if isinstance(data, str) else parses


def stream_parses(data: Any) -> Iterator[tuple[Document, Parse]]:
    """Each document with its parse, a batch at a time."""
    for documents, texts in batched((document, document.text) for document in unlabelled(data)):
        parses = parse_texts([document.id for document in documents], texts)
        yield from zip(documents, parses, strict=True)
