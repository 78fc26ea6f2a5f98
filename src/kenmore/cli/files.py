"""Opening a command's data, and delivering its results."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import kenmore
from kenmore.model.tables import Cells


def read(
    data: list[str],
    output: str | Path | None,
    text: list[str] | None,
    id: str | None,
    encoding: str | None,
    also: str | Path | None = None,
    domain: str | None = None,
    **how: Any,
) -> Any:
    """Open the data, and refuse an output that would overwrite it, `also` or the domain."""
    from kenmore.circus.domains.domain import files_of
    from kenmore.corpus import check_output

    corpus = kenmore.read(data, text=text or (), id=id, encoding=encoding, **how)
    if output:
        check_output(output, [*corpus.paths, *map(Path, filter(None, [also])), *files_of(domain)])
    return corpus


def is_page(output: str | Path | None) -> bool:
    return str(output).lower().endswith((".html", ".htm"))


def write_list(
    entries: Iterable[Any], output: str, record: Callable[[Any], Any], cells: Callable[[Any], Cells]
) -> None:
    """Write things that are not documents, numbered from 1."""
    from kenmore.corpus import Columns, Document, write

    rows = ((Document(str(n), "", columns=Columns(())), e) for n, e in enumerate(entries, 1))
    write(output, rows, record=record, cells=cells)
