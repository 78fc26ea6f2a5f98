"""The one description of the parser's state that every task draws on (thesis, section 9.5.1).

Everything here works on arrays of tokens at once. A feature's values are 64-bit symbols, with 0 for
nil; a feature that holds a set has a row of them for each token.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

import numpy as np

from kenmore.circus.analysis import NO_ANSWERS, Syntax, parse
from kenmore.circus.domains.domain import Domain, load_domain
from kenmore.english.batch import Batch, join, read_batch
from kenmore.english.lexicon import lexicon
from kenmore.english.tokens import keys_of
from kenmore.kernel.compiler import NONE, Array
from kenmore.kernel.sets import one_of

Context: TypeAlias = dict[str, Array]

WINDOW = {"prev2": -2, "prev1": -1, "fol1": 1, "fol2": 2}
_PHRASE_WORDS = 4  # A phrase has the features of its head and of the words just before it.


class Definitions(NamedTuple):
    """What is known of each token. A column may be two-dimensional, to hold a set for each."""

    pos: Array
    general: Array
    specific: Array
    concept: Array


@dataclass(frozen=True)
class Scene:
    batch: Batch
    syntax: Syntax
    domain: Domain
    chosen: Array  # The sentences that were parsed.
    text: str = ""  # The batch's, where a person or a user's task is to read it.

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Scene":
        """Some texts as the network alone parses them."""
        batch = read_batch(texts)
        chosen = np.ones(len(batch.sentences), bool)
        return cls(batch, parse(batch, chosen, NO_ANSWERS), load_domain(None), chosen, join(texts))

    @property
    def readings(self) -> Array:
        return self.syntax.state.readings

    @cached_property
    def phrases(self) -> Array:
        """With one more row, all NONE or nil, which the index NONE finds."""
        phrases = self.syntax.state.phrases[: self.syntax.openings[-1] + 1]
        phrases[NONE] = 0
        for field in ("first", "body", "head", "governor", "subject", "object", "antecedent"):
            phrases[field][NONE] = NONE
        return phrases

    @cached_property
    def _firsts(self) -> Array:
        return np.ascontiguousarray(self.syntax.phrases["first"])

    @cached_property
    def sentences(self) -> Array:
        """Each token's sentence."""
        return self.batch.token_sentences()

    @cached_property
    def _parsed(self) -> Array:
        spans = self.batch.sentences
        return np.flatnonzero(self.chosen.repeat(spans["stop"] - spans["first"]))

    @cached_property
    def definitions(self) -> Definitions:
        """As the analyzer sees each word: its tag and WordNet classes, and no concept."""
        known, entries = lexicon(), self.batch.words["entry"][self.batch.tokens["word"]]
        meanings = np.where(entries == NONE, 0, known.entries["meaning"][entries])
        meanings[self.syntax.phrases["head"]] = self.syntax.phrases["meaning"]
        general, specific = class_keys(known.general[meanings]), class_keys(meanings)
        tags = self.readings["tag"].astype(np.uint64) + 1
        return Definitions(tags, general, specific, np.zeros_like(tags))

    def occurrences(self, words: str) -> Array:
        """The parsed tokens that are any of these words, which spaces separate."""
        return np.asarray(
            self._parsed[one_of(self.batch.tokens["key"][self._parsed], keys_of(words))]
        )

    def beside(self, tokens: Array, offset: int) -> Array:
        """The tokens so far away in the same sentence, or NONE."""
        spans, others = self.batch.sentences[self.sentences[tokens]], tokens + offset
        return np.where((spans["first"] <= others) & (others < spans["stop"]), others, NONE)

    def phrase_of(self, tokens: Array | int) -> Array:
        """The phrase that holds each token, or NONE."""
        phrases = self._firsts.searchsorted(tokens, "right") - 1
        return np.where(tokens < self.phrases["stop"][phrases], phrases, NONE)

    def spell(self, phrase: int, edge: str = "body") -> str:
        """From its "body", or from its "first" token, which takes in the preposition."""
        first, stop = self.phrases[[edge, "stop"]][phrase].tolist()
        span = slice(self.batch.tokens["start"][first], self.batch.tokens["end"][stop - 1])
        return " ".join(self.text[span].split())

    def describe(self, tokens: Array, known: Definitions | None = None) -> Context:
        """The 33 features of section 5.3.2: 22 local and 11 global."""
        known, words = known or self.definitions, self.batch.tokens["key"]
        endings = self.batch.words["ending"][self.batch.tokens["word"][tokens]]
        context = {"word": words[tokens], "morphol": endings.astype(np.uint64) + 1}
        for name, offset in WINDOW.items():
            others = self.beside(tokens, offset)
            context[f"{name}-word"] = pick(words, others)
            context |= {f"{name}-{part}": pick(c, others) for part, c in known._asdict().items()}
        state = self.readings[tokens]
        verb = np.where(state["waiting"] == NONE, state["lick"], NONE)
        subject = np.where(verb == NONE, state["waiting"], self.phrases["subject"][verb])
        subject, object_ = (
            np.where(self.phrases["head"][phrases] < tokens, phrases, NONE)  # If already read.
            for phrases in (subject, self.phrases["object"][verb])
        )
        for name, phrases in (
            ("subject", subject),
            ("object", object_),
            ("last", state["previous"]),
        ):
            context |= {
                f"{name}-{part}": self._union(getattr(known, part), phrases)
                for part in known._fields[1:]
            }
        context["verb-concept"] = pick(known.concept, self.phrases["head"][verb])
        last = self.phrases[state["previous"]]
        context["last-type"] = (2 * last["kind"] + (last["body"] > last["first"])).astype(np.uint64)
        return context

    def _union(self, column: Array, phrases: Array) -> Array:
        rows = self.phrases[phrases]
        tokens = rows["head"][:, None] - np.arange(_PHRASE_WORDS)
        tokens = np.where(tokens >= rows["body"][:, None], tokens, NONE)
        width = _PHRASE_WORDS * int(np.prod(column.shape[1:]))
        return pick(column, tokens.ravel()).reshape(len(phrases), width)


def class_keys(meanings: Array) -> Array:
    """Each class as a symbol, and nil for none."""
    return np.asarray(lexicon().class_keys[meanings] * (meanings != 0))


def pick(column: Array, tokens: Array) -> Array:
    """A column's symbols at some tokens, and nil at NONE."""
    values = column[tokens].astype(np.uint64)
    values[tokens == NONE] = 0
    return values
