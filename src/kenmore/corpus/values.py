"""Single values, as tables and arrays hold them and as messages show them."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any


def plain(value: Any) -> Any:
    """A numpy or pandas value as Python's own, with None for every kind of missing value."""
    if type(value).__name__ in ("NAType", "NaTType"):
        return None
    if hasattr(value, "tolist"):
        value = value.tolist()
    return None if isinstance(value, float) and value != value else value


def as_typed(value: Any) -> Any:
    """Undo the widening of whole numbers to floats that spreadsheets and data frames apply."""
    return int(Decimal(str(value))) if isinstance(value, float) and value.is_integer() else value


def is_blank(value: Any) -> bool:
    return value is None or (isinstance(value, str) and (not value or value.isspace()))


def listed(values: Sequence[Any], limit: int = 20) -> str:
    """Values for a sentence: `"a", "b" and "c"`."""
    shown = [f'"{text:.60}…"' if len(text) > 60 else f'"{text}"' for text in map(str, values)]
    if len(shown) > limit:
        shown[limit:] = [f"{len(shown) - limit} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))
