"""Excel and OpenDocument workbooks."""

import zipfile
from collections.abc import Iterator
from itertools import islice

from kenmore.corpus import limits, names
from kenmore.corpus.formats.table import (
    TOP_ROWS,
    Cells,
    Note,
    Row,
    Table,
    filled,
    find_header,
    rows_of_grid,
    usual_names,
)
from kenmore.corpus.formats.workbook import rejoined
from kenmore.corpus.source import Source
from kenmore.corpus.values import as_typed, listed
from kenmore.errors import DataError

_MORE_THAN_A_COVER = 2000  # characters
_NOT_ON_A_COVER = {*names.BODY, "id", "label"}


def read(source: Source, note: Note) -> Table:
    sheets = _visible_sheets(source)
    if not sheets:
        return Table(source.name, lambda: iter(()))
    chosen = max(sheets, key=lambda sheet: _promise(sheets[sheet]))
    name, grid = source.name, sheets.pop(chosen)
    if sheets:
        note(
            f'{name}: read the sheet "{chosen}" and skipped {listed([*sheets])}. '
            "To read another sheet, save it as a file of its own."
        )
        name = f'{name}, sheet "{chosen}"'

    def rows() -> Iterator[Row]:
        cells = ([*map(as_typed, row)] for row in grid)
        return ((place, rejoined(row)) for place, row in rows_of_grid(name, cells, note))

    return Table(name, rows)


def _visible_sheets(source: Source) -> dict[str, list[Cells]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if zipfile.is_zipfile(source.path):
            with zipfile.ZipFile(source.path) as archive:
                limits.check_archive(archive)
        with CalamineWorkbook.from_path(source.path) as book:
            grids: dict[str, list[Cells]] = {}
            for about in book.sheets_metadata:
                if about.visible == SheetVisibleEnum.Visible:
                    sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                    # One stray cell far down makes a million empty rows.
                    rows = sheet.iter_rows() if sheet.end else ()
                    grids[about.name] = [row if row.count("") < len(row) else () for row in rows]
    except DataError:
        raise
    except (CalamineError, NotImplementedError, OSError, ValueError, zipfile.BadZipFile) as error:
        raise DataError(
            f"{source.name} cannot be opened as a workbook ({error}). "
            "Save it again as .xlsx or .csv, with no password."
        ) from None
    return {name: grid for name, grid in grids.items() if any(map(filled, grid))}


def _promise(grid: list[Cells]) -> tuple[bool, int, int]:
    """The measures are capped, so that the first real table wins, and not the largest."""
    top = list(islice(filter(filled, grid), TOP_ROWS))
    header, *body = top[find_header(top) :]
    size = sum(len(str(cell)) for cells in body for cell in cells)
    named = usual_names(header) > 0 and not _NOT_ON_A_COVER.isdisjoint(
        map(names.simplified, header)
    )
    return named and size > 0, min(size, _MORE_THAN_A_COVER), min(len(body), TOP_ROWS // 2)
