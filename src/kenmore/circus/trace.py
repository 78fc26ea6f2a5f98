"""Watch the analyzer: the same step function, called a word at a time."""

from collections.abc import Iterator
from typing import NamedTuple

from kenmore.circus.network import Workspace, encode, network
from kenmore.circus.parser import step
from kenmore.circus.phrases import Place, Relation
from kenmore.circus.state import State, begin_sentence, end_sentence
from kenmore.english.batch import Batch
from kenmore.english.lexicon import lexicon
from kenmore.english.tags import Tag
from kenmore.kernel.compiler import NONE, Array

_BUFFERS = {"S": "subject", "IO": "indirect", "DO": "object", "PRED": "predicate", "gap": "gap"}


class Lick(NamedTuple):
    role: str  # How its parent spawned it, or "main".
    buffers: dict[str, str]


class Step(NamedTuple):
    """The state after one word."""

    start: int
    word: str
    tag: str
    licks: list[Lick]  # From the outermost.
    waiting: list[str]  # Phrases that have no governor yet, such as a subject before its verb.


def role_name(relation: int) -> str:
    """A clause that is not embedded in another counts as a main one."""
    embedded = Relation.RELATIVE <= relation < Relation.ROOT or relation == Relation.CONJUNCT
    return Relation(relation).name.lower() if embedded else "main"


def trace(text: str, batch: Batch, document: int, answers: Array) -> Iterator[list[Step]]:
    """The steps of each of a document's sentences, with the answers that its parse was given."""
    state, room = State.new(len(batch.tokens)), Workspace.new()
    shared = network(), lexicon(), batch
    starts, ends = [batch.tokens[edge] - batch.origins[document] for edge in ("start", "end")]
    for _, first, stop in batch.sentences[slice(*batch.openings[document : document + 2])].tolist():
        encode(*shared, first, stop, room)
        begin_sentence(state, first)
        steps = []
        for token in range(first, stop):
            step(*shared, room.words, answers, state, token)
            steps.append(_snapshot(text, starts, ends, state, token))
        end_sentence(state)
        yield steps


def _snapshot(text: str, starts: Array, ends: Array, state: State, token: int) -> Step:
    now = state.registers[0]
    phrases, numbers = state.phrases, range(now["opening"], now["count"])

    def spell(number: int, part: str = "body") -> str:
        span = slice(starts[phrases[number][part]], ends[phrases[number]["stop"] - 1])
        return " ".join(text[span].split())

    licks, waiting = [], []
    stack = state.stack[: now["depth"]].tolist()
    for number in stack:
        phrase = phrases[number]
        if phrase["kind"] in (Place.ACTIVE, Place.PASSIVE):
            children = [n for n in numbers if phrases[n]["governor"] == number]
            held = {name: phrase[field] for name, field in _BUFFERS.items()}
            buffers = {"V": spell(number)} | {k: spell(n) for k, n in held.items() if n != NONE}
            for child in children:
                if (
                    phrases[child]["preposition_key"]
                    and phrases[child]["relation"] == Relation.ADJUNCT
                ):
                    buffers["PP"] = spell(child, "first")
            for child in (n for n in [number, *children] if phrases[n]["lb"] != NONE):
                buffers["LB"] = spell(phrases[child]["lb"])
            licks.append(Lick(role_name(phrase["relation"]), buffers))
        elif phrase["governor"] == NONE:
            waiting.append(spell(number, "first"))
    word, tag = text[starts[token] : ends[token]], Tag(state.readings[token]["tag"]).name.lower()
    return Step(int(starts[token]), word, tag, licks, waiting)
