"""Excel output."""

import datetime
import json
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

from kenmore.errors import OutputError

MAX_CELL = 32_767
MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
_PART = re.compile(r" \(part \d+\)$")
_DATES = {"date": datetime.date, "datetime": datetime.datetime}
_WIDTHS = (8, 60)
_ROWS_FOR_WIDTHS = 200
# Only what Excel will show exactly as it was typed: not 007, 1.50 or a long id.
_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,8}|-?(?:0|[1-9][0-9]{0,4})\.[0-9]{0,4}[1-9]")


def spread(row: Mapping[str, Any]) -> dict[str, Any]:
    """Carry text that is too long for a cell over into further columns."""
    cells = {}
    for name, value in row.items():
        cells[name] = value
        if isinstance(value, str) and len(value) > MAX_CELL // 2:
            # Excel counts an emoji as two characters.
            size = MAX_CELL if max(value) <= "\uffff" else MAX_CELL // 2
            for part, start in enumerate(range(0, len(value), size), 1):
                cells[f"{name} (part {part})" if start else name] = value[start : start + size]
    return cells


def rejoined(row: Mapping[str, Any]) -> dict[str, Any]:
    """Move what `spread` carried over back into its own column."""
    cells: dict[str, Any] = {}
    for name, value in row.items():
        whole = _PART.sub("", name)
        if whole in cells and len(str(cells[whole])) >= MAX_CELL // 2:
            cells[whole], value = f"{cells[whole]}{value}", ""
        cells[name] = value
    return cells


def stored(rows: Iterable[Sequence[Any]]) -> bytes:
    """Rows that wait for their workbook. No cell is a dict, so one can stand for a date."""

    def tagged(cell: Any) -> Any:
        return (
            {type(cell).__name__: cell.isoformat()} if type(cell) in _DATES.values() else str(cell)
        )

    return json.dumps(list(rows), default=tagged).encode()


def restored(data: bytes) -> Any:
    def dated(tagged: dict[str, str]) -> Any:
        ((kind, text),) = tagged.items()
        return _DATES[kind].fromisoformat(text)

    return json.loads(data, object_hook=dated)


def write(path: Path, header: list[str], rows: Iterator[list[Any]]) -> None:
    import xlsxwriter

    if len(header) > MAX_COLUMNS:
        raise OutputError(f"Excel cannot hold {len(header)} columns. Write .jsonl instead.")
    with tempfile.TemporaryDirectory(prefix=".kenmore-", dir=path.parent) as scratch:
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        book = xlsxwriter.Workbook(path, options)
        _add_sheet(book, "Results", header, rows)
        for number, first in enumerate(rows, 2):
            _add_sheet(book, f"Results {number}", header, chain([first], rows))
        try:
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None


def _add_sheet(book: Any, name: str, header: list[str], rows: Iterator[list[Any]]) -> None:
    """Fill one sheet, and leave in `rows` what does not fit."""
    sheet = book.add_worksheet(name)
    bold = book.add_format({"bold": True})
    dates = {
        datetime.date: book.add_format({"num_format": "yyyy-mm-dd"}),
        datetime.datetime: book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"}),
    }
    rows = islice(rows, MAX_ROWS - 1)
    top = list(islice(rows, _ROWS_FOR_WIDTHS))
    for column, title in enumerate(header):
        longest = max(len(str(cell)) for cell in (title, *(row[column] for row in top)))
        sheet.set_column(column, column, min(max(longest + 3, _WIDTHS[0]), _WIDTHS[1]))
        _write_text(sheet, 0, column, title, bold)
    last = 0
    for last, cells in enumerate(chain(top, rows), 1):
        for column, cell in enumerate(cells):
            if isinstance(cell, bool):
                sheet.write_boolean(last, column, cell)
            elif _is_number(cell):
                sheet.write_number(last, column, float(cell))
            elif type(cell) in dates and cell.year > 1900 and not getattr(cell, "tzinfo", None):
                sheet.write_datetime(last, column, cell, dates[type(cell)])
            elif cell not in (None, ""):
                _write_text(sheet, last, column, str(cell))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, last, max(len(header) - 1, 0))


def _is_number(cell: Any) -> bool:
    if isinstance(cell, str):
        return bool(_NUMBER.fullmatch(cell))
    return isinstance(cell, int | float) and abs(cell) < 1e15


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any = None) -> None:
    text = text.encode(errors="replace").decode()  # XML cannot hold a lone surrogate.
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for markup.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    else:
        sheet.write_string(row, column, text, style)
