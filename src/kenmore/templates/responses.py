"""Filled templates as a MUC response file."""

import os
from collections.abc import Iterable, Sequence

from kenmore.corpus import atomic
from kenmore.corpus.formats.muc import response
from kenmore.errors import OutputError
from kenmore.extraction.results import Extraction


def write_responses(
    path: str | os.PathLike[str], extractions: Iterable[Extraction], slots: Sequence[str]
) -> None:
    if not slots:
        raise OutputError(
            f"{path}: a MUC response holds templates, and this model has none. Train it with a "
            "--domain that defines a template, or write .jsonl, .csv or .xlsx."
        )
    with atomic(path) as draft, draft.open("w", encoding="utf-8", errors="replace") as file:
        for id, events in extractions:
            file.write(response(id, [event.template or {} for event in events], slots))
