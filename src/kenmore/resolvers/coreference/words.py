"""What a word says about the thing that it helps to name."""

from enum import IntEnum
from functools import cache

import numpy as np

from kenmore.english.lexicon import lexicon, names
from kenmore.english.tokens import keys_of
from kenmore.english.vectors import vectors
from kenmore.kernel.compiler import NONE, Array
from kenmore.kernel.hashing import find, key_of


class Role(IntEnum):
    PLAIN = 0
    PRONOUN = 1
    DEFINITE = 2
    CONTRAST = 3  # "The other firm" is not the one just mentioned.
    PARTICLE = 4  # Inside a name.
    TITLE = 5
    OFFICE = 6  # A title that is also a description: "the Defense Minister".
    GENERIC = 7  # It can stand for any name of its sort: "the company", "the city".
    BUSINESS = 8  # It ends a company's name.
    SUFFIX = 9  # The same, or a person's, and is often left off: "Inc", "Jr".


class Sort(IntEnum):
    THING = 0
    PERSON = 1
    GROUP = 2
    PLACE = 3
    MEASURE = 4


class Gender(IntEnum):
    UNKNOWN = 0
    MALE = 1
    FEMALE = 2


TRAITS = np.dtype(
    [
        ("role", np.uint8),
        ("sort", np.uint8),
        ("gender", np.uint8),
        ("given", np.uint8),  # The gender that it suggests as a first name.
        ("suffix", np.uint8),  # The same for each spelling of one suffix, or 0.
        ("common", np.bool_),  # WordNet has it as an ordinary word,
        ("proper", np.bool_),  # or as a name.
    ]
)

_COMMON, _PROPER = 0b1101111, 0b10000  # Bits of an entry's profile.
_MALE_BELOW, _FEMALE_ABOVE = -0.1, 0.2  # Cosines.
_SORTS = {
    "person": Sort.PERSON, "group": Sort.GROUP, "location": Sort.PLACE, "time": Sort.MEASURE,
    "quantity": Sort.MEASURE,
}  # fmt: skip
_GENDERS = {"male person": Gender.MALE, "female person": Gender.FEMALE}
_SUFFIXES = (
    "inc/incorporated corp/corporation co/company/cos/companies/cie ltd/limited/ltda plc/p.l.c "
    "llc/l.l.c lp/l.p llp ag/a.g sa/s.a nv/n.v bv/b.v ab gmbh spa/s.p.a pty oy asa kk bhd jr sr"
).split()
_MEN = "mr sir lord father brother king prince don monsignor msgr"
_WOMEN = "mrs ms miss lady dame madam mother sister queen princess dona"
_LISTS: dict[str, dict[int, str]] = {
    "role": {
        Role.PRONOUN: "he him himself she her herself it itself they them themselves",
        Role.DEFINITE: "the this these that those",
        Role.CONTRAST: "other new next second third last latter combined merged resulting only "
        "remaining following previous rival",
        Role.PARTICLE: "- & / de del la los las da di du van von der den bin al el y",
        Role.TITLE: f"{_MEN} {_WOMEN} dr prof gen col maj capt lt sgt cpl cmdr adm gov sen rep rev "
        "hon pres major bishop pope judge justice chief marshal",
        Role.OFFICE: "president minister secretary chairman chairwoman director governor senator "
        "representative congressman congresswoman mayor ambassador premier chancellor commander "
        "general colonel captain lieutenant sergeant corporal admiral professor doctor archbishop "
        "head leader spokesman spokeswoman officer executive manager attorney prosecutor "
        "candidate analyst",
        Role.GENERIC: "firm concern organization organisation agency institution "
        "conglomerate city town village country nation island man woman",
        Role.BUSINESS: "group holdings holding industries international enterprises partners "
        "associates bank bancorp bancorporation bancshares trust airlines airways systems "
        "technologies laboratories resources stores motors brothers bros fund association",
        Role.SUFFIX: " ".join(_SUFFIXES).replace("/", " "),
    },
    "sort": {
        Sort.PERSON: "he him himself she her herself head source",
        Sort.GROUP: "concern bank unit subsidiary affiliate division conglomerate carrier thrift",
        Sort.PLACE: "country nation island village",
        Sort.THING: "it itself they them themselves",
    },
    "gender": {
        Gender.MALE: f"he him himself husband son uncle spokesman chairman {_MEN}",
        Gender.FEMALE: f"she her herself daughter aunt spokeswoman chairwoman {_WOMEN}",
    },
    "suffix": {number: forms.replace("/", " ") for number, forms in enumerate(_SUFFIXES, 1)},
}


def traits_of(words: Array) -> Array:
    """A row for each distinct word of a batch."""
    by_entry, keys, listed = _tables()
    traits = by_entry.take(words["entry"])
    places = keys.searchsorted(words["key"]) % len(keys)
    found = np.flatnonzero(keys[places] == words["key"])
    traits[found] = listed[places[found]]
    traits["given"] = _first_names()[words["pieces"][:, 0]] * (words["piece_count"] == 1)
    return np.asarray(traits)


@cache
def _first_names() -> Array:
    """Each word piece's gender, where its vector leans clearly to words for men or for women."""
    rows = vectors().rows
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows, dtype=np.int32)) + 1e-9
    women, men = (
        [find(lexicon().piece_table, key) for key in keys_of(words)]
        for words in ("she her woman mrs", "he him man mr")
    )
    axis = (1 / lengths[women]) @ rows[women] - (1 / lengths[men]) @ rows[men]
    leaning = np.einsum("ij,j->i", rows, axis / np.linalg.norm(axis)) / lengths
    return np.select([leaning < _MALE_BELOW, leaning > _FEMALE_ABOVE], [Gender.MALE, Gender.FEMALE])


@cache
def _tables() -> tuple[Array, Array, Array]:
    """Traits by lexicon entry, with a last row for NONE; and the listed words' keys and traits."""
    entries = lexicon().entries
    by_entry = np.zeros(len(entries) + 1, TRAITS)
    for field, marks in ("sort", _SORTS), ("gender", _GENDERS):
        by_entry[field][:NONE] = _inherited(marks)[entries["meaning"]]
    for field, bits in ("common", _COMMON), ("proper", _PROPER):
        by_entry[field][:NONE] = entries["profile"] & bits
    spellings = {
        word for lists in _LISTS.values() for text in lists.values() for word in text.split()
    }
    keys = np.array(sorted(map(key_of, spellings)))
    known = np.flatnonzero(np.isin(entries["key"], keys))
    listed = np.zeros(len(keys), TRAITS)
    listed[keys.searchsorted(entries["key"][known])] = by_entry[known]
    for field, lists in _LISTS.items():
        for value, text in lists.items():
            listed[field][keys.searchsorted([key_of(word) for word in text.split()])] = value
    return by_entry, keys, listed


def _inherited(marks: dict[str, Sort] | dict[str, Gender]) -> Array:
    """For each class, the mark of the nearest class at or above it that has one, or 0."""
    own = np.array([marks.get(name, 0) for name in names("classes")], np.uint8)
    values, above = own, lexicon().broader
    while above.any():
        values, above = np.where(values, values, own[above]), lexicon().broader[above]
    return values
