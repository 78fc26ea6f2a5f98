"""Continents, countries, regions and cities, looked up by name."""

import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from kenmore.english.specialists.passage import Value

TABLE = Path(__file__).parents[2] / "data" / "english" / "places.tsv"

_MODIFIERS = frozenset(
    "the northern southern eastern western northeastern northwestern southeastern southwestern "
    "central downtown neighboring neighbouring nearby mainland".split()
)
_ALSO_PEOPLE = ("Chad", "Jordan")
_QUALIFIER = re.compile(r"(?:,\s+|\s+[(\[])([\w.]+)(\s+[\w.]+)?")


class Place(NamedTuple):
    name: str
    kind: str
    country: str  # Empty where there is none, or where namesakes leave it open.
    namesakes: str  # The countries that have a town of this name.


def place_at(text: str, start: int, end: int, countries_only: bool) -> Value | None:
    place = find_place(text[start:end])
    if not place or (countries_only and (place.kind != "country" or place.name in _ALSO_PEOPLE)):
        return None
    country = place.country
    if place.namesakes and (after := _QUALIFIER.match(text, end)):
        within = find_place(after[1] + (after[2] or "")) or find_place(after[1])
        # "In London, U.S. officials said" is no address.
        if within and within.kind != "city" and within.country in place.namesakes.split():
            if within.kind == "region" or not (after[2] or within.country == "US"):
                country = within.country
    return {"type": "place", "place": place.name, "kind": place.kind, "country": country or None}


def place_key(name: str) -> str:
    """Lower case and single-spaced, without accents, stops or hyphens."""
    if not name.isascii():
        letters = unicodedata.normalize("NFD", name.replace("’", "'"))
        name = "".join(letter for letter in letters if not unicodedata.combining(letter))
    key = " ".join(name.lower().replace(".", "").replace("-", " ").split())
    return "st " + key[6:] if key.startswith("saint ") else key


@lru_cache(maxsize=1 << 15)
def find_place(phrase: str) -> Place | None:
    key, rows = place_key(phrase).removesuffix("'s"), _rows()
    while key not in rows:
        modifier, _, key = key.partition(" ")
        if modifier not in _MODIFIERS:
            return None
    return Place(*rows[key].split("\t"))


@cache
def _rows() -> dict[str, str]:
    return dict(line.split("\t", 1) for line in TABLE.read_text("utf-8").splitlines())


@cache
def country_named(code: str) -> str:
    """The name of the country that has an ISO 3166 code."""
    return next(
        (row.split("\t")[0] for row in _rows().values() if f"\tcountry\t{code}\t" in row), code
    )
