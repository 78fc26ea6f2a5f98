"""Train the analyzer's network. `kenmore.circus.network` runs the same arithmetic, compiled."""

from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from kenmore.circus import network as layout
from kenmore.circus.network import HIDDEN, WIDTH, Network
from kenmore.circus.phrases import Place
from kenmore.circus.state import FEATURE_VALUES, FEATURES, MOVES, State
from kenmore.english.sentences import LONGEST
from kenmore.english.tags import Meaning, Tag
from kenmore.kernel.compiler import NONE, Array
from training.examples import Examples
from training.inputs import (
    DEVICE,
    Inputs,
    Sample,
    choice_loss,
    name_targets,
    tensor,
    warm_up_and_decay,
)
from training.oracle import VISIT, roll_out
from training.variants import variants

LAYERS = 4
DROPOUT = 0.12
RATE = 1e-2
BATCH = 12_000  # Tokens.


class _Carry(torch.autograd.Function):
    """summary[t] = keep[t] * summary[t - 1] + new[t], by doubling the reach at each pass."""

    @staticmethod
    def scan(keep: torch.Tensor, summary: torch.Tensor) -> torch.Tensor:
        keep, summary, reach = keep.clone(), summary.clone(), 1
        while reach < LONGEST:
            summary[reach:] += keep[reach:] * summary[:-reach]
            keep[reach:] = keep[reach:] * keep[:-reach]
            reach *= 2
        return summary

    @staticmethod
    def forward(context, keep, new):
        summary = _Carry.scan(keep, new)
        context.save_for_backward(keep, summary)
        return summary

    @staticmethod
    def backward(context, gradient):
        keep, summary = context.saved_tensors
        total = _Carry.scan(keep.roll(-1, 0).flip(0), gradient.flip(0)).flip(0)
        return total * summary.roll(1, 0), total


def _turn(values: torch.Tensor) -> torch.Tensor:
    """Reverse the half of the columns that runs right to left."""
    forwards, backwards = values.chunk(2, 1)
    return torch.cat([forwards, backwards.flip(0)], 1)


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.blend = nn.Parameter(torch.randn(3, WIDTH) * 0.3 + torch.tensor([[0], [1], [0]]))
        self.gates = nn.Linear(WIDTH, 3 * WIDTH)
        self.mix = nn.Linear(WIDTH, WIDTH, bias=False)

    def forward(self, stream, has_previous, has_next, continues):
        scaled = functional.rms_norm(stream, stream.shape[1:], eps=1e-6)
        around = scaled.roll(1, 0) * has_previous, scaled, scaled.roll(-1, 0) * has_next
        gate, value, read = self.gates((torch.stack(around, 1) * self.blend).sum(1)).chunk(3, 1)
        keep = 0.5 + 0.5 * gate * torch.rsqrt(1 + gate * gate)
        summary = _turn(_Carry.apply(_turn(keep) * continues, _turn((1 - keep) * value)))
        return self.mix(summary * read.relu())


class Student(nn.Module):
    def __init__(self, vectors: Array) -> None:
        """`vectors` are a pretrained encoder's embeddings of the word pieces."""
        super().__init__()
        vectors = torch.as_tensor(vectors, dtype=torch.float32)
        self.register_buffer("vectors", (vectors - vectors.mean(0)) / vectors.std())
        self.projection = nn.Sequential(
            nn.Linear(vectors.shape[1], 1024), nn.GELU(), nn.Dropout(0.1), nn.Linear(1024, WIDTH)
        )
        self.corrections = nn.Parameter(torch.zeros(len(vectors), WIDTH))
        self.traits = nn.Parameter(torch.zeros(layout.TRAIT_ROWS, WIDTH))
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        self.dropout = nn.Dropout(DROPOUT)
        self.outputs = nn.Linear(WIDTH, layout.COLUMNS)
        self.place_given_tag = nn.Parameter(torch.zeros(len(Tag), len(Place)))
        self.place_given_previous = nn.Parameter(torch.zeros(len(Place), len(Place)))
        self.states = nn.Parameter(torch.zeros(FEATURES * FEATURE_VALUES, HIDDEN))
        self.pairing = nn.Parameter(torch.full((HIDDEN,), 0.5))
        self.moves = nn.Linear(HIDDEN, MOVES)

    def piece_rows(self, pieces: torch.Tensor) -> torch.Tensor:
        return self.projection(self.vectors[pieces]) + self.corrections[pieces]

    def encode(self, sample: Sample) -> torch.Tensor:
        used = sample.pieces != NONE
        pieces, rows = np.unique(sample.pieces[used], return_inverse=True)
        offsets = tensor(np.cumsum(used.sum(1)) - used.sum(1))
        stream = functional.embedding_bag(tensor(rows), self.piece_rows(tensor(pieces)), offsets)
        if self.training:  # Learn to manage without knowing the word.
            stream = stream * (torch.rand(len(stream), 1, device=DEVICE) > 0.03)
        stream = stream + functional.embedding_bag(tensor(sample.traits), self.traits, mode="sum")
        stream = self.dropout(stream)
        inside = np.ones((len(stream), 1))
        inside[sample.bounds[:-1]] = 0
        has_previous = tensor(inside).float()
        has_next = has_previous.roll(-1, 0)
        continues = torch.cat([has_previous, has_next.flip(0)], 1)
        continues = continues.repeat_interleave(stream.shape[1] // 2, 1)
        for layer in self.layers:
            stream = stream + self.dropout(layer(stream, has_previous, has_next, continues))
        return self.outputs(functional.rms_norm(stream, stream.shape[1:], eps=1e-6))

    def roll_out(self, words: torch.Tensor, sample: Sample, exploration: float):
        unused = [np.zeros(1, np.float32)] * Network._fields.index("states")
        parts = self.states, self.pairing, self.moves.weight.T, self.moves.bias
        net = Network(*unused, *map(_numpy, parts))
        state, visits = State.new(len(words)), np.empty(2 * len(words), VISIT)
        openings = np.zeros_like(sample.bounds)
        count = roll_out(
            net, _numpy(words), sample.targets, sample.bounds, state, exploration, visits, openings
        )
        return visits[:count], state, openings

    def move_loss(self, words: torch.Tensor, visits: Array) -> torch.Tensor:
        heads = tensor(visits["heads"])
        views = words[:, layout.AS_CURRENT :].chunk(3, 1)
        current, top, beneath = (
            functional.embedding(heads[:, n].clamp(0), view) for n, view in enumerate(views)
        )
        rows = tensor(visits["features"] + FEATURE_VALUES * np.arange(FEATURES))
        hidden = current + top + self.pairing * current * top + beneath * (heads[:, 2:] != NONE)
        hidden = hidden + functional.embedding_bag(rows, self.states, mode="sum")
        scores = self.moves(hidden.relu())
        legal, best = (scores.masked_fill(tensor(visits[f]) == 0, -1e4) for f in ("legal", "best"))
        return (legal.logsumexp(1) - best.logsumexp(1)).sum() / len(words)

    def place_scores(self, words: torch.Tensor, sample: Sample) -> torch.Tensor:
        previous = np.roll(sample.targets["place"], 1)
        previous[sample.bounds[:-1]] = Place.OUTSIDE
        tags = words[:, layout.TAGS :][:, : len(Tag)].argmax(1)
        return (
            words[:, layout.PLACES :][:, : len(Place)]
            + functional.one_hot(tags, len(Tag)).float() @ self.place_given_tag
            + functional.one_hot(tensor(previous), len(Place)).float() @ self.place_given_previous
        )

    def loss(self, sample: Sample, exploration: float) -> torch.Tensor:
        words, wanted = self.encode(sample), sample.targets
        visits, _, _ = self.roll_out(words, sample, exploration)
        return (
            0.5 * choice_loss(words[:, layout.TAGS :][:, : len(Tag)], wanted["tag"])
            + 0.5 * choice_loss(words[:, layout.NAMES :][:, : Meaning.NAME], name_targets(wanted))
            + choice_loss(self.place_scores(words, sample), wanted["place"])
            + self.move_loss(words, visits)
        )

    def export(self, path: Path) -> None:
        pieces = _numpy(self.piece_rows(torch.arange(len(self.vectors), device=DEVICE)))
        scales = np.abs(pieces).max(1) / 127
        net = Network(
            np.round(pieces / scales[:, None]).astype(np.int8),
            scales,
            _numpy(self.traits),
            np.stack([_numpy(layer.blend) for layer in self.layers]),
            np.stack([_numpy(layer.gates.weight.T) for layer in self.layers]),
            np.stack([_numpy(layer.gates.bias) for layer in self.layers]),
            np.stack([_numpy(layer.mix.weight.T) for layer in self.layers]),
            *map(_numpy, (self.outputs.weight.T, self.outputs.bias, self.place_given_tag)),
            *map(_numpy, (self.place_given_previous, self.states, self.pairing)),
            *map(_numpy, (self.moves.weight.T, self.moves.bias)),
        )
        halves = (a.astype(np.float16) if a.dtype == np.float32 else a for a in net)
        np.savez_compressed(path, **dict(zip(net._fields, halves, strict=True)))


def _numpy(values: torch.Tensor) -> Array:
    return values.detach().contiguous().cpu().numpy()


def train(vectors: Array, gold: Examples, silver: Examples, epochs: int = 40) -> Student:
    """Each epoch reads the treebanks twice and the teacher's text and the variants once."""
    torch.manual_seed(0)
    random, inputs = np.random.default_rng(0), Inputs(gold + silver + variants(gold + silver))
    epoch = np.concatenate([np.arange(len(gold.texts)), np.arange(len(inputs.lengths))])
    batches = [b for _ in range(epochs) for b in inputs.batches(random.permutation(epoch), BATCH)]
    student = Student(vectors).to(DEVICE).train()
    optimizer = torch.optim.AdamW(student.parameters(), RATE, (0.9, 0.98), weight_decay=0.05)
    schedule = warm_up_and_decay(optimizer, len(batches))
    for number, sentences in enumerate(batches):
        exploration = min(0.5, 2 * number / len(batches))
        loss = student.loss(inputs.sample(sentences, random), exploration)
        loss.backward()
        nn.utils.clip_grad_norm_(student.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        if number % 1000 == 0:
            print(f"analyzer: step {number} of {len(batches)}, loss {loss.item():.3f}", flush=True)
    return student.eval()
