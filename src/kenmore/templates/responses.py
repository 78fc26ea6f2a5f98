"""Filled templates as a MUC response file."""

import os
from collections.abc import Iterable, Sequence

from kenmore.corpus.formats.muc import response
from kenmore.errors import OutputError
from kenmore.extraction.results import Extraction


def check_slots(path: str | os.PathLike[str], slots: Sequence[str]) -> None:
    if not slots:
        raise OutputError(
            f"{path}: a MUC response holds templates, and this model has none. Train it with a "
            "--domain that defines a template, or write .jsonl, .csv or .xlsx."
        )


def responses(extractions: Iterable[Extraction], slots: Sequence[str]) -> bytes:
    texts = (response(id, [e.template or {} for e in events], slots) for id, events in extractions)
    return "".join(texts).encode(errors="replace")
