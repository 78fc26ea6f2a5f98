"""The analyzer's learned weights, and the encoder that describes each word in its context.

Each layer carries a gated summary along the sentence in both directions. The gates depend only on
the layer below, so nearly all the work is a few matrix products over many words at once.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from kenmore.english.batch import Batch
from kenmore.english.lexicon import DATA, ENDINGS, GENERAL_CLASSES, Lexicon
from kenmore.english.sentences import LONGEST
from kenmore.english.tokens import Gap, Shape
from kenmore.kernel.compiler import NONE, Array, Record, as_int, compiled, inlined
from kenmore.kernel.matrices import TILE_ROWS, add_product, aligned

WIDTH = 64
HALF = WIDTH // 2
HIDDEN = 64  # Of the layer that chooses a move.

# The columns of a word's description: scores for its own choices, then what it brings to the
# choice of a move when it heads the current phrase, the top of the stack, or the one beneath.
TAGS, NAMES, PLACES, AS_CURRENT = 0, 24, 32, 64
AS_TOP, AS_BENEATH, COLUMNS = (AS_CURRENT + HIDDEN * n for n in (1, 2, 3))

# The rows of `Network.traits`.
_PROFILES = ENDINGS
_MEANINGS = _PROFILES + 128
_SHAPES = _MEANINGS + GENERAL_CLASSES
_CASELESS = len(Shape)
TRAIT_ROWS = _SHAPES + 4 * (_CASELESS + 1)


class Network(NamedTuple):
    pieces: Array  # int8, times `piece_scales`.
    piece_scales: Array
    traits: Array
    blends: Array  # For each layer, the weights of the word before, the word and the word after.
    gates: Array
    gate_biases: Array
    mixes: Array
    outputs: Array
    output_biases: Array
    place_given_tag: Array
    place_given_previous: Array
    states: Array
    pairing: Array
    moves: Array
    move_biases: Array


@cache
def network() -> Network:
    with np.load(DATA / "analyzer.npz") as stored:
        return Network(*(_in_single_precision(stored[name]) for name in Network._fields))


def _in_single_precision(array: Array) -> Array:
    copy = aligned(array.shape, np.float32 if array.dtype.kind == "f" else array.dtype)
    copy[...] = array
    return copy


class Workspace(NamedTuple):
    """Room to encode one sentence."""

    stream: Array
    scaled: Array
    inputs: Array
    gated: Array
    carried: Array
    words: Array

    @classmethod
    def new(cls) -> "Workspace":
        widths = WIDTH, WIDTH, WIDTH, 3 * WIDTH, WIDTH, COLUMNS
        return cls(*(aligned((LONGEST + TILE_ROWS, w)) for w in widths))


@inlined
def shows_case(tokens: Array, first: int, stop: int) -> bool:
    """Capitals say nothing in a sentence that is all in one case."""
    lower = upper = False
    for index in range(first, stop):
        shape = tokens[index].shape_
        lower |= shape == Shape.LOWER or shape == Shape.CAPITALISED
        upper |= shape >= Shape.CAPITALISED
    return lower and upper


@inlined
def traits_of(known: Lexicon, token: Record, word: Record, cased: bool) -> tuple[int, ...]:
    """The rows for a token's ending, uses in WordNet, class, and look on the page."""
    profile = meaning = 0
    if word.entry != NONE:
        entry = known.entries[word.entry]
        profile, meaning = entry.profile, known.general[entry.meaning]
    shape = token.shape_ if cased or token.shape_ < Shape.LOWER else _CASELESS
    look = 4 * shape + 2 * (token.gap == Gap.NOTHING) + token.abbreviated
    return as_int(word.ending), _PROFILES + profile, _MEANINGS + meaning, _SHAPES + look


@compiled
def encode(
    net: Network, known: Lexicon, batch: Batch, first: int, stop: int, room: Workspace
) -> None:
    """Describe tokens[first:stop], one to a row of `room.words`."""
    count = stop - first
    cased = shows_case(batch.tokens, first, stop)
    for row in range(count):
        token = batch.tokens[first + row]
        word = batch.words[token.word]
        _embed(net, word, traits_of(known, token, word, cased), room.stream[row])
    for layer in range(len(net.gates)):
        _normalise(room.stream, room.scaled, count)
        _blend_neighbours(net.blends[layer], room.scaled, room.inputs, count)
        add_product(room.inputs, net.gates[layer], net.gate_biases[layer], room.gated, count)
        _carry(room.gated, room.carried, 0, 0, count, 1)
        _carry(room.gated, room.carried, HALF, count - 1, -1, -1)
        add_product(room.carried, net.mixes[layer], room.stream, room.stream, count)
    _normalise(room.stream, room.scaled, count)
    add_product(room.scaled[1:], net.outputs, net.output_biases, room.words, count)


@inlined
def _embed(net: Network, word: Record, traits: tuple[int, ...], out: Array) -> None:
    ending, profile = net.traits[traits[0]], net.traits[traits[1]]
    meaning, look = net.traits[traits[2]], net.traits[traits[3]]
    for column in range(WIDTH):
        out[column] = ending[column] + profile[column] + meaning[column] + look[column]
    for index in range(word.piece_count):
        piece = net.pieces[word.pieces[index]]
        scale = net.piece_scales[word.pieces[index]] / np.float32(word.piece_count)
        for column in range(WIDTH):
            out[column] += scale * np.float32(piece[column])


@inlined
def _normalise(stream: Array, out: Array, count: int) -> None:
    """Scale rows to unit size, into out[1:], between two rows of zeros."""
    for row in range(count):
        values, scaled = stream[row], out[row + 1]
        total = np.float32(1e-6 * WIDTH)
        for column in range(WIDTH):
            total += values[column] * values[column]
        scale = np.sqrt(np.float32(WIDTH) / total)
        for column in range(WIDTH):
            scaled[column] = values[column] * scale
    for column in range(WIDTH):
        out[count + 1, column] = 0


@inlined
def _blend_neighbours(weights: Array, scaled: Array, out: Array, count: int) -> None:
    for row in range(count):
        for column in range(WIDTH):
            out[row, column] = (
                weights[0, column] * scaled[row, column]
                + weights[1, column] * scaled[row + 1, column]
                + weights[2, column] * scaled[row + 2, column]
            )


@inlined
def _carry(gated: Array, out: Array, half: int, start: int, stop: int, step: int) -> None:
    """Run one direction's summary. It lives in the last row of `out`, which no word uses."""
    summary = out[len(out) - 1]
    for column in range(HALF):
        summary[column] = 0
    for row in range(start, stop, step):
        gates, result = gated[row, half:], out[row, half:]
        for column in range(HALF):
            gate, value = gates[column], gates[WIDTH + column]
            keep = np.float32(0.5) + np.float32(0.5) * gate / np.sqrt(np.float32(1) + gate * gate)
            summary[column] = value + keep * (summary[column] - value)
            result[column] = summary[column] * max(gates[2 * WIDTH + column], np.float32(0))
