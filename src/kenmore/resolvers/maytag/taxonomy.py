"""The values of one solution feature, and what the training words showed of them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

import numpy as np

from kenmore.corpus.words import NO_TAG, PREFIX, UNKNOWN, members, plain_tag
from kenmore.kernel.compiler import NONE, Array
from kenmore.resolvers.maytag.function_words import PARTS


class Taxonomy:
    """A code numbers a tag, with 0 for none. Several concepts together make one tag (7.3.2)."""

    def __init__(self, tags: list[str], owners: Array, keys: Array, parts_of_speech: bool) -> None:
        """Token i has the word keys[i] and the tag tags[owners[i]]."""
        self.tags = [NO_TAG, *sorted({plain_tag(tag) for tag in set(tags)} - {NO_TAG, UNKNOWN})]
        self.prefixed = any(map(PREFIX.match, tags))
        self.taught = self.encode(tags)[owners]
        names = sorted({name for tag in self.tags for name in members(tag)})
        sets = [{names.index(name) + 1 for name in members(tag)} for tag in self.tags]
        uses: dict[int, Counter[int]] = defaultdict(Counter)
        for key, code in zip(keys.tolist(), self.taught.tolist(), strict=True):
            if code != NONE:
                uses[key][code] += 1
        for key, part in PARTS.items() if parts_of_speech else ():
            if part in self.tags and key not in uses:
                uses[key][self.tags.index(part)] += 1
        self._keys = np.array([0, *sorted(uses)], np.uint64)
        seen = [Counter({0: 1}), *(uses[key] for key in sorted(uses))]
        self._usual = np.array([codes.most_common(1)[0][0] for codes in seen])
        table = _padded([*sets, *({m for code in codes for m in sets[code]} for codes in seen)])
        self.symbols, self._unions = table[: len(sets)], table[len(sets) :]

    def encode(self, tags: list[str]) -> Array:
        """An unknown word has the code NONE, and a tag that was never taught has 0."""
        known = {tag: code for code, tag in enumerate(self.tags)} | {UNKNOWN: NONE}
        codes = {tag: known.get(plain_tag(tag), 0) for tag in set(tags)}
        return np.array([codes[tag] for tag in tags], np.int64)

    def decode(self, codes: Array, lines: list[int]) -> list[str]:
        """If the training tags had B- and I-, so do these."""
        continues = (np.diff(codes, prepend=0) == 0) & (np.diff(lines, prepend=0) == 1)
        prefixes = ("B-", "I-") if self.prefixed else ("", "")
        spelled = [[NO_TAG, *(prefix + tag for tag in self.tags[1:])] for prefix in prefixes]
        return list(np.array(spelled, object)[continues.astype(int), codes])

    def usual(self, keys: Array) -> Array:
        """Each word's commonest code in training, or else its code in the function-word lexicon."""
        return np.asarray(self._usual[self.rows(keys)])

    def known(self, codes: Array, keys: Array) -> Array:
        """Tags as context. A word that has none yet has all that it had in training (5.5.2)."""
        return np.where(codes[:, None] == NONE, self._unions[self.rows(keys)], self.symbols[codes])

    def rows(self, keys: Array) -> Array:
        """0 for a word that was never seen."""
        rows = self._keys.searchsorted(keys, "right") - 1
        return np.where(self._keys[rows] == keys, rows, 0)


def _padded(sets: Collection[Iterable[int]]) -> Array:
    rows = [sorted(symbols) for symbols in sets]
    width = max(1, *map(len, rows))
    return np.array([row + [0] * (width - len(row)) for row in rows], np.uint64)
