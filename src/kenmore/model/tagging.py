"""A tagger of words, learned from a few tagged sentences."""

import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from kenmore.circus.domains.domain import DomainName, load_domain
from kenmore.corpus.words import NO_TAG, UNKNOWN, Sentence, Words, plain_tag, read_words, words_in
from kenmore.english.batch import batches_of, read_batch
from kenmore.errors import DataError
from kenmore.extraction.scoring import Counts
from kenmore.model import storage
from kenmore.model.inputs import unlabelled
from kenmore.resolvers.maytag.passage import Passage, passages
from kenmore.resolvers.maytag.tagger import SETTINGS, MayTag
from kenmore.resolvers.resolution import analyze

# A token file, or sentences. A sentence is a text, a list of words, or a list of (word, tag).
WordData: TypeAlias = Words | str | os.PathLike[str] | Iterable[str | Sentence]


class Precedent(NamedTuple):
    """A training word, which is sentence[start:end]."""

    word: str
    tag: str
    similarity: float
    voted: bool
    sentence: str
    start: int
    end: int


class TaggedWord(NamedTuple):
    """Tags and precedents are by column. A word that was looked up has no precedents."""

    word: str
    tags: dict[str, str]
    precedents: dict[str, list[Precedent]]


class Score(NamedTuple):
    """Over words, without B- and I-. All but accuracy leave out the words that are rightly O."""

    precision: float
    recall: float
    f1: float
    accuracy: float


@dataclass(frozen=True, repr=False)
class Tagger:
    """Tags words as its training words were tagged. Made by `train_tagger` or `load_tagger`."""

    maytag: MayTag

    def apply(self, data: WordData, *, only_unknown: bool = False) -> Words:
        """Tag every word from scratch or, with `only_unknown`, just those that are tagged "?"."""
        words, taxonomies = words_of(data), self.maytag.taxonomies
        written = self._comparable(words) if only_unknown else {}
        if only_unknown and not any(UNKNOWN in tags for tags in written.values()):
            raise DataError(f'{words.name} has no unknown word. Give each one the tag "{UNKNOWN}".')
        given = {name: taxonomies[name].encode(tags) for name, tags in written.items()}
        found = {name: np.zeros(len(words.words), np.int64) for name in taxonomies}
        for passage in passages(words):
            known = {name: codes[passage.owners] for name, codes in given.items()}
            for name, codes in self.maytag.tag(passage.scene, known or None)[0].items():
                found[name][passage.span] = np.append(codes, 0)[passage.speakers]
        tags = {name: taxonomies[name].decode(found[name], words.lines) for name in found}
        for name, old in written.items():
            tags[name] = [b if a == UNKNOWN else a for a, b in zip(old, tags[name], strict=True)]
        if only_unknown and words.headed:  # Columns that the tagger never learned are kept too.
            tags = words.tags | tags
        return replace(words, tags=tags)

    def explain(self, text: str) -> list[TaggedWord]:
        """Tag a text, and give the training words that were retrieved for each answer."""
        words = words_of([text])
        passage = Passage.read(words, words.sentences())
        precedents: dict[int, dict[str, list[Precedent]]] = {}
        for name, tokens, _, found, same in self.maytag.tag(passage.scene)[1]:
            for query, token in enumerate(tokens.tolist()):
                own = found.of(query)
                voted = same[own] | ~same[own].any()
                rows = zip(found.ids[own], found.similarities[own], voted, strict=True)
                precedents.setdefault(token, {})[name] = [self._precedent(name, *r) for r in rows]
        tags = self.apply(words).tags
        return [
            TaggedWord(word, {name: tags[name][i] for name in tags}, precedents.get(token, {}))
            for i, (word, token) in enumerate(zip(words.words, passage.speakers, strict=True))
        ]

    def score(self, truth: WordData, tagged: Words | None = None) -> dict[str, Score]:
        """Each column's score against the right tags. `tagged` saves applying the tagger again."""
        truth = words_of(truth)
        tags = (tagged or self.apply(truth)).tags
        known = {
            n: right for n, right in self._comparable(truth).items() if set(right) != {UNKNOWN}
        }
        return {name: _score(right, tags[name]) for name, right in known.items()}

    def lexicon(self, data: Any, *, least: int = 1, share: float = 0) -> list[dict[str, Any]]:
        """Tag documents, and list each definition that a word got often enough (5.5.3)."""
        counts: Counter[tuple[str, ...]] = Counter()
        totals: Counter[str] = Counter()
        for documents in batches_of(d for d in unlabelled(data) if d.text.strip()):
            tagged = self.apply([document.text for document in documents])
            words = [word.lower() for word in tagged.words]
            counts.update(zip(words, *map(_unprefixed, tagged.tags.values()), strict=True))
            totals.update(words)
        columns = "word", *self.maytag.taxonomies, "count", "share"
        return [
            dict(zip(columns, (*entry, count, count / totals[entry[0]]), strict=True))
            for entry, count in sorted(counts.items(), key=lambda item: (item[0][0], -item[1]))
            if count >= max(least, share * totals[entry[0]]) and any(map(str.isalpha, entry[0]))
        ]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one file, whole or not at all. It holds the training sentences."""
        storage.save(self, path)

    def _comparable(self, words: Words) -> dict[str, list[str]]:
        """The tags in columns that the tagger has. A lone unnamed column is its own lone one."""
        names = list(self.maytag.taxonomies)
        if len(names) == len(words.tags) == 1 and not words.headed:
            return dict(zip(names, words.tags.values(), strict=True))
        return {name: words.tags[name] for name in names if name in words.tags}

    def _precedent(self, solution: str, case: int, similarity: float, voted: bool) -> Precedent:
        words, place = self.maytag.words, self.maytag.passage.owners[self.maytag.tokens[case]]
        first, stop = place, place + 1
        while first and words.lines[first - 1] + 1 == words.lines[first]:
            first -= 1
        while stop < len(words.lines) and words.lines[stop - 1] + 1 == words.lines[stop]:
            stop += 1
        word, start = words.words[place], sum(len(word) + 1 for word in words.words[first:place])
        where = " ".join(words.words[first:stop]), start, start + len(word)
        return Precedent(word, words.tags[solution][place], float(similarity), bool(voted), *where)


def train_tagger(
    data: WordData, *, setting: str = "default", dictionary: DomainName = None
) -> Tagger:
    """Learn each column of tags. A `dictionary` is a domain, whose nodes supply the concepts."""
    if setting not in SETTINGS:
        raise DataError(f'There is no setting "{setting}". Use {" or ".join(SETTINGS)}.')
    words = words_of(data)
    if dictionary is not None:
        words = replace(words, tags=words.tags | {"concept": _activations(words, dictionary)})
    return Tagger(MayTag.train(words, SETTINGS[setting]))


def load_tagger(path: str | os.PathLike[str]) -> Tagger:
    """Open a saved tagger. This runs no code from the file."""
    return storage.load(Tagger, path)


def words_of(data: WordData) -> Words:
    if isinstance(data, Words):
        return data
    if isinstance(data, str | os.PathLike):
        return read_words(data)
    return words_in(part for sentence in data for part in _split(sentence))


def _split(sentence: str | Sentence) -> list[Sentence]:
    """A text may be several sentences."""
    if not isinstance(sentence, str):
        return [sentence]
    batch = read_batch([sentence])
    words = [sentence[start:end] for start, end in batch.tokens[["start", "end"]].tolist()]
    return [words[first:stop] for _, first, stop in batch.sentences.tolist()]


def _activations(words: Words, dictionary: DomainName) -> list[str]:
    """The concepts of the nodes that each word triggers (7.3.2)."""
    domain, concepts = load_domain(dictionary), [set[str]() for _ in words.words]
    for scene, _, owners in passages(words):
        for node, token in analyze(scene.batch, domain).frames[["node", "token"]].tolist():
            concepts[owners[token]].add(domain.definitions.nodes[node].concept)
    if not any(concepts):
        raise DataError(f"No node of {dictionary} fires in {words.name}. Give it other sentences.")
    return ["|".join(sorted(names)) or NO_TAG for names in concepts]


def _unprefixed(tags: list[str]) -> list[str]:
    plain = {tag: plain_tag(tag) for tag in set(tags)}
    return [plain[tag] for tag in tags]


def _score(truth: list[str], guesses: list[str]) -> Score:
    right, given = (np.array(_unprefixed(tags)) for tags in (truth, guesses))
    right, given = right[right != UNKNOWN], given[right != UNKNOWN]
    hits = int(((right == given) & (right != NO_TAG)).sum())
    claimed, wanted = (int((tags != NO_TAG).sum()) for tags in (given, right))
    counts = Counts(hits, claimed, wanted)
    accuracy = int((right == given).sum()) / max(len(right), 1)
    return Score(counts.precision, counts.recall, counts.f1, accuracy)
