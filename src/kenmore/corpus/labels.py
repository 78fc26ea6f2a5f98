"""How people write labels, and which spellings mean the same."""

import ast
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from kenmore.corpus.document import Label
from kenmore.corpus.values import is_blank, plain
from kenmore.errors import DataError, OptionError

YES, NO = "yes", "not yes"
_YES_WORDS = {"1", "yes", "y", "true", "relevant", "include", "included", "positive", "pos", "keep"}
_NO_WORDS = {"0", "no", "n", "false", "irrelevant", "exclude", "excluded", "negative", "neg"}
_MISSING = {"n/a", "#n/a", "nan"}
_TICKS = {"x", "✓", "✔"}
_NEGATION = re.compile(r"(?:not|non|no)[ _-]+(.+)")
_WHOLE_NUMBER = re.compile(r"(-?\d+)[.,]00?")


@lru_cache(maxsize=4096, typed=True)
def meaning(label: Label) -> str:
    """The key that all spellings of one label share. The opposite of a key is "not " + key."""
    key = " ".join(str(label).casefold().split())
    if number := _WHOLE_NUMBER.fullmatch(key):
        key = number[1]
    if negated := _NEGATION.fullmatch(key):
        return NO if negated[1] in _YES_WORDS else f"not {negated[1]}"
    return YES if key in _YES_WORDS else NO if key in _NO_WORDS else key


def labels_of(value: Any, place: str) -> tuple[Label, ...] | None:
    """The labels in one label or a collection of them."""
    value = plain(value)
    if is_blank(value):
        return None
    labels = [*map(plain, value)] if isinstance(value, list | tuple | set) else [value]
    for label in labels:
        if not isinstance(label, Label | None):
            raise OptionError(
                f"{place}: a label must be a word or a number, not a {type(label).__name__}.",
                "Correct it, or choose another column with --label.",
            )
    return tuple(x.strip() if isinstance(x, str) else x for x in labels if not is_blank(x))


def labels_in_row(
    row: Mapping[str, Any], columns: Sequence[str], place: str
) -> tuple[Label, ...] | None:
    """The labels in one column, or the names of the columns that say yes if there are several."""
    if len(columns) == 1:
        return labels_of(_split(row.get(columns[0])), place)
    answers = {name: row[name] for name in columns if not is_blank(row.get(name))}
    if not answers:
        return None
    return tuple(name for name, answer in answers.items() if _says_yes(answer, name, place))


def _split(cell: Any) -> Any:
    if not isinstance(cell, str) or is_blank(cell):
        return cell
    if cell.strip().casefold() in _MISSING:
        return None
    if cell.startswith("[") and cell.endswith("]"):  # How pandas saves a list.
        with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            return ast.literal_eval(cell)
    return re.split(r"[;|]", cell)


def _says_yes(answer: Any, column: str, place: str) -> bool:
    key = meaning(str(answer))
    if key not in (YES, NO, *_TICKS):
        raise DataError(
            f'{place}: "{answer}" in the column "{column}" is neither yes nor no. '
            "Correct it: when --label is repeated, each column says whether its class applies."
        )
    return key != NO
