"""What template filling asks about a word."""

from typing import NamedTuple

import numpy as np

from kenmore.circus.analysis import Analysis
from kenmore.english.batch import Batch
from kenmore.english.lexicon import lexicon
from kenmore.kernel.compiler import NONE, Array
from kenmore.resolvers.coreference.words import Role, traits_of


class Word(NamedTuple):
    start: int
    end: int
    text: str  # In lower case.
    lemma: str
    tag: int
    title: int  # Whether it can stand before a person's name.
    common: int  # Whether WordNet has it as an ordinary word.
    plural: int  # Whether it could be a plural noun.


def describe_tokens(batch: Batch, analysis: Analysis) -> Array:
    """A row for each token, with the fields of a Word from its lemma on."""
    traits, entries = traits_of(batch.words), batch.words["entry"]
    title = np.isin(traits["role"], (Role.TITLE, Role.OFFICE))
    plural = (entries != NONE) & (lexicon().entries["noun"][entries] != entries)
    by_word = np.column_stack([title, traits["common"], plural])[batch.tokens["word"]]
    return np.column_stack([analysis.readings["lemma"], analysis.readings["tag"], by_word])
