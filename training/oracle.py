"""Run the product's parser over training sentences, and note the best moves at each state.

This is a dynamic oracle (Goldberg and Nivre, 2012): the best moves are those that lose the fewest
attachments that are still possible, so the parser also learns what to do after a mistake.
"""

import numba
import numpy as np

from kenmore.circus.parser import score_moves
from kenmore.circus.phrases import Place
from kenmore.circus.state import (
    FEATURES,
    LEFT,
    MOVES,
    POP,
    PUSH,
    RIGHT,
    add_word,
    begin_sentence,
    end_sentence,
    is_legal,
    make_move,
    previous_place,
    stacked,
)
from kenmore.kernel.compiler import NONE

VISIT = np.dtype(
    [
        ("heads", np.int64, 3),  # Of the current phrase, the top one and the one beneath.
        ("features", np.int64, FEATURES),
        ("legal", np.uint8, MOVES),
        ("best", np.uint8, MOVES),
    ]
)


@numba.njit
def roll_out(net, words, targets, bounds, state, exploration, visits, openings):
    """Parse with the right phrases, following a wrong move with chance `exploration`."""
    count = 0
    for sentence in range(len(bounds) - 1):
        first, stop = bounds[sentence], bounds[sentence + 1]
        begin_sentence(state, first)
        for token in range(first, stop):
            place = np.int64(targets[token].place)
            if place == Place.TAIL and previous_place(state, token) < Place.TAIL:
                place = Place.OUTSIDE.value
            pushed = not add_word(state, token, np.int64(targets[token].tag), place)
            while not pushed:
                move = PUSH
                if state.registers[0].depth:
                    score_moves(net, words[first:], state)
                    _visit(state, targets[first:stop], visits[count])
                    scores = state.scores[0]
                    if np.random.random() >= exploration:
                        scores = np.where(visits[count].best, scores, np.float32(-1e12))
                    move = np.argmax(scores)
                    count += 1
                pushed = make_move(state, move)
        end_sentence(state)
        openings[sentence + 1] = state.registers[0].count
    return count


@numba.njit
def _visit(state, targets, visit):
    now = state.registers[0]
    for position, phrase in enumerate((now.count - 1, stacked(state, 0), stacked(state, 1))):
        visit.heads[position] = NONE if phrase == NONE else state.phrases[phrase].head
    visit.features[:] = state.features
    current, top = visit.heads[0] - now.origin, visit.heads[1] - now.origin
    governor, top_governor = targets[current].governor, targets[top].governor
    waiting = governor_stacked = orphans = 0
    for depth in range(now.depth):
        phrase = state.phrases[stacked(state, depth)]
        waiting += phrase.governor == NONE and targets[phrase.head - now.origin].governor == current
        governor_stacked += phrase.head - now.origin == governor
    for later in range(current, len(targets)):
        orphans += targets[later].governor == top
    costs = np.full(MOVES, 99.0)
    costs[PUSH] = waiting + governor_stacked
    costs[POP] = orphans
    costs[LEFT:RIGHT] = orphans + (top_governor >= current or top_governor == top)
    costs[RIGHT:] = waiting + (governor_stacked or governor >= current)
    if top_governor == current:
        costs[LEFT:RIGHT] -= 0.5
        costs[LEFT + targets[top].relation] -= 0.5
    if governor == top:
        costs[RIGHT:] -= 0.5
        costs[RIGHT + targets[current].relation] -= 0.5
    for move in range(MOVES):
        visit.legal[move] = is_legal(state, move)
    costs[visit.legal == 0] = 99.0
    visit.best[:] = costs == costs.min()
