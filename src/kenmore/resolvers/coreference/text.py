"""A parsed batch, as the compiled loops of this package read it."""

from typing import NamedTuple

from kenmore.english.tokens import keys_of
from kenmore.kernel.compiler import Array, Record, inlined
from kenmore.kernel.hashing import key_of

OF, COMMA = key_of("of"), key_of(",")
OPENERS, CLOSERS = keys_of("( ["), keys_of(") ]")


class Text(NamedTuple):
    tokens: Array
    words: Array
    traits: Array
    readings: Array
    phrases: Array
    mention_of: Array  # For each phrase, or NONE.


@inlined
def traits_at(text: Text, token: int) -> Record:
    return text.traits[text.tokens[token].word]
