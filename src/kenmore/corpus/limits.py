"""How large an input may be. Each limit is checked before the memory is spent."""

import zipfile
from typing import Any

from kenmore.errors import DataError

DOCUMENT = 10_000_000  # Characters.
ROW = 100_000_000  # Characters in one line or cell, where each may be written as an escape.
WHOLE_FILE = 500_000_000  # Bytes, of a file that is not streamed.
ARCHIVE = 4_000_000_000  # Bytes in a workbook or a model, once it is decompressed.
NESTING = 100
_ANY_FILE, _EXPANSION = 100_000_000, 500  # Bytes that any file may expand to, or times its size.


def check_expansion(name: str, packed: int, unpacked: int) -> None:
    if unpacked > max(_ANY_FILE, _EXPANSION * packed):
        raise DataError(
            f"{name} expands to more than {_EXPANSION} times its size, which real text does not. "
            "Check where it came from, and save it again without compression."
        )


def check_archive(archive: zipfile.ZipFile) -> None:
    """A workbook or a model, by the sizes that it declares."""
    name, members = archive.filename or "It", archive.infolist()
    unpacked = sum(member.file_size for member in members)
    check_expansion(name, sum(member.compress_size for member in members), unpacked)
    if unpacked > ARCHIVE:
        raise DataError(
            f"{name} holds {unpacked / 1e9:.1f} GB, and the limit is {ARCHIVE / 1e9:.0f}. "
            "Use fewer rows or, for a workbook, save it as .csv."
        )


def check_nesting(place: str, value: Any) -> None:
    level = [value]
    for _ in range(NESTING):
        inner = (each.values() if type(each) is dict else each for each in level)
        if not (level := [v for values in inner for v in values if type(v) in (dict, list)]):
            return
    raise DataError(f"{place} is nested more than {NESTING} deep. Correct or remove it.")
