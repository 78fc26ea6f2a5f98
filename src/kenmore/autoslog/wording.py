"""Patterns as an analyst reads them: "<subject> was kidnapped"."""

import re

from kenmore.autoslog.patterns import Form
from kenmore.circus.analysis import Analysis
from kenmore.circus.links import Slot
from kenmore.english.batch import Batch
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


def wordings(batch: Batch, analysis: Analysis, matches: Array, text: str) -> list[str]:
    """Word each match's pattern in the match's own inflection. `text` is the batch's."""
    phrases = analysis.phrases

    def spell(tokens: Array) -> list[str]:
        spans = batch.tokens[tokens][["start", "end"]].tolist()
        return [text[start:end].lower() for start, end in spans]

    triggers, partners = phrases[matches["trigger"]], phrases[matches["partner"]]
    opened = (matches["slot"] == Slot.PREPOSITIONAL) & (partners["body"] > partners["first"])
    columns = (
        matches["form"].tolist(),
        spell(triggers["head"]),
        (triggers["particle"] != NONE).tolist(),
        spell(phrases["head"][triggers["particle"]]),
        spell(partners["head"] + opened * (partners["body"] - 1 - partners["head"])),
    )
    return [
        _TEMPLATES[form].format(trigger=f"{word} {particle}" if split else word, partner=partner)
        for form, word, split, particle, partner in zip(*columns, strict=True)
    ]


def with_class(wording: str, name: str) -> str:
    """A pattern with its filler's class: "<subject: person> was kidnapped" and the like."""
    return wording.replace(">", f": {name or 'unclassed'}>", 1)


def quoted(words: str) -> str:
    """Words that vote as they stand. All numbers vote alike."""
    return "“" + _NUMBER.sub("<number>", " ".join(words.lower().split())) + "”"
