"""Find where in a text an answer was taken from, however loosely it was typed."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz.distance import OSA

from kenmore.corpus.document import Mention

Place = tuple[int, int]

_WORD = re.compile(r"\d+(?:[.,]\d+)*|(?:[^\W\d_][\u0300-\u036f]*)+|[&%]")
_INSIDE_WORD = re.compile(r"(?<=[^\W_])[^\W_]|(?<=\d)[.,]\d|(?<=\d[.,])\d|[\u0300-\u036f]")
_SPACE = re.compile(r"\s+")
_THOUSANDS = re.compile(r",(?=\d{3}(?!\d))")
_NEXT_NAME = re.compile(r"(?: of)?[ \t]*\r?\n?[A-Z][a-z]")
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_ARTICLES = {"the", "an"}  # "A" may be a letter, as in "vitamin A".
_LEGAL = set("ab ag bv co corp cos gmbh inc llc lp ltd nv plc sa".split())
_SUFFIXES = _LEGAL | {"group", "holding", "holdings"}
_MINOR = _LEGAL | set("and at by for in of on to with".split())
_NUMBER = re.compile(r"[mb]illions?|[mb]l?n|(?:four|for|fif|six|seven|eigh|nine?)(?:t|th|ty|teen)?")
_SHORT_FORMS = {
    "&": "and",
    "%": "percent",
    "pct": "percent",
    "billion": "bn",
    "bln": "bn",
    "million": "mn",
    "mln": "mn",
    "dollars": "dlrs",
    "brothers": "bros",
    "companies": "cos",
    "company": "co",
    "corporation": "corp",
    "incorporated": "inc",
    "international": "intl",
    "limited": "ltd",
}
_LONG_SUFFIXES = [long for long, short in _SHORT_FORMS.items() if short in _LEGAL]
_MOST_TYPOS = 2


class _Word(NamedTuple):
    start: int
    end: int
    letters: str  # In lower case, without accents.
    key: str  # The same for a word and its abbreviation.


class Aligner:
    """Places answers in one text."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._lower = _lower(text)

    def find(self, mention: Mention) -> list[Place]:
        """The start and end of each occurrence of the closest kind, or of the one pointed at."""
        typed, at = mention.text.strip(), mention.start
        if not typed:
            return []
        if at is not None and at >= 0 and self.text.startswith(typed, at):
            return [(at, at + len(typed))]
        places = [*self._verbatim(typed)] or self._loose(typed)
        if typed.isupper() and any(self.text[start:end] == typed for start, end in places):
            places = [(a, b) for a, b in places if self.text[a:b].isupper()]  # "US" is not "us".
        return [(a, b) for a, b in places if at is not None and a <= at < b] or places

    def _verbatim(self, typed: str) -> Iterator[Place]:
        """The same but for letter case and spacing."""
        first, *others = _lower(typed).split()
        for start in _occurrences(first, self._lower):
            end = start + len(first)
            for piece in others:
                space = _SPACE.match(self._lower, end)
                if not space or not self._lower.startswith(piece, space.end()):
                    break
                end = space.end() + len(piece)
            else:
                if not any(_INSIDE_WORD.match(self.text, edge) for edge in (start, end)):
                    yield start, end

    def _loose(self, typed: str) -> list[Place]:
        words = _words(typed)
        if len(words) > 1 and words[0].key == "a" and typed[words[0].end].isspace():
            del words[0]
        if not words:
            return []
        name = _without_suffixes(words)
        runs = self._same(words)
        if not runs and name != words:
            runs = self._companies(self._same(name))
        runs = runs or self._mistyped(words)
        if not runs and name != words and words[-1].key not in _SUFFIXES - _LEGAL:
            runs = self._companies(self._mistyped(name))
        before, after = typed[: words[0].start][-1:].strip(), typed[words[-1].end :][:1].strip()
        places = ((self._words[run[0]].start, self._words[run[-1]].end) for run in runs)
        return [  # A currency sign or a closing bracket belongs to the answer if both have it.
            (
                start - len(before) * self.text.endswith(before, 0, start),
                end + len(after) * self.text.startswith(after, end),
            )
            for start, end in places
        ]

    def _same(self, words: list[_Word]) -> list[range]:
        """Runs of words with the same letters, however they are divided: "U.S." and "US"."""
        wanted, (keys, edges) = "".join(word.key for word in words), self._keys
        ends = ((start, start + len(wanted)) for start in _occurrences(wanted, keys))
        return [range(edges[a], edges[b]) for a, b in ends if a in edges and b in edges]

    def _mistyped(self, words: list[_Word]) -> list[range]:
        """The runs with the fewest slips of the keyboard."""
        supported = sum(len(word.key) > 2 and word.key not in _SUFFIXES for word in words) > 1
        found: dict[int, list[range]] = {}
        for first in range(len(self._words) - len(words) + 1):
            typos = 0
            for index, word in enumerate(words, first):
                if word.key != self._words[index].key:
                    typos += 1
                    if typos > _MOST_TYPOS or not _is_typo(word, self._words[index], supported):
                        break
            else:
                found.setdefault(typos, []).append(range(first, first + len(words)))
        return found[min(found)] if found else []

    def _companies(self, runs: list[range]) -> list[range]:
        """The runs that are a whole name, each with the suffixes that follow it in the text."""
        names, words = [], self._words
        for run in runs:
            stop = run.stop
            while stop < len(words) and self._is_suffix(stop):
                stop += 1
            is_name = not self.text[words[run[0]].start : words[run[-1]].end].islower()
            goes_on = _NEXT_NAME.match(self.text, words[run[-1]].end)
            if stop > run.stop or ((is_name or self.text.islower()) and not goes_on):
                names.append(range(run.start, stop))
        return names

    def _is_suffix(self, index: int) -> bool:
        word = self._words[index]
        gap = self.text[self._words[index - 1].end : word.start]
        return word.key in _SUFFIXES and gap.strip() in ("", ",", ".", ".,")

    @cached_property
    def _words(self) -> list[_Word]:
        return _words(self.text)

    @cached_property
    def _keys(self) -> tuple[str, dict[int, int]]:
        """The words' keys run together, and the word that starts at each offset of that."""
        keys = [word.key for word in self._words]
        starts = accumulate(map(len, keys), initial=0)
        return "".join(keys), {start: index for index, start in enumerate(starts)}


def _lower(text: str) -> str:
    """Lower case at the same offsets."""
    return text.replace("İ", "i").lower()


def _occurrences(part: str, whole: str) -> Iterator[int]:
    start = whole.find(part)
    while start >= 0:
        yield start
        start = whole.find(part, start + 1)


def _words(text: str) -> list[_Word]:
    words = (_Word(*match.span(), *_folded(match[0])) for match in _WORD.finditer(text))
    return [word for word in words if word.key not in _ARTICLES]


@lru_cache(maxsize=1 << 16)
def _folded(word: str) -> tuple[str, str]:
    if word[0].isdigit():  # The mark keeps "1 5" from running together as "15".
        return word, f"#{_THOUSANDS.sub('', word)}"
    decomposed = unicodedata.normalize("NFKD", word).casefold().translate(_UNACCENTED)
    letters = "".join(letter for letter in decomposed if not unicodedata.combining(letter))
    meant = (long for long in _LONG_SUFFIXES if OSA.distance(letters, long, score_cutoff=1) < 2)
    return letters, _SHORT_FORMS.get(next(meant, letters), letters)


def _without_suffixes(words: list[_Word]) -> list[_Word]:
    for size in (1, 2, 3):  # A suffix may be spelled out, as "S.A." is.
        if len(words) > size and "".join(word.key for word in words[-size:]) in _SUFFIXES:
            return _without_suffixes(words[:-size])
    return words[:-1] if len(words) > 1 and words[-1].key == "and" else words


def _is_typo(typed: _Word, word: _Word, supported: bool) -> bool:
    """One slip, in a word too long for that to make another. Other words of a name support it."""
    a, b = typed.letters, word.letters
    if not a.isalpha() or not b.isalpha() or OSA.distance(a, b, score_cutoff=1) > 1:
        return False
    if _NUMBER.fullmatch(a) and _NUMBER.fullmatch(b):
        return False
    if word.key in _MINOR:
        return supported or (word.key in _LEGAL and len(a) > 3)
    swapped = sorted(a) == sorted(b)
    if len(a) == len(b) == 4 and not swapped and a[:3] == b[:3]:
        return False  # Iraq is not Iran.
    least = 4 if supported or swapped else 5
    if a[0] != b[0] and not (supported or swapped):
        least = 7  # Few people mistype the first letter, and Gambia is not Zambia.
    return max(len(a), len(b)) >= least
