"""Patterns as an analyst reads them: "<subject> was kidnapped"."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from kenmore.autoslog.matches import Matched
from kenmore.autoslog.patterns import Form
from kenmore.circus.phrases import Status
from kenmore.english.lexicon import names
from kenmore.kernel.compiler import NONE, Array

_NUMBER = re.compile(r"(?<!\w)\d\w*(?:[.,:/]\d\w*)*")
_TEMPLATES = {
    Form.SUBJECT_OF_PASSIVE: "<subject> was {trigger}",
    Form.SUBJECT_OF_ACTIVE: "<subject> {trigger}",
    Form.SUBJECT_OF_VERB_INFINITIVE: "<subject> {partner} to {trigger}",
    Form.SUBJECT_OF_AUXILIARY_NOUN: "<subject> is {trigger}",
    Form.OBJECT_OF_PASSIVE: "was {trigger} <object>",
    Form.OBJECT_OF_ACTIVE: "{trigger} <object>",
    Form.OBJECT_OF_INFINITIVE: "to {trigger} <object>",
    Form.OBJECT_OF_VERB_INFINITIVE: "{partner} to {trigger} <object>",
    Form.OBJECT_OF_GERUND: "{trigger} <object>",
    Form.OBJECT_OF_NOUN_AUXILIARY: "{trigger} is <object>",
    Form.PREPOSITION_AFTER_NOUN: "{trigger} {partner} <phrase>",
    Form.PREPOSITION_AFTER_ACTIVE: "{trigger} {partner} <phrase>",
    Form.PREPOSITION_AFTER_PASSIVE: "was {trigger} {partner} <phrase>",
}


class Recipe(NamedTuple):
    """Enough to write a pattern as a concept node: its Form or node number, and its lemmas."""

    source: int
    trigger: str
    partner: str


def describe(matched: Matched, matches: Array, text: str) -> Iterator[tuple[str, Recipe]]:
    """Word each match's pattern in the match's own inflection. `text` is the batch's."""
    describer = _describe_nodes if matched.domain.definitions.nodes else describe_patterns
    described, statuses = describer(matched, matches, text), matched.statuses(matches).tolist()
    for (wording, recipe), status in zip(described, statuses, strict=True):
        yield (f"{wording} ({Status(status).name.lower()})" if status else wording), recipe


def with_filler(wording: str, slot: str, meaning: str) -> str:
    """A pattern with its filler's class: "<subject: person> was kidnapped" and the like."""
    if ">" in wording:
        return wording.replace(">", f": {meaning or 'unclassed'}>", 1)
    return f"{wording}, {slot}: {meaning or 'unclassed'}"


def plainly(words: str) -> str:
    """Words that vote by their stems. All numbers vote alike."""
    return _NUMBER.sub("<number>", " ".join(words.lower().split()))


@lru_cache(maxsize=1 << 13)
def quoted(words: str) -> str:
    return f"“{plainly(words)}”"


class _Speller(NamedTuple):
    matched: Matched
    text: str

    def words(self, first: Array, last: Array) -> list[str]:
        starts, ends = self.matched.batch.offsets(first, last + 1)
        spans = zip(starts.tolist(), ends.tolist(), strict=True)
        return [" ".join(self.text[start:end].lower().split()) for start, end in spans]

    def forms(self, tokens: Array) -> list[tuple[str, str]]:
        """Each token as it is spelled, and its lemma."""
        lemmas, rows = names("entries"), self.matched.analysis.readings["lemma"][tokens].tolist()
        pairs = zip(self.words(tokens, tokens), rows, strict=True)
        return [(word, word if row == NONE else lemmas[row]) for word, row in pairs]


def describe_patterns(matched: Matched, matches: Array, text: str) -> Iterator[tuple[str, Recipe]]:
    """AutoSlog's own, without their status."""
    phrases, speller = matched.analysis.phrases, _Speller(matched, text)
    triggers, partners = phrases[matches["trigger"]], phrases[matches["partner"]]
    heads = speller.forms(partners["head"])
    prepositions = speller.words(
        partners["first"], np.maximum(partners["body"] - 1, partners["first"])
    )
    held = (matches["form"] >= Form.PREPOSITION_AFTER_NOUN).tolist()
    others = [
        (p, p) if holds else head for p, head, holds in zip(prepositions, heads, held, strict=True)
    ]
    for form, (word, lemma), split, (particle, _), partner in zip(
        matches["form"].tolist(),
        speller.forms(triggers["head"]),
        (triggers["particle"] != NONE).tolist(),
        speller.forms(phrases["head"][triggers["particle"]]),
        others,
        strict=True,
    ):
        ending, template = f" {particle}" * split, _TEMPLATES[form]
        recipe = Recipe(form, lemma + ending, partner[1] * ("{partner}" in template))
        yield template.format(trigger=word + ending, partner=partner[0]), recipe


def _describe_nodes(matched: Matched, matches: Array, text: str) -> Iterator[tuple[str, Recipe]]:
    speller = _Speller(matched, text)
    frames, domain = matched.analysis.frames[matches["instance"]], matched.domain
    spelled = speller.words(frames["first"], frames["last"])
    trigger_of = cache(domain.trigger_of)  # It tokenises all of a node's triggers.
    for (number, entry), words, (_, lemma) in zip(
        frames[["node", "entry"]].tolist(), spelled, speller.forms(frames["token"]), strict=True
    ):
        name = domain.definitions.nodes[number].name
        recipe = Recipe(number, lemma if entry == NONE else trigger_of(number, entry), "")
        yield (name if ">" in name else f"{words} [{name}]"), recipe
