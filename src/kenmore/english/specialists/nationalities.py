"""The country that an adjective stands for: "Hungarian", "Peruvian", "Dutch"."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from kenmore.english.specialists.places import Place, find_place

_IRREGULAR = dict(
    pair.split(":")
    for pair in (
        "american:us u.s.:us british:uk english:uk scottish:uk french:france dutch:netherlands "
        "spanish:spain swiss:switzerland thai:thailand polish:poland swedish:sweden greek:greece "
        "danish:denmark finnish:finland irish:ireland turkish:turkey czech:czechia peruvian:peru "
        "norwegian:norway belgian:belgium portuguese:portugal lebanese:lebanon german:germany "
        "panamanian:panama filipino:philippines philippine:philippines argentine:argentina "
        "saudi:saudi-arabia korean:south-korea salvadoran:el-salvador salvadorean:el-salvador "
        "rican:costa-rica afghan:afghanistan slovak:slovakia"
    ).split()
)
_REGIONS = "central", "latin", "south"
_SUFFIXES = "ian", "ese", "an", "n", "i"
_ENDINGS = "", "a", "y", "o", "e", "as"


def nations_of(words: Sequence[str]) -> Iterator[Place | None]:
    """One for each word. They are in lower case, and may be plurals: "cubans"."""
    for before, word in zip(["", *words], words, strict=False):
        yield None if before in _REGIONS and word.startswith("american") else _nation_of(word)


@lru_cache(maxsize=1 << 15)
def _nation_of(word: str) -> Place | None:
    word = word[:-1] if word.endswith("ans") else word
    if word in _IRREGULAR:
        return find_place(_IRREGULAR[word])
    stems = [word.removesuffix(suffix) for suffix in _SUFFIXES if word.endswith(suffix)]
    places = (find_place(stem + ending) for stem in stems if len(stem) > 3 for ending in _ENDINGS)
    return next((place for place in places if place and place.kind == "country"), None)
