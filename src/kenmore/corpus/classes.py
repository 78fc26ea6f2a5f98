"""The classes that a set of labels describes."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray

from kenmore.corpus.document import Document, Label
from kenmore.corpus.labels import NO, YES, meaning
from kenmore.corpus.values import listed, plain
from kenmore.errors import DataError

NO_LABELS = "No document has a label. Label some, or name the column with --label."
_CORRECT_IT = "Correct it, or leave the cell empty to mark the row as unlabelled."


@dataclass(frozen=True)
class Classes:
    """The classes to learn, in the user's commonest spelling. Two are (negative, positive)."""

    kind: Literal["binary", "multiclass", "multilabel"]
    names: tuple[Label, ...]
    against_rest: bool = False
    """Whether every label but the positive one counts as negative."""

    @classmethod
    def infer(cls, documents: Sequence[Document], positive: Label | None = None) -> Self:
        """Find the classes of the labelled documents."""
        labelled = [document for document in documents if document.labels is not None]
        names = _commonest_spellings(labelled)
        if not names:
            raise DataError(NO_LABELS)
        meanings = [{meaning(label) for label in document.labels or ()} for document in labelled]
        counts = Counter(key for keys in meanings for key in keys)
        one_each = all(len(keys) == 1 for keys in meanings)

        chosen = None if positive is None else meaning(plain(positive))
        if chosen is not None and chosen not in names:
            raise DataError(
                f'No document has the label "{positive}". '
                f"Give --positive one of {listed([*names.values()])}."
            )
        if len(names) == 1:
            chosen = next(iter(names))
        if chosen is not None and counts[chosen] == len(labelled):
            raise DataError(
                f"Every labelled document has the label {listed([names[chosen]])}, so there is "
                "nothing to tell apart. Add examples of another class; a blank is unlabelled."
            )

        opposites = _opposites(counts)
        if opposites and one_each and chosen in (None, *opposites):
            _refuse_strays(labelled, {key: names[key] for key in opposites})
        if len(names) == 2 and (one_each or opposites):
            chosen = chosen or (opposites[1] if opposites else _likelier_positive(counts))
            (other,) = names.keys() - {chosen}
            return cls("binary", (names[other], names[chosen]))
        if chosen is not None:
            return cls("binary", (f"not {names[chosen]}", names[chosen]), against_rest=True)
        return cls("multiclass" if one_each else "multilabel", tuple(names.values()))

    @property
    def learned(self) -> tuple[Label, ...]:
        """The classes that get a score. Of two, only the positive one needs it."""
        return self.names[1:] if self.kind == "binary" else self.names

    def labels(self, targets: NDArray[np.bool_]) -> list[Any]:
        """Each row of targets in the user's terms: a label, or a list if several can hold."""
        if self.kind == "multilabel":
            return [list(compress(self.names, row)) for row in targets.tolist()]
        chosen = targets[:, 0] if self.kind == "binary" else targets.argmax(axis=1)
        return [self.names[index] for index in chosen.tolist()]

    def targets(self, documents: Sequence[Document]) -> NDArray[np.bool_]:
        """A row for each document and a column for each learned class. Unlabelled is all false."""
        columns = {meaning(name): column for column, name in enumerate(self.names)}
        targets = np.zeros((len(documents), len(self.names)), dtype=np.bool_)
        for row, document in enumerate(documents):
            if document.labels is not None:
                for column in self._columns_of(document, columns):
                    targets[row, column] = True
        return targets[:, -len(self.learned) :]

    def _columns_of(self, document: Document, columns: Mapping[str, int]) -> set[int]:
        labels = document.labels or ()
        if self.against_rest:
            return {int(meaning(self.names[1]) in map(meaning, labels))}
        for label in labels:
            if meaning(label) not in columns:
                raise DataError(
                    f"{_place(document)}: the label {listed([label])} is not one of the classes "
                    f"({listed(self.names)}). {_CORRECT_IT}"
                )
        found = {columns[meaning(label)] for label in labels}
        if self.kind == "binary" and not found:
            return {0}
        if self.kind != "multilabel" and len(found) != 1:
            raise DataError(
                f"{_place(document)}: there are {len(found)} labels, but a document belongs to "
                f"exactly one of {listed(self.names)}. {_CORRECT_IT}"
            )
        return found


def _commonest_spellings(documents: Sequence[Document]) -> dict[str, Label]:
    spellings: defaultdict[str, Counter[Label]] = defaultdict(Counter)
    for document in documents:
        for label in document.labels or ():
            spellings[meaning(label)][label] += 1
    names = {key: counts.most_common(1)[0][0] for key, counts in spellings.items()}
    return dict(sorted(names.items(), key=lambda item: _sort_order(item[1])))


def _sort_order(label: Label) -> tuple[float, str]:
    text = str(label).casefold()
    is_number = text.removeprefix("-").replace(".", "", 1).isdecimal()
    return float(text) if is_number else float("inf"), text


def _opposites(counts: Counter[str]) -> tuple[str, str] | None:
    """The (negative, positive) keys of a yes/no or "x"/"not x" pair."""
    return next(((f"not {k}", k) for k, _ in counts.most_common() if f"not {k}" in counts), None)


def _likelier_positive(counts: Counter[str]) -> str:
    # Beside 2, the label 1 is a code and not a yes.
    coded = any(key.isdecimal() for key in counts)
    if YES in counts and not coded:
        return YES
    return min(sorted(counts.keys() - {NO}, key=_sort_order, reverse=True), key=counts.__getitem__)


def _refuse_strays(documents: Sequence[Document], pair: Mapping[str, Label]) -> None:
    strays = [
        (d, label) for d in documents for label in d.labels or () if meaning(label) not in pair
    ]
    enough_for_a_class = max(2, min(20, len(documents) / 10))
    if 0 < len(strays) < enough_for_a_class:
        (document, label), *others = strays
        more = f" See also {'; '.join(_place(d) for d, _ in others)}." if others else ""
        raise DataError(
            f"{_place(document)}: the label {listed([label])} is neither of this column's two "
            f"labels ({listed([*pair.values()])}). {_CORRECT_IT}{more}"
        )


def _place(document: Document) -> str:
    return document.place or f"document {document.id}"
