"""Opening a command's data, and delivering its results."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import kenmore
from kenmore.cli.terminal import counting, out, show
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


def deliver(
    results: Iterable[tuple[Any, Any]],
    output: str | None,
    screen: Callable[[Any], Any],
    cells: Callable[[Any], Cells],
) -> None:
    """Write results to a file, draw them for a person, or pass them down a pipe as JSON Lines."""
    from kenmore.corpus import write

    if output is None and out.is_terminal:
        for _, result in results:
            show(screen(result))
        return
    if output not in (None, "-") or not out.is_terminal:
        results = counting(results)
    write(output or "-", results, record=lambda result: result.to_json(), cells=cells)


def write_list(
    entries: Iterable[Any], output: str, record: Callable[[Any], Any], cells: Callable[[Any], Cells]
) -> None:
    """Write things that are not documents, numbered from 1."""
    from kenmore.corpus import Columns, Document, write

    rows = ((Document(str(n), "", columns=Columns(())), e) for n, e in enumerate(entries, 1))
    write(output, rows, record=record, cells=cells)
