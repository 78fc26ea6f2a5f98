"""The two jobs that the encoder is tuned for. Each has examples, a loss and held-out logits."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from kenmore.deep import pieces
from kenmore.deep.network import Network
from kenmore.deep.pieces import Pieces
from kenmore.extraction.close import WordLesson
from kenmore.kernel.compiler import NONE, Array
from kenmore.triage.close import PassageLesson

_SORTED_BATCHES = 8  # Drawn together and sorted by length, so that little is padding.


class Job(ABC):
    batch: int
    rate: float  # The encoder's.
    texts: Sequence[str]  # Each example's document.
    encoded: list[Pieces]
    held_out: Array

    @abstractmethod
    def steps(self, rows: Array) -> int: ...

    @abstractmethod
    def begin(self, network: Network, rows: Array) -> None:
        """Give the head its first weights."""

    @abstractmethod
    def draw(self, rows: Array, count: int, random: np.random.Generator) -> Array: ...

    @abstractmethod
    def loss(self, network: Network, rows: Array, random: np.random.Generator) -> Tensor: ...

    @abstractmethod
    def record(self, network: Network, rows: Array) -> None:
        """Keep what a network that has not seen them makes of a batch."""

    def batches(self, rows: Array, random: np.random.Generator) -> Iterator[Array]:
        while True:
            drawn = [*self.by_length(self.draw(rows, self.batch * _SORTED_BATCHES, random))]
            yield from (drawn[number] for number in random.permutation(len(drawn)))

    def by_length(self, rows: Array) -> Iterator[Array]:
        rows = rows[np.argsort([len(self.encoded[row].ids) for row in rows], kind="stable")]
        return (rows[first : first + self.batch] for first in range(0, len(rows), self.batch))


class Triage(Job):
    """Classes are balanced, and documents that the vote gets wrong are drawn more often."""

    batch, rate = 16, 7e-5
    _BALANCE, _EASY, _SHUFFLE, _SAMPLE = 0.75, 0.2, 0.25, 400

    def __init__(self, lesson: PassageLesson, tokenizer: Tokenizer) -> None:
        self.lesson, self.tokenizer, self.texts = lesson, tokenizer, lesson.texts
        self.encoded = [pieces.of_passage(tokenizer, passage)[0] for passage in lesson.passages]
        self.held_out = np.zeros(lesson.targets.shape)
        self.interest = self._EASY + np.sqrt(lesson.errors)
        self.kinds = np.unique(lesson.targets, axis=0, return_inverse=True)[1].ravel()

    def steps(self, rows: Array) -> int:
        return int(2.2 * self.interest[rows].sum() ** 0.7) + 1

    def begin(self, network: Network, rows: Array) -> None:
        """A class's direction leads from the other passages' centre to that of its own."""
        batches = [
            *self.by_length(np.unique(self.draw(rows, self._SAMPLE, np.random.default_rng(0))))
        ]
        vectors = torch.cat([network.vectors([self.encoded[r] for r in b]) for b in batches])
        inside = network.tensor(self.lesson.targets[np.concatenate(batches)])
        own, other = (vectors.T @ m / m.sum(dim=0).clamp(1) for m in (inside, 1 - inside))
        directions = functional.normalize(own - other, dim=0)
        network.passage_head[:-1] = directions
        network.passage_head[-1] = -((own + other) * directions).sum(dim=0) / 2

    def draw(self, rows: Array, count: int, random: np.random.Generator) -> Array:
        interest, kinds = self.interest[rows], self.kinds[rows]
        chances = interest / np.bincount(kinds, interest)[kinds] ** self._BALANCE
        return random.choice(rows, count, p=chances / chances.sum())

    def loss(self, network: Network, rows: Array, random: np.random.Generator) -> Tensor:
        """Passages of one class are also drawn together, so that likeness follows the labels."""
        passages = [self.lesson.passages[row] for row in rows]
        noises = (random.normal(0, self._SHUFFLE, len(passage)) for passage in passages)
        varied = zip(passages, noises, strict=True)
        vectors = network.vectors([pieces.of_passage(self.tokenizer, *pair)[0] for pair in varied])
        targets = network.tensor(self.lesson.targets[rows])
        alike = network.tensor(self.kinds[rows, None] == self.kinds[rows])
        errors = functional.binary_cross_entropy_with_logits(
            network.passage_logits(vectors), targets
        )
        return errors * targets.shape[1] ** 0.5 + functional.mse_loss(vectors @ vectors.T, alike)

    def record(self, network: Network, rows: Array) -> None:
        vectors = network.vectors([self.encoded[row] for row in rows])
        self.held_out[rows] = network.passage_logits(vectors).cpu().numpy()


class Tagging(Job):
    batch, rate = 6, 2e-4

    def __init__(self, lesson: WordLesson, tokenizer: Tokenizer) -> None:
        self.lesson, self.texts = lesson, lesson.texts
        self.encoded = [pieces.of_stretch(tokenizer, stretch) for stretch in lesson.stretches]
        self.openings = np.cumsum([0, *(len(stretch.starts) for stretch in lesson.stretches)])
        self.held_out = np.zeros(lesson.targets.shape, np.float32)
        self.reached = np.concatenate([each.firsts != NONE for each in self.encoded])[:, None]
        self.answers = max((lesson.targets * lesson.weights).sum() / len(self.encoded), 1)

    def steps(self, rows: Array) -> int:
        return int(10 * len(rows) ** 0.6) + 1

    def begin(self, network: Network, rows: Array) -> None:
        words = self._words(rows)
        weights = self.lesson.weights[words]
        right = (self.lesson.targets[words] * weights).sum(axis=0)
        network.word_head[-1] = network.tensor(
            np.log((right + 0.5) / (weights.sum(axis=0) - right + 0.5))
        )

    def draw(self, rows: Array, count: int, random: np.random.Generator) -> Array:
        return random.choice(rows, count, replace=count > len(rows))

    def loss(self, network: Network, rows: Array, random: np.random.Generator) -> Tensor:
        words, logits = self._words(rows), network.word_logits([self.encoded[row] for row in rows])
        targets = network.tensor(self.lesson.targets[words])
        weights = network.tensor(self.lesson.weights[words] * self.reached[words])
        errors = functional.binary_cross_entropy_with_logits(
            logits, targets, weights, reduction="sum"
        )
        return errors / (len(rows) * float(self.answers))

    def record(self, network: Network, rows: Array) -> None:
        logits = network.word_logits([self.encoded[row] for row in rows])
        words = self._words(rows)
        self.held_out[words] = np.where(self.reached[words], logits.cpu().numpy(), np.nan)

    def _words(self, rows: Array) -> Array:
        return np.concatenate([np.arange(*self.openings[row : row + 2]) for row in rows])
