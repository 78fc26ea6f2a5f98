"""What the training texts say about each word and pattern: its record, and its precedents."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from kenmore.corpus import Label
from kenmore.kernel.compiler import Array

PRECEDENTS_KEPT = 3  # For each class.

# A training sentence, with a class of its document, or one past the last class for none.
OCCURRENCE = np.dtype([("sentence", np.int32), ("column", np.int32)])


class Precedent(NamedTuple):
    """A training sentence, with the id and the label of its document."""

    id: str
    label: Label | list[Label]
    text: str


@dataclass(frozen=True)
class Excerpts:
    """The training sentences that a model can show. The others are left empty."""

    ids: list[str]
    labels: list[Any]
    sentences: list[str]
    documents: Array  # Each sentence's.

    def __post_init__(self) -> None:
        if len(self.sentences) != len(self.documents) or len(self.ids) != len(self.labels):
            raise ValueError("the excerpts' columns do not fit together")

    def precedent(self, sentence: int) -> Precedent:
        document = self.documents[sentence]
        return Precedent(self.ids[document], self.labels[document], self.sentences[sentence])


@dataclass(frozen=True)
class Records:
    """A row for each word or pattern, and a column for each class."""

    keys: Array
    wordings: list[str]  # Of patterns; empty for words.
    recipes: list[Any]  # Of signatures, as `wording.Recipe`; None for the rest.
    totals: Array  # The training texts that hold it.
    counts: Array  # Those of each class.
    openings: Array  # Each row's first precedent.
    precedents: Array

    def __post_init__(self) -> None:
        columns = self.wordings, self.recipes, self.totals, self.counts, self.openings[1:]
        if any(len(column) != len(self.keys) for column in columns):
            raise ValueError("the records' columns do not fit together")

    def examples(self, row: int, column: int, member: bool, excerpts: Excerpts) -> list[Precedent]:
        """Precedents that are of a class or, if not `member`, that are outside it."""
        kept = self.precedents[self.openings[row] : self.openings[row + 1]].tolist()
        inside = dict.fromkeys(sentence for sentence, c in kept if c == column)
        outside = dict.fromkeys(sentence for sentence, _ in kept if sentence not in inside)
        return [excerpts.precedent(s) for s in [*(inside if member else outside)][:PRECEDENTS_KEPT]]


def choose_precedents(rows: Array, columns: Array, positions: Array) -> Array:
    """Of occurrences, the few for each row and class that come earliest in their documents.

    A text's label is most often due to its opening. Returns indices, ordered by row.
    """
    groups = rows.astype(np.int64) * (columns.max(initial=0) + 1) + columns
    order = np.argsort(groups << 8 | np.minimum(positions, 255), kind="stable")
    ordered = groups[order]
    crowded = np.zeros(len(order), bool)
    crowded[PRECEDENTS_KEPT:] = ordered[PRECEDENTS_KEPT:] == ordered[:-PRECEDENTS_KEPT]
    return order[~crowded]
