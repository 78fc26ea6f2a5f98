"""Text as the encoder's word pieces."""

import re
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from kenmore.extraction.close import Stretch
from kenmore.kernel.compiler import NONE, Array
from kenmore.triage.close import Passage, Sentence

if TYPE_CHECKING:
    from tokenizers import Tokenizer

BUDGET = 96  # The pieces of a document that are read for triage.
_SENTENCE = 64  # Of those, the most that one sentence takes if there are others.
_SCRAP = 12  # A sentence is not begun with fewer left.
_LETTERS = 20  # More than a piece has, on average, in any text.
_SURROGATE = re.compile("[\ud800-\udfff]")


class Pieces(NamedTuple):
    ids: list[int]
    firsts: Array  # Of each sentence or word, its first piece; NONE if it was cut off.


def of_passage(
    tokenizer: "Tokenizer", passage: Passage, noise: Array | float = 0.0
) -> tuple[Pieces, list[Sentence]]:
    """The most appealing sentences that the budget allows, in their order, and cut to fit."""
    appeals, left, read = np.array([s.appeal for s in passage]) + noise, BUDGET, []
    for sentence in (passage[number] for number in np.argsort(-appeals, kind="stable")):
        if left <= _SCRAP:
            break
        most = min(left, _SENTENCE) if len(passage) > 1 else left
        opening = _encodable(sentence.text[: _LETTERS * most])
        offsets = tokenizer.encode(opening, add_special_tokens=False).offsets[:most]
        if offsets:
            read.append(sentence._replace(text=sentence.text[: offsets[-1][1]]))
            left -= len(offsets)
    read.sort()
    starts = np.cumsum([0, *(len(sentence.text) + 1 for sentence in read)])[:-1]
    return of_stretch(tokenizer, Stretch(" ".join(s.text for s in read), starts)), read


def of_stretch(tokenizer: "Tokenizer", stretch: Stretch) -> Pieces:
    encoding = tokenizer.encode(_encodable(stretch.text))
    ends = np.maximum.accumulate([end for _, end in encoding.offsets])
    firsts = ends.searchsorted(stretch.starts, "right")
    return Pieces(encoding.ids, np.where(firsts < len(ends), firsts, NONE))


def _encodable(text: str) -> str:
    return _SURROGATE.sub("?", text)
