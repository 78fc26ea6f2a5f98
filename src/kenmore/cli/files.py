"""What commands share: opening the data, guarding the output, and writing a list."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import kenmore
from kenmore.errors import DataError
from kenmore.model.tables import Cells


def read(
    data: list[str],
    output: str | Path | None,
    text: list[str] | None,
    id: str | None,
    encoding: str | None,
    model: Path | None = None,
    domain: str | None = None,
    **how: Any,
) -> Any:
    """Open the data, and refuse an output that would overwrite it, the model or the domain."""
    from kenmore.circus.domains.domain import files_of
    from kenmore.corpus import check_output

    corpus = kenmore.read(data, text=text or (), id=id, encoding=encoding, **how)
    if output:
        check_output(output, [*corpus.paths, *([model] if model else []), *files_of(domain)])
    return corpus


def check_model_name(output: Path, kind: str, example: str) -> None:
    """Refuse to save a model to standard output, or over a file that is something else."""
    from kenmore.model.storage import is_model

    taken = output.is_file() and output.stat().st_size and output.suffix != Path(example).suffix
    if str(output) == "-" or (taken and not is_model(output)):
        raise DataError(f"A {kind} would replace {output}. Use a name such as {example}.")


def write_list(
    entries: Iterable[Any], output: str, record: Callable[[Any], Any], cells: Callable[[Any], Cells]
) -> None:
    """Write things that are not documents, numbered from 1."""
    from kenmore.corpus import Columns, Document, write

    rows = ((Document(str(n), "", columns=Columns(())), e) for n, e in enumerate(entries, 1))
    write(output, rows, record=record, cells=cells)
