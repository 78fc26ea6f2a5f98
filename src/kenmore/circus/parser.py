"""The step function: read one word, and make each choice that it raises.

The decision points are a word's tag, a head's class, a phrase's governor, and an antecedent.
The network answers each, unless `answers` holds a taught answer for that word.
"""

import numpy as np

from kenmore.circus.network import (
    AS_BENEATH,
    AS_CURRENT,
    AS_TOP,
    HIDDEN,
    NAMES,
    PLACES,
    TAGS,
    Network,
    Workspace,
    encode,
)
from kenmore.circus.overruling import ANY_PLACE, overrule
from kenmore.circus.phrases import Place
from kenmore.circus.state import (
    FEATURE_VALUES,
    FEATURES,
    LEFT,
    MOVES,
    POP,
    PUSH,
    RIGHT,
    State,
    add_word,
    begin_sentence,
    describe,
    end_sentence,
    is_legal,
    make_move,
    previous_place,
    stacked,
)
from kenmore.english.batch import Batch
from kenmore.english.lexicon import Lexicon, lemma_of
from kenmore.english.tags import Meaning, Tag
from kenmore.english.tokens import Shape
from kenmore.kernel.compiler import NONE, Array, Record, as_int, compiled, inlined
from kenmore.kernel.matrices import add_row_product

_TAGS, _PLACES, _NAME_TYPES = len(Tag), len(Place), Meaning.NAME.value


@compiled
def parse_sentences(
    net: Network,
    known: Lexicon,
    batch: Batch,
    chosen: Array,
    answers: Array,
    room: Workspace,
    state: State,
    openings: Array,
) -> None:
    """Parse the chosen sentences. Sentence i gets the phrases from openings[i] to openings[i+1].

    `openings` start as zeros. If they are those of an earlier parse with the same tags, the chosen
    sentences are parsed again in place.
    """
    for index in range(len(batch.sentences)):
        if chosen[index]:
            sentence = batch.sentences[index]
            first, stop = as_int(sentence.first), as_int(sentence.stop)
            encode(net, known, batch, first, stop, room)
            state.registers[0].count = openings[index]
            begin_sentence(state, first)
            for token in range(first, stop):
                step(net, known, batch, room.words, answers, state, token)
            end_sentence(state)
            openings[index + 1] = state.registers[0].count
        openings[index + 1] = max(openings[index + 1], openings[index])


@inlined
def step(
    net: Network,
    known: Lexicon,
    batch: Batch,
    words: Array,
    answers: Array,
    state: State,
    token: int,
) -> None:
    """Read one token. `words` describes its sentence; `answers` is empty or has a row per token."""
    now, word = state.registers[0], batch.words[batch.tokens[token].word]
    scores = words[token - now.origin]
    taught = len(answers) > 0
    tag, allowed = _best(scores, TAGS, _TAGS), ANY_PLACE
    if taught:
        tag, allowed = overrule(answers, token, tag)
    place = _choose_place(net, scores, tag, previous_place(state, token), allowed)
    if word.pieces[0] == 0 and batch.tokens[token].shape_ == Shape.MARK:
        tag, place = Tag.SYMBOL.value, Place.OUTSIDE.value  # An emoji, or the like.
    reading = state.readings[token]
    reading.lemma = NONE if place == Place.PREPOSITION else lemma_of(known, word, tag)
    reading.lemma_key = word.key if reading.lemma == NONE else known.entries[reading.lemma].key
    if not add_word(state, token, tag, place):
        return
    phrase = state.phrases[now.count - 1]
    if taught and 0 <= answers[token].meaning < len(known.general):
        phrase.meaning = answers[token].meaning
    elif phrase.kind == Place.NOUN:
        phrase.meaning = _choose_meaning(known, scores, word, tag)
    phrase.human = _is_human(known, phrase)
    governor = relation = NONE
    if taught:
        governor, relation = answers[token].governor, answers[token].relation
        phrase.antecedent = _phrase_at(state, as_int(answers[token].antecedent))
    while not make_move(state, _choose_move(net, words, state, governor, relation)):
        pass


@inlined
def _phrase_at(state: State, head: int) -> int:
    for index in range(state.registers[0].opening, state.registers[0].count):
        if state.phrases[index].head == head:
            return index
    return NONE


@inlined
def _best(scores: Array, start: int, count: int) -> int:
    best, highest = 0, scores[start]
    for index in range(1, count):
        if scores[start + index] > highest:
            best, highest = index, scores[start + index]
    return best


@inlined
def _choose_place(net: Network, scores: Array, tag: int, previous: int, allowed: int) -> int:
    best, highest = 0, np.float32(-1e30)
    for place in range(_PLACES):
        score = scores[PLACES + place] + net.place_given_tag[tag, place]
        score += net.place_given_previous[previous, place]
        if score > highest and allowed >> place & 1 and _can_take(place, tag, previous):
            best, highest = place, score
    return best


@inlined
def _can_take(place: int, tag: int, previous: int) -> bool:
    if place == Place.ACTIVE or place == Place.PASSIVE:
        return Tag.VERB.value <= tag <= Tag.MODAL.value
    return place != Place.TAIL or previous >= Place.TAIL.value


@inlined
def _choose_meaning(known: Lexicon, scores: Array, word: Record, tag: int) -> int:
    listed = 0 if word.entry == NONE else as_int(known.entries[word.entry].meaning)
    if tag == Tag.NUMBER:
        return Meaning.QUANTITY.value
    if tag == Tag.NAME and known.general[listed] != Meaning.TIME:
        return Meaning.PERSON.value + _best(scores, NAMES, _NAME_TYPES)
    return listed


@inlined
def _is_human(known: Lexicon, phrase: Record) -> bool:
    """A person, or a common noun for people: "the crowd", but not "Acme"."""
    general, group = known.general[phrase.meaning], known.general[Meaning.ORGANIZATION.value]
    return bool(general == Meaning.PERSON or (general == group and phrase.tag != Tag.NAME))


@inlined
def _choose_move(net: Network, words: Array, state: State, governor: int, relation: int) -> int:
    if state.registers[0].depth == 0:
        return PUSH
    score_moves(net, words, state)
    move = _best(state.scores[0], 0, MOVES)
    _note_doubt(state, move)
    if governor == NONE or LEFT <= move < RIGHT:
        return move
    for depth in range(state.registers[0].depth):
        if state.phrases[stacked(state, depth)].head == governor:
            best = _best(state.scores[0], RIGHT, MOVES - RIGHT)
            return POP if depth else RIGHT + (best if relation == NONE else relation)
    return move


@inlined
def _note_doubt(state: State, move: int) -> None:
    """The odds of the runner-up against the chosen move."""
    scores, second = state.scores[0], np.float32(-1e9)
    for other in range(MOVES):
        second = max(second, scores[other] if other != move else second)
    phrase = state.phrases[state.registers[0].count - 1]
    phrase.doubt = max(phrase.doubt, np.exp(second - scores[move]))


@compiled
def score_moves(net: Network, words: Array, state: State) -> None:
    """Fill `state.scores`, with a very low score for each move that is not legal."""
    describe(state)
    now, hidden, scores = state.registers[0], state.hidden[0], state.scores[0]
    current = words[state.phrases[now.count - 1].head - now.origin, AS_CURRENT:]
    top = words[state.phrases[stacked(state, 0)].head - now.origin, AS_TOP:]
    for unit in range(HIDDEN):
        hidden[unit] = current[unit] + top[unit] + net.pairing[unit] * current[unit] * top[unit]
    if now.depth > 1:
        _add(hidden, words[state.phrases[stacked(state, 1)].head - now.origin, AS_BENEATH:])
    for feature in range(FEATURES):
        _add(hidden, net.states[feature * FEATURE_VALUES + state.features[feature]])
    for unit in range(HIDDEN):
        hidden[unit] = max(hidden[unit], np.float32(0))
    for move in range(MOVES):
        scores[move] = net.move_biases[move] if is_legal(state, move) else -1e9
    add_row_product(state.hidden, net.moves, state.scores)


@inlined
def _add(hidden: Array, row: Array) -> None:
    for unit in range(HIDDEN):
        hidden[unit] += row[unit]
