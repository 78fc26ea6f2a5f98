"""The case engine on TiMBL's files, which have a case on each line and its class last."""

import os
import re
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from kenmore.cases import CaseBase, Method, Outcome, cross_validate
from kenmore.corpus.source import Source
from kenmore.errors import DataError
from kenmore.kernel.compiler import Array

_SEPARATORS = {",": "commas", "\t": "tabs", " ": "spaces"}
_TRIAL = 10_000  # The cases that are enough to choose a weighting.


@dataclass(frozen=True)
class CaseFile:
    separator: str
    lines: list[str]
    rows: list[list[str]]

    def contexts(self) -> list[dict[str, str]]:
        names = [str(number) for number in range(1, len(self.rows[0]))]
        return [dict(zip(names, row, strict=False)) for row in self.rows]

    def classes(self) -> Array:
        return np.array([row[-1] for row in self.rows], object)

    def annotated(self, predictions: Array) -> str:
        """Each line with its prediction appended."""
        pairs = zip(self.lines, predictions, strict=True)
        return "".join(f"{line}{self.separator}{prediction}\n" for line, prediction in pairs)


def read_cases(
    path: str | os.PathLike[str], like: CaseFile | None = None, encoding: str | None = None
) -> CaseFile:
    """Read a file in the column, tabbed or C4.5 format. It must have the fields of `like`."""
    source = Source(Path(path), encoding)
    stripped = (line.rstrip(" \t\x1a").lstrip(" ") for line in re.split("\r*\n|\r", source.whole()))
    lines = {number: line for number, line in enumerate(stripped, 1) if line.strip()}
    if not lines:
        raise DataError(f"{source.name} has no cases. Put one on each line, with its class last.")
    separator, width = _layout(list(lines.values()), len(like.rows[0]) if like else None)
    if separator == ",":  # C4.5 may end a case with a full stop.
        lines = {number: line.removesuffix(".") for number, line in lines.items()}
    rows = [_fields(line, separator) for line in lines.values()]
    for number, row in zip(lines, rows, strict=True):
        place = f"{source.name}, line {number}"
        if len(row) == 1:
            raise DataError(
                f"{place} has only one field. Give the features and then the class, "
                "separated by spaces, tabs or commas."
            )
        if len(row) != width:
            raise DataError(
                f"{place} has {len(row)} fields separated by {_SEPARATORS[separator]}, but "
                f"{'the training cases' if like else 'other lines'} have {width}. "
                "Give every feature and then the class, with no separator inside a value."
            )
        if not row[-1]:
            raise DataError(f"{place} ends with no class. Give one, or ? if it is not known.")
    return CaseFile(separator, list(lines.values()), rows)


def solve_cases(
    train: CaseFile, test: CaseFile, method: Method, choose: bool = False
) -> tuple[Method, Outcome]:
    """With `choose`, gain ratios replace the method's weights if they cross-validate better."""
    base = CaseBase()
    base.extend(train.contexts(), train.classes())
    if choose and len(base) > 1:
        trial = base.ids[:: -(-len(base) // _TRIAL)]
        rivals = method, replace(method, weighting="gain-ratio")
        method = max(rivals, key=lambda rival: cross_validate(base, rival, among=trial).accuracy)
    _, votes = method.fit(base).solve(base.encode(test.contexts()))
    return method, Outcome(np.arange(len(test.rows)), test.classes(), votes.winners)


def _layout(lines: list[str], expected: int | None) -> tuple[str, int]:
    """The separator that gives most lines one width, and that width. Values may hold the others."""

    def fit(separator: str) -> tuple[int, int]:
        widths = Counter(len(_fields(line, separator)) for line in lines[:1000])
        width = expected or widths.most_common(1)[0][0]
        return (widths[width] if width > 1 else 0), width

    separator = max(_SEPARATORS, key=lambda s: (fit(s), s in lines[0]))
    return separator, fit(separator)[1]


def _fields(line: str, separator: str) -> list[str]:
    if separator == " ":
        return [field for field in line.replace("\t", " ").split(" ") if field]
    return [field.strip() for field in line.split(separator)]
