"""Sentences to learn from: the treebanks, text with typed names, and plain text."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from kenmore.english.batch import read_batch
from kenmore.english.sentences import LONGEST
from kenmore.kernel.compiler import NONE, Array
from training import conversion, sources
from training.conversion import NAME_TYPES, TARGET

TAGGED_TEXTS = (
    "semcor/train",
    "semcor/test",
    "semcor/verbs_only",
    "wikigold/train",
    "wikigold/test",
    "crossner_ai/train",
    "crossner_science/train",
)


@dataclass
class Examples:
    """One sentence to a text. Its tokens are rows `bounds[i]` to `bounds[i + 1]` of `targets`."""

    texts: list[str]
    bounds: Array
    targets: Array

    def __add__(self, other: "Examples") -> "Examples":
        bounds = np.concatenate([self.bounds, other.bounds[1:] + self.bounds[-1]])
        targets = np.concatenate([self.targets, other.targets])
        return Examples(self.texts + other.texts, bounds, targets)

    def save(self, path: Path) -> None:
        texts = np.frombuffer("\n".join(self.texts).encode(), np.uint8)
        np.savez_compressed(path, texts=texts, bounds=self.bounds, targets=self.targets)

    @classmethod
    def load(cls, path: Path) -> "Examples":
        with np.load(path) as stored:
            texts = stored["texts"].tobytes().decode().split("\n")
            return cls(texts, stored["bounds"], stored["targets"])


def _spans(text: str) -> tuple[Array, Array]:
    tokens = read_batch([text]).tokens
    return tokens["start"], tokens["end"]


def collect(pairs: list[tuple[str, Array]]) -> Examples:
    texts, targets = zip(*(pair for pair in pairs if 0 < len(pair[1]) <= LONGEST), strict=True)
    return Examples(list(texts), np.cumsum([0, *map(len, targets)]), np.concatenate(targets))


def treebanks(data: Path, split: str, names: tuple[str, ...] = sources.TREEBANKS) -> Examples:
    trees = (
        tree for name in names for tree in sources.treebank(data / name / f"{split}.conllu.gz")
    )
    return collect(
        [
            (text, conversion.project(words, conversion.convert(words), *_spans(text)))
            for text, words in trees
        ]
    )


def plain_text(data: Path) -> Examples:
    """Sentences with no syntax marked. Some have the types of their names."""
    pairs = []
    for name in TAGGED_TEXTS:
        for text, words in sources.tagged(data / f"{name}.tsv.gz"):
            starts, _ = _spans(text)
            types = {at: NAME_TYPES.get(tag, NONE) for at, form, tag in words[1:] if form.istitle()}
            targets = np.full(len(starts), NONE, TARGET)
            targets["name"] = [types.get(start, NONE) for start in starts]
            pairs.append((text, targets))
    texts = [row["text"] for row in sources.rows(data / "phee/train.jsonl.gz")]
    texts += _definitions(data)
    texts = [" ".join(text.split()) for text in texts]
    return collect(pairs + [(t, np.full(len(_spans(t)[0]), NONE, TARGET)) for t in texts])


def _definitions(data: Path) -> list[str]:
    """WordNet's longer definitions of nouns, as sentences. They bring in rare words and names."""
    return [
        f"{name[0].upper()}{name[1:]} {'was' if row['instance_hypernym'] else 'is'} {meaning}."
        for row in sources.rows(data / "oewn/synsets.jsonl.gz")
        for name, meaning in [(row["members"][0], row["definition"].split(";")[0])]
        if row["lexfile"].startswith("noun.") and meaning.count(" ") >= 12
    ]
