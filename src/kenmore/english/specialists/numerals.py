"""Numbers in digits or words."""

from text_to_num import text2num  # type: ignore[import-untyped]

SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"
).split()
SCALES = {
    word: scale
    for words, scale in {
        "dozen": 12,
        "hundred": 100,
        "thousand k": 10**3,
        "million millions mln mn m": 10**6,
        "billion billions bln bn b": 10**9,
        "trillion trn tn": 10**12,
    }.items()
    for word in words.split()
}
SMALL_WORD = rf"(?=[zotfsen])(?:{'|'.join(SMALL)})\b"
_LARGE_WORD = r"(?:hundred|thousand|million|billion)\b"
NUMERAL = (
    r"(?:(?:\d{1,3}(?:,\d{3}){1,5}|\d{1,15})(?:\.\d{1,9}|[- ]\d{1,2}/[1-9]\d?)?|\.\d{1,9}"
    rf"|{SMALL_WORD}(?:(?:[- ]{_LARGE_WORD}){{0,2}}(?:(?<=[dn]) and)?[- ]{SMALL_WORD}){{0,9}}"
    r"(?: and a half)?|(?:half )?a(?= (?:dozen|hundred|thousand|[mb]illion|trillion)\b))"
)


def number_of(numeral: str) -> float | None:
    """The value of a match of NUMERAL, or None for words that make no number, as in "one two"."""
    if numeral[0].isalpha():
        return _spelled(numeral)
    if "/" in numeral:
        whole, above, below = numeral.replace(",", "").replace("-", " ").replace("/", " ").split()
        return int(whole) + int(above) / int(below) if int(above) < int(below) else None
    return float(numeral.replace(",", ""))


def _spelled(words: str) -> float | None:
    if words in ("a", "an", "half a"):
        return 0.5 if words == "half a" else 1
    whole = words.removesuffix(" and a half")
    try:
        return int(text2num(whole, "en")) + 0.5 * (whole != words)
    except ValueError:
        return None
