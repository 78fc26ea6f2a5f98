"""What the tabular formats share: rows, and finding the header in a grid of cells."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from kenmore.corpus import names
from kenmore.corpus.values import is_blank, listed
from kenmore.errors import DataError

Row = tuple[str, Mapping[str, Any]]
"""A place, and the values there by column."""
Cells = Sequence[Any]
Note = Callable[[str], None]

TOP_ROWS = 30
_LONGEST_NAME = 80
# "Relevant" and "include" are as likely to be labels as to be the names of columns.
_USUAL_NAMES = {*names.TITLE, *names.BODY, *names.MAYBE_BODY, *names.ID, "label", "labels", "class"}


class Table(NamedTuple):
    name: str
    rows: Callable[[], Iterator[Row]]


def filled(cells: Cells) -> int:
    return sum(not is_blank(cell) for cell in cells)


def usual_names(cells: Cells) -> int:
    """How many cells are what columns are usually called, in a row that could be a header."""
    if any(len(str(cell)) > _LONGEST_NAME for cell in cells):
        return 0
    return len(_USUAL_NAMES & {names.simplified(cell) for cell in cells})


def find_header(top: Sequence[Cells]) -> int:
    """The header's index among the first rows that are not blank. Titles may come before it."""
    width = max(map(filled, top))
    # Stray separators can make the rows below a header much wider than it is.
    wide = [
        index
        for index, cells in enumerate(top)
        if 2 * filled(cells) >= width or usual_names(cells) > 1 or "text" in cells
    ]
    best = max(wide, key=lambda index: (usual_names(top[index]), filled(top[index])))
    if usual_names(top[best]):
        return best
    return next(index for index in wide if filled(top[index]) >= min(width, max(2, width - 1)))


def rows_of_grid(name: str, grid: Iterable[Cells], note: Note) -> Iterator[Row]:
    """The rows under a grid's header, numbered as a spreadsheet shows them."""
    rows = ((n, cells) for n, cells in enumerate(grid, 1) if not all(map(is_blank, cells)))
    top = list(islice(rows, TOP_ROWS))
    if not top:
        return
    start = find_header([cells for _, cells in top])
    number, header = top[start]
    if start:
        note(f"{name}: the header is in row {number}; skipped what is above it.")
    columns = _column_names(header)
    used = {i for _, cells in top[start:] for i, cell in enumerate(cells) if not is_blank(cell)}
    margins = [column for i, column in enumerate(columns) if i not in used]

    for number, cells in chain(top[start + 1 :], rows):
        place = f"{name}, row {number}"
        if cells == header:
            note(f"{name}: skipped rows that repeat the header.")
            continue
        if len(cells) < len(columns):
            if cells == ["```"]:  # The end of a table copied from Markdown.
                continue
            note(f"{name}: some rows are shorter than the header; their last cells count as empty.")
            cells = [*cells, *[""] * (len(columns) - len(cells))]
        elif len(cells) > len(columns) and filled(cells[len(columns) :]):
            raise DataError(
                f"{place} has {len(cells)} cells, but the header has {len(columns)} "
                f"({listed(columns)}). Put double quotes around text that holds the separator."
            )
        row = dict(zip(columns, cells, strict=False))
        for column in margins:
            if is_blank(row[column]):
                del row[column]
        yield place, row


def _column_names(header: Cells) -> list[str]:
    columns: dict[str, None] = {}
    for position, cell in enumerate(header, 1):
        name = str(cell).strip() or f"column {position}"
        while name in columns:
            name = f"{name} (column {position})"
        columns[name] = None
    return list(columns)
