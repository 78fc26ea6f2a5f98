"""The MUC-4 scoring rules, as far as they can be applied with no person to judge.

Section numbers are those of the conference's scoring guidelines, version 7.
"""

import re
from collections import Counter, defaultdict
from datetime import datetime

import numpy as np
from scipy.optimize import linear_sum_assignment

from kenmore.english.specialists.numerals import SMALL

RIGHT, PARTIAL, WRONG = 1.0, 0.5, 0.0
TYPE = "INCIDENT: TYPE"
# 3.2.1: templates are mapped only if their type and one of these slots match, at least in part.
ANCHORS = (
    *("PERP: INDIVIDUAL ID", "PERP: ORGANIZATION ID", "PHYS TGT: ID", "PHYS TGT: TYPE"),
    *("HUM TGT: NAME", "HUM TGT: DESCRIPTION", "HUM TGT: TYPE"),
)
_BOMBS = ("VEHICLE BOMB", "DYNAMITE", "MINE", "AERIAL BOMB")
# 3.2.4 to 3.2.23: a response, and the set fills of the key against which it is partly right.
NEAR = {
    "ATTACK": ("ARSON", "BOMBING", "KIDNAPPING", "HIJACKING", "ROBBERY", "FORCED WORK STOPPAGE"),
    "GUN": ("MACHINE GUN", "MORTAR", "HANDGUN", "RIFLE"),
    "EXPLOSIVE": ("BOMB", *_BOMBS, "GRENADE", "MOLOTOV COCKTAIL"),
    "BOMB": _BOMBS,
    "PROJECTILE": ("MISSILE", "ROCKET"),
    "SUSPECTED OR ACCUSED": ("SUSPECTED OR ACCUSED BY AUTHORITIES",),
    "POLITICAL FIGURE OFFICE OR RESIDENCE": ("GOVERNMENT OFFICE OR RESIDENCE",),
    "DESTROYED": ("SOME DAMAGE",),
    "GOVERNMENT OFFICIAL": ("FORMER GOVERNMENT OFFICIAL",),
    "ACTIVE MILITARY": ("FORMER ACTIVE MILITARY",),
    "POLITICAL FIGURE": ("GOVERNMENT OFFICIAL",),
    "NO INJURY": ("NO INJURY OR DEATH",),
    "NO DEATH": ("NO INJURY OR DEATH",),
}
# 3.1.1.1: articles and quantifiers are not essential to a string.
INESSENTIAL = {
    *SMALL,
    *"a an the this that these those some several many other another all both".split(),
}


def essence(string):
    words = re.findall(r"\w+", string.lower())
    while len(words) > 1 and (words[0] in INESSENTIAL or words[0].isdigit()):
        del words[0]
    return " ".join(words)


def string_credit(given, wanted):
    """3.1.1.2: part of the key's string, or more than it, is partly right."""
    given, wanted = f" {essence(given)} ", f" {essence(wanted)} "
    return RIGHT if given == wanted else PARTIAL * (given in wanted or wanted in given)


def days(fill):
    """The first and last day of a date or a range. The first is None for "on or before"."""
    try:
        ends = [
            datetime.strptime(end, "%d %b %y") if end else None
            for end in map(str.strip, fill.split("-"))
        ]
    except ValueError:
        return fill, None
    return ends[0], ends[-1]


def date_credit(given, wanted):
    """3.2.2: a day within the key's range, or a default that ends when the key does."""
    (first, last), (earliest, latest) = days(given), days(wanted)
    if (first, last) == (earliest, latest):
        return RIGHT
    if not last or not latest:
        return WRONG
    return PARTIAL * ((first == last and (earliest or last) <= last <= latest) or last == latest)


def place_credit(given, wanted):
    """3.2.3: the right country, or everything but the country."""
    (country, *within), (key_country, *key_within) = (
        [" ".join(part.split()) for part in place.split(":")] for place in (given, wanted)
    )
    if country == key_country:
        return RIGHT if within == key_within else PARTIAL
    return PARTIAL * (bool(within) and within == key_within)


def number_credit(given, wanted):
    """3.2.14: a number that bounds the key's range, or that the key gives roughly."""
    if given.replace(" ", "") == wanted.replace(" ", ""):
        return RIGHT
    return PARTIAL * (given in re.findall(r"\d+", wanted))


def set_credit(given, wanted):
    return RIGHT if given == wanted else PARTIAL * (wanted in NEAR.get(given, ()))


def fill_credit(slot, given, wanted):
    """3.1.2: a right value with the wrong cross-reference is partly right."""
    by_name = {"DATE": date_credit, "LOCATION": place_credit, "NUMBER": number_credit}
    compare = string_credit if wanted.quoted else by_name.get(slot.split()[-1], set_credit)
    credit = max(compare(given.values[0].upper(), value) for value in wanted.values)
    referents = {*map(essence, wanted.referents)} or {""}
    tagged = essence(given.referents[0] if given.referents else "") in referents
    return credit if tagged else min(credit, PARTIAL)


def slot_counts(slot, given, wanted):
    """An optional fill counts as possible only if it earned some credit."""
    credits = np.array([[fill_credit(slot, g, w) for w in wanted] for g in given], float)
    credits = credits.reshape(len(given), len(wanted))
    required = np.array([not fill.optional for fill in wanted], bool)
    rows, columns = linear_sum_assignment(credits + 1e-3 * required, maximize=True)
    earned = credits[rows, columns]
    possible = required.sum() + (~required[columns] & (earned > 0)).sum()
    return Counter(possible=int(possible), actual=len(given), credit=float(earned.sum()))


def template_counts(given, wanted):
    """By slot. Either template may be empty. A slot that the key stars does not count."""
    return {
        slot: slot_counts(slot, given.get(slot) or (), wanted.get(slot) or ())
        for slot in {**wanted, **given}
        if wanted.get(slot, ()) is not None
    }


def mapping_credit(counts):
    def credit(*slots):
        return sum(counts[slot]["credit"] for slot in slots if slot in counts)

    return credit(*counts) if credit(TYPE) and credit(*ANCHORS) else WRONG


def message_counts(responses, keys):
    """The counts of each pair of templates under the best mapping, and of each one left over."""
    pairs = [[template_counts(r.slots, k.slots) for k in keys] for r in responses]
    credits = np.array([[*map(mapping_credit, row)] for row in pairs], float)
    credits = credits.reshape(len(responses), len(keys))
    best = zip(*linear_sum_assignment(credits, maximize=True), strict=True)
    mapped = {row: column for row, column in best if credits[row, column]}
    for row, response in enumerate(responses):
        yield pairs[row][mapped[row]] if row in mapped else template_counts(response.slots, {})
    for column, key in enumerate(keys):
        if column not in mapped.values() and not key.optional:
            yield template_counts({}, key.slots)


def score(responses, keys):
    """The all-templates counts by slot. Both arguments map messages to their templates."""
    slots = defaultdict(Counter)
    for id, templates in keys.items():
        for counts in message_counts(responses.get(id, []), templates):
            for slot, count in counts.items():
                slots[slot].update(count)
    return dict(slots)


def measures(*counts):
    """Recall, precision and F, in percent."""
    credit, possible, actual = (
        sum(count[name] for count in counts) for name in ("credit", "possible", "actual")
    )
    return [100 * credit / max(n, 1) for n in (possible, actual, (possible + actual) / 2)]
