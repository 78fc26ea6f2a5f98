"""The parser's state: the phrases found so far and the stack of those that are still open.

Words go in by `add_word`. When one completes a phrase, moves connect that phrase to the stack until
it is pushed itself (the arc-eager system, over phrases).
"""

from typing import NamedTuple

import numpy as np

from kenmore.circus.licks import attach, freeze
from kenmore.circus.network import HIDDEN
from kenmore.circus.phrases import PHRASE, READING, Mood, Place, Relation, has_preposition, is_verb
from kenmore.english.sentences import LONGEST
from kenmore.english.tags import Tag
from kenmore.kernel.compiler import NONE, Array, Record, as_int, compiled, inlined
from kenmore.kernel.hashing import combine, key_of
from kenmore.kernel.matrices import aligned

# The moves. LEFT + r: the current phrase governs the top one, which is popped. RIGHT + r: the top
# phrase governs the current one, which is pushed.
PUSH, POP, LEFT = 0, 1, 2
RIGHT = LEFT + Relation.ROOT.value
MOVES = RIGHT + Relation.ROOT.value

_OF = key_of("of")

FEATURES = 13
FEATURE_VALUES = 256

_REGISTERS = np.dtype(
    [
        ("origin", np.int64),  # The sentence's first token.
        ("opening", np.int64),  # Its first phrase.
        ("count", np.int64),  # Of phrases; the last is the current one.
        ("depth", np.int64),
        ("first", np.int64),  # Of the phrase whose head has not come yet, or NONE.
        ("body", np.int64),
        ("lick", np.int64),  # These two are as in READING.
        ("waiting", np.int64),
    ]
)


class State(NamedTuple):
    readings: Array
    phrases: Array
    stack: Array
    registers: Array
    features: Array
    hidden: Array
    scores: Array

    @classmethod
    def new(cls, tokens: int) -> "State":
        return cls(
            np.zeros(tokens, READING),
            np.empty(tokens + 1, PHRASE),
            np.zeros(LONGEST, np.int64),
            np.zeros(1, _REGISTERS),
            np.zeros(FEATURES, np.int64),
            aligned((1, HIDDEN)),
            aligned((1, MOVES)),
        )


@inlined
def begin_sentence(state: State, token: int) -> None:
    now = state.registers[0]
    now.origin, now.opening, now.depth, now.first = token, now.count, 0, NONE
    now.lick = now.waiting = NONE


@inlined
def end_sentence(state: State) -> None:
    while state.registers[0].depth:
        make_move(state, POP)


@inlined
def previous_place(state: State, token: int) -> int:
    opens = token == state.registers[0].origin
    return Place.OUTSIDE.value if opens else as_int(state.readings[token - 1].place)


@inlined
def add_word(state: State, token: int, tag: int, place: int) -> bool:
    """Record a word's reading. Returns whether it is a head, and so makes a new current phrase."""
    now, reading = state.registers[0], state.readings[token]
    reading.tag, reading.place, reading.lick, reading.waiting = tag, place, now.lick, now.waiting
    reading.previous = now.count - 1 if now.count > now.opening else NONE
    if place == Place.OUTSIDE:
        return False
    if place == Place.TAIL:
        state.phrases[now.count - 1].stop = token + 1
        return False
    if now.first == NONE:
        now.first = now.body = token
    if place == Place.PREPOSITION:
        now.body = token + 1
    if place < Place.NOUN:
        return False
    phrase = state.phrases[now.count]
    phrase.first, phrase.body, phrase.head, phrase.stop = now.first, now.body, token, token + 1
    phrase.kind, phrase.tag, phrase.relation = place, tag, Relation.ROOT
    phrase.governor = phrase.subject = phrase.object = phrase.indirect = NONE
    phrase.gap = phrase.predicate = phrase.particle = phrase.stranded = NONE
    phrase.lb = phrase.antecedent = NONE
    phrase.meaning = phrase.governs = phrase.hint = phrase.status = 0
    phrase.mood, phrase.human, phrase.doubt = _mood(state, phrase), False, 0
    phrase.lemma_key, phrase.preposition_key = reading.lemma_key, 0
    if has_preposition(phrase):
        _read_preposition(state.readings, phrase)
    elif tag == Tag.PREPOSITION or tag == Tag.INFINITIVE:
        phrase.preposition_key = reading.lemma_key
    phrase.relative = tag == Tag.RELATIVE or state.readings[now.body].tag == Tag.RELATIVE
    now.count, now.first = now.count + 1, NONE
    return True


@inlined
def _read_preposition(readings: Array, phrase: Record) -> None:
    """It has all the words of "because of", and only the last of "apparently by"."""
    while phrase.first + 1 < phrase.body and readings[phrase.first + 1].lemma_key != _OF:
        tag = readings[phrase.first].tag
        if tag != Tag.ADVERB and tag != Tag.PUNCTUATION:
            break
        phrase.first += 1
    key = readings[phrase.first].lemma_key
    for token in range(phrase.first + 1, phrase.body):
        key = combine(key, readings[token].lemma_key)
    phrase.preposition_key = key


@inlined
def _mood(state: State, phrase: Record) -> Mood:
    mood = Mood.GERUND if phrase.tag == Tag.GERUND else Mood.PLAIN
    for token in range(phrase.body, phrase.head):
        tag = state.readings[token].tag
        if tag == Tag.INFINITIVE:
            return Mood.INFINITIVE
        if tag == Tag.AUXILIARY:
            mood = Mood.PLAIN
    return mood


@inlined
def stacked(state: State, depth: int) -> int:
    """The phrase that lies `depth` below the top of the stack, or NONE."""
    level = state.registers[0].depth - 1 - depth
    return int(state.stack[level]) if level >= 0 else NONE


@inlined
def is_legal(state: State, move: int) -> bool:
    """With a phrase on the stack: it leaves only with a governor, and never gets a second."""
    governed = state.phrases[stacked(state, 0)].governor != NONE
    return bool(governed if move == POP else not (governed and LEFT <= move < RIGHT))


@compiled
def make_move(state: State, move: int) -> bool:
    """Returns whether the current phrase is now on the stack."""
    now, top = state.registers[0], stacked(state, 0)
    current = now.count - 1
    if move >= RIGHT:
        attach(state.phrases, current, top, move - RIGHT)
    elif move >= LEFT:
        attach(state.phrases, top, current, move - LEFT)
    if move == PUSH or move >= RIGHT:
        state.stack[now.depth] = current
        now.depth += 1
        _note_open_clause(state)
        return True
    freeze(state.phrases, top)
    now.depth -= 1
    return False


@inlined
def _note_open_clause(state: State) -> None:
    now = state.registers[0]
    now.lick = now.waiting = NONE
    for depth in range(now.depth):
        phrase = state.phrases[stacked(state, depth)]
        if is_verb(phrase):
            now.lick = stacked(state, depth)
            return
        unattached = phrase.governor == NONE and phrase.kind == Place.NOUN
        if now.waiting == NONE and unattached and not has_preposition(phrase):
            now.waiting = stacked(state, depth)


@inlined
def describe(state: State) -> None:
    """Fill `state.features` with the context of a move. The stack must not be empty."""
    now, features = state.registers[0], state.features
    current, top = state.phrases[now.count - 1], state.phrases[stacked(state, 0)]
    features[0], features[1], features[2] = _role(top), _buffers(top), top.tag
    features[3], features[4], features[5] = _role(current), _buffers(current), current.tag
    features[6] = features[7] = FEATURE_VALUES - 1
    if now.depth > 1:
        beneath = state.phrases[stacked(state, 1)]
        features[6], features[7] = _role(beneath), _buffers(beneath)
    distance = now.count - 2 - stacked(state, 0)
    features[8] = 8 * min(distance, 15) + min(now.depth, 7)
    features[9] = 16 * _separators(state, now.count - 1) + _separators(state, stacked(state, 0))
    features[10], features[11] = _innermost_lick(state), _innermost_waiting(state)
    features[12] = 16 * state.phrases[now.count - 2].relation + min(current.head - top.head, 15)


@inlined
def _role(phrase: Record) -> int:
    kind = phrase.kind - Place.NOUN.value
    return as_int(16 * phrase.relation + 2 * kind + has_preposition(phrase))


@inlined
def _buffers(phrase: Record) -> int:
    """Which of the relations up to CONJUNCT are filled."""
    return as_int(phrase.governs & 0xFF)


@inlined
def _separators(state: State, index: int) -> int:
    """Whether punctuation, a conjunction, or the start of the sentence comes before a phrase."""
    if index == state.registers[0].opening:
        return 4
    found = 0
    for token in range(state.phrases[index - 1].stop, state.phrases[index].first):
        found |= 2 if state.readings[token].tag == Tag.CONJUNCTION else 1
    return found


@inlined
def _innermost_lick(state: State) -> int:
    """How deep the nearest verb lies, how it is attached, and whether it has an object."""
    for depth in range(min(state.registers[0].depth, 7)):
        phrase = state.phrases[stacked(state, depth)]
        if is_verb(phrase):
            return as_int(32 * depth + 2 * phrase.relation + (phrase.object != NONE))
    return FEATURE_VALUES - 1


@inlined
def _innermost_waiting(state: State) -> int:
    """How deep the nearest phrase without a governor lies, its kind, and if it is at the bottom."""
    depth = 0
    while state.phrases[stacked(state, depth)].governor != NONE:
        depth += 1
    last = depth == state.registers[0].depth - 1
    return as_int(
        32 * min(depth, 7) + 2 * (_role(state.phrases[stacked(state, depth)]) % 16) + last
    )
