"""How many typed answers are placed in their text, and how many absent ones are placed falsely.

Each answer of a training set is retyped with several liberties at once. It is placed rightly if
a place found overlaps an occurrence of the key's own words.
"""

import random
import re
import string
import time
import unicodedata

from benchmarks.common import arguments, load, print_heading, print_row
from kenmore.corpus.document import Mention
from kenmore.extraction.alignment import Aligner

SETS = ("muc4", "acquisitions", "phee")
SUFFIX = re.compile(r",? (Corp|Inc|Co|Ltd|Plc)\.?$", re.IGNORECASE)
IN_FULL = {"corp": "Corporation", "inc": "Incorporated", "co": "Company", "ltd": "Limited"}


def recased(text, rng):
    return rng.choice([str.lower, str.upper, str.title, str.capitalize])(text)


def repunctuated(text, rng):
    plain = re.sub(r"(?<!\d)[.,]|[\"()\[\]]", "", text).replace("-", " ").replace("&", "and")
    return rng.choice([plain, f"{text}.", f"“{text}”", text.replace("'", "’")])


def accented(text, rng):
    vowels = [match.end() for match in re.finditer("[aeiou]", text, re.IGNORECASE)]
    at = rng.choice(vowels or [0])
    return unicodedata.normalize("NFC", f"{text[:at]}\u0301{text[at:]}") if at else text


def with_other_article(text, rng):
    bare = re.sub(r"^(?:the|an?) ", "", text, flags=re.IGNORECASE)
    return bare if bare != text else f"{rng.choice(['the', 'a'])} {text}"


def with_other_suffix(text, rng):
    if suffix := SUFFIX.search(text):
        name = text[: suffix.start()]
        return rng.choice([name, f"{name} {IN_FULL.get(suffix[1].lower(), 'P.L.C.')}"])
    return f"{text}{rng.choice([', Inc.', ' Corp', ' Ltd'])}" if text.istitle() else text


def mistyped(text, rng):
    """A letter dropped, doubled, replaced or swapped, anywhere in any word."""
    letters = [match.start() for match in re.finditer(r"[A-Za-z](?=[A-Za-z])", text)]
    if not letters:
        return text
    at = rng.choice(letters)
    a, b = text[at : at + 2]
    slip = rng.choice([b, a + a + b, rng.choice(string.ascii_lowercase) + b, b + a])
    return text[:at] + slip + text[at + 2 :]


# Each liberty with its chance.
LIBERTIES = {
    with_other_suffix: 0.4,
    mistyped: 0.15,
    with_other_article: 0.15,
    repunctuated: 0.3,
    accented: 0.05,
    recased: 0.5,
}


def typed(text, rng, liberties=LIBERTIES):
    text = " ".join(text.split())
    for liberty, chance in liberties.items():
        text = liberty(text, rng) if rng.random() < chance else text
    return text


def things(row):
    return [thing for event in row["events"] for role in event["roles"].values() for thing in role]


def occurrences(mention, text):
    words = r"\s+".join(map(re.escape, mention.split()))
    return [match.span() for match in re.finditer(words, text, re.IGNORECASE)]


def outcomes(rows, liberties):
    """The shares of answers that are placed rightly, and that are placed only elsewhere."""
    rng, right, wrong, total = random.Random(0), 0, 0, 0
    for row in rows:
        aligner = Aligner(row["text"])
        for thing in things(row):
            if truth := occurrences(thing[0], row["text"]):
                found = aligner.find(Mention(typed(thing[0], rng, liberties)))
                hit = any(a < d and c < b for a, b in found for c, d in truth)
                right, wrong, total = right + hit, wrong + (bool(found) and not hit), total + 1
    return right / total, wrong / total, total


def false_share(rows):
    """Other documents' answers, typed, where a word of them is missing from this text."""
    rng, placed, total = random.Random(0), 0, 0
    answers = [thing[0] for row in rows for thing in things(row)]
    for row in rows:
        aligner, words = Aligner(row["text"]), {*re.findall(r"\w+", row["text"].lower())}
        for answer in rng.sample(answers, 10):
            name = re.sub(r"^(?:the|an?) ", "", SUFFIX.sub("", answer).lower())
            if not words.issuperset(re.findall(r"\w+", name)):
                placed, total = placed + bool(aligner.find(Mention(typed(answer, rng)))), total + 1
    return placed / total


def seconds_for_keys(rows):
    start = time.perf_counter()
    for row in rows:
        aligner = Aligner(row["text"])
        for thing in things(row):
            for mention in thing:
                aligner.find(Mention(mention))
    return time.perf_counter() - start


def main():
    data = arguments(__doc__).parse_args().data
    sets = {name: load(data, name, "train") for name in SETS}
    print_heading("Set", "Answers", "Right", "Elsewhere", "Absent but placed", "Seconds for keys")
    for name, rows in sets.items():
        right, wrong, total = outcomes(rows, LIBERTIES)
        shares = (f"{share:.1%}" for share in (right, wrong, false_share(rows)))
        print_row(name, total, *shares, f"{seconds_for_keys(rows):.2f}")
    print_heading("Right, when every answer is", *sets)
    for liberty in LIBERTIES:
        shares = (f"{outcomes(rows, {liberty: 1})[0]:.1%}" for rows in sets.values())
        print_row(liberty.__name__.replace("_", " "), *shares)


if __name__ == "__main__":
    main()
