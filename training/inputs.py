"""Examples as the arrays that both networks read."""

from dataclasses import dataclass

import numba
import numpy as np
import torch

from kenmore.circus.network import shows_case, traits_of
from kenmore.english.batch import read_batch
from kenmore.english.lexicon import lexicon
from kenmore.english.tokens import Shape
from kenmore.kernel.compiler import NONE, Array
from training.examples import Examples

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")

# How often a sentence is shown as written, all in one case, and in title case.
CASE_SHARES = (0.6, 0.36, 0.04)
AS_WRITTEN, ONE_CASE, TITLE_CASE = range(3)


@dataclass
class Sample:
    """Some sentences, end to end."""

    rows: Array
    bounds: Array
    pieces: Array  # Padded with NONE.
    traits: Array
    targets: Array


class Inputs:
    def __init__(self, examples: Examples) -> None:
        self.bounds, self.targets = examples.bounds, examples.targets
        self.lengths = np.diff(self.bounds)
        batch = read_batch(examples.texts)
        assert len(batch.tokens) == len(self.targets), "the tokenizer has changed; label again"
        pieces = batch.words["pieces"].astype(np.int32)
        pieces[np.arange(pieces.shape[1]) >= batch.words["piece_count"][:, None]] = NONE
        self.pieces = pieces[batch.tokens["word"]]
        titled = batch.tokens.copy()
        long = titled["end"] - titled["start"] > 3
        titled["shape_"][long & (titled["shape_"] == Shape.LOWER)] = Shape.CAPITALISED
        forms = (batch.tokens, True), (batch.tokens, False), (titled, True)
        self.traits = np.stack([_traits(lexicon(), *f, batch.words, self.bounds) for f in forms])

    def sample(self, sentences: Array, case: int | np.random.Generator) -> Sample:
        lengths = self.lengths[sentences]
        bounds = np.concatenate([[0], np.cumsum(lengths)])
        rows = np.arange(bounds[-1]) + np.repeat(self.bounds[sentences] - bounds[:-1], lengths)
        if isinstance(case, np.random.Generator):
            case = np.repeat(case.choice(3, len(sentences), p=CASE_SHARES), lengths)
        return Sample(rows, bounds, self.pieces[rows], self.traits[case, rows], self.targets[rows])

    def batches(self, sentences: Array, tokens: int) -> list[Array]:
        """Cut a sequence of sentences into runs of about so many tokens."""
        ends = np.cumsum(self.lengths[sentences]) // tokens
        return np.split(sentences, np.flatnonzero(np.diff(ends)) + 1)


def tensor(array: Array) -> torch.Tensor:
    return torch.from_numpy(np.ascontiguousarray(array, np.int64)).to(DEVICE, non_blocking=True)


def choice_loss(scores: torch.Tensor, wanted: Array, smoothing: float = 0.0) -> torch.Tensor:
    """Cross-entropy for each token, where NONE means that the answer is not known."""
    total = torch.nn.functional.cross_entropy(
        scores, tensor(wanted), ignore_index=NONE, reduction="sum", label_smoothing=smoothing
    )
    return total / len(wanted)


def name_targets(targets: Array) -> Array:
    return np.maximum(targets["name"] - 1, NONE)


def warm_up_and_decay(optimizer: torch.optim.Optimizer, steps: int):
    return torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (0.04 * steps), 1.04 * (1 - step / steps))
    )


@numba.njit
def _traits(known, tokens, keep_case, words, bounds):
    traits = np.empty((len(tokens), 4), np.int16)
    for sentence in range(len(bounds) - 1):
        cased = keep_case and shows_case(tokens, bounds[sentence], bounds[sentence + 1])
        for row in range(bounds[sentence], bounds[sentence + 1]):
            traits[row] = traits_of(known, tokens[row], words[tokens[row].word], cased)
    return traits
