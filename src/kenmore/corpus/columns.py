"""Which columns of a table hold the text, the labels and the ids."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from kenmore.corpus import names
from kenmore.corpus.document import Columns
from kenmore.corpus.labels import NO, YES, labels_in_row, meaning
from kenmore.corpus.names import simplified
from kenmore.corpus.values import is_blank, listed
from kenmore.errors import DataError

_PROSE_WORDS = 3
_LABEL_WORDS = 5


@dataclass(frozen=True)
class Sample:
    """The first rows of a table."""

    table: str
    rows: Sequence[Mapping[str, Any]]

    def choose(self, asked: Columns, labelled: bool, usual: Columns | None = None) -> Columns:
        """The columns asked for, or else the `usual` ones if they are here, or the evident ones."""
        header = list(dict.fromkeys(name for row in self.rows for name in row))
        if usual:
            text, labels = _present(usual.text, header), _present(usual.labels, header)
            asked = Columns(asked.text or (*text,), asked.labels or (*labels,), asked.id)
        text = [self._match(name, header, "--text") for name in asked.text]
        labels = [self._match(name, header, "--label") for name in asked.labels if labelled]
        id = None if asked.id is None else self._match(asked.id, header, "--id")

        free = [name for name in header if name not in (*text, *labels, id, *names.RESERVED)]
        id = id or self._find_id(free)
        text = text or self._find_text([name for name in free if name != id], header)
        if labelled and not labels:
            labels = [self._find_label([name for name in free if name not in (id, *text)], header)]
        return Columns(tuple(text), tuple(labels), id)

    def _match(self, wanted: str, header: list[str], option: str) -> str:
        alike = [wanted] if wanted in header else _called({simplified(wanted)}, header)
        if len(alike) != 1:
            raise DataError(
                f'{self.table} has no column "{wanted}". Give {option} one of {listed(header)}.'
            )
        return alike[0]

    def _find_id(self, free: list[str]) -> str | None:
        known = (name for usual in names.ID for name in _called({usual}, free))
        others = (name for name in free if simplified(name).endswith(" id") and self._unique(name))
        return next(known, None) or next(others, None)

    def _find_text(self, free: list[str], header: list[str]) -> list[str]:
        words = {name: self._mean_words(name) for name in free}
        prose = sorted((n for n in free if words[n] >= _PROSE_WORDS), key=lambda n: -words[n])
        titles = (_called(names.TITLE, free) or _called(names.MAYBE_TITLE, prose))[:1]
        bodies = _called(names.BODY, free) or _called(names.MAYBE_BODY, prose)
        if bodies:
            return [*titles, max(_called({"text"}, bodies) or bodies, key=words.__getitem__)]

        # Beside a title, only a much longer column is its body, and not its authors or source.
        prose = [name for name in prose if all(words[name] > 2 * words[t] for t in titles)]
        rivals = [name for name in prose if 2 * words[name] > words[prose[0]]]
        if not titles and not rivals:
            raise DataError(
                f"{self.table}: no column looks like text. "
                f"Pass --text with one of {listed(header)}."
            )
        if len(rivals) > 1:
            raise DataError(
                f"{self.table}: the text could be in {listed(rivals)}. "
                "Choose with --text, which can be repeated."
            )
        if not titles:
            self._require_header(header, rivals[0])
        return titles + rivals

    def _require_header(self, header: list[str], text: str) -> None:
        reads_as_text = len(text.split()) > _LABEL_WORDS and not text.endswith(("?", ":"))
        if reads_as_text or any(name.isdecimal() or name in self._values(name) for name in header):
            raise DataError(
                f"{self.table}: the first row ({listed(header)}) looks like a document. "
                "Add a row of column names above it or, if it is one, pass --text."
            )

    def _find_label(self, free: list[str], header: list[str]) -> str:
        filled = [name for name in free if self._values(name)]
        found = _called(names.LABEL, filled)
        found += [
            name
            for name in filled
            if name not in found
            and {"label", "relevant"} & {*simplified(name).split()}
            and self._holds_classes(name)
        ]
        if not found and (empty := _called(names.LABEL, free)):
            return empty[0]
        if not found and (hinted := _called(names.MAYBE_LABEL, filled)):
            found = [name for name in filled if name in hinted or self._holds_yes_and_no(name)]
        found = found or [name for name in filled if self._holds_classes(name)]
        if len(found) == 1:
            return found[0]
        cause = (
            f"the labels could be in {listed(found)}" if found else "no column looks like labels"
        )
        raise DataError(f"{self.table}: {cause}. Pass --label with one of {listed(header)}.")

    def _values(self, name: str) -> list[Any]:
        return [value for row in self.rows if not is_blank(value := row.get(name))]

    def _unique(self, name: str) -> bool:
        return len(set(map(str, self._values(name)))) == len(self.rows)

    def _mean_words(self, name: str) -> float:
        texts = [value for value in self._values(name) if isinstance(value, str)]
        return sum(text.strip().count(" ") + 1 for text in texts) / max(len(texts), 1)

    def _meanings(self, name: str) -> list[str]:
        try:
            cells = [labels_in_row(row, [name], self.table) for row in self.rows]
        except DataError:
            return []
        return [meaning(label) for labels in cells for label in labels or ()]

    def _holds_yes_and_no(self, name: str) -> bool:
        return {YES, NO} <= (distinct := set(self._meanings(name))) and len(distinct) <= 3

    def _holds_classes(self, name: str) -> bool:
        if self._mean_words(name) > _LABEL_WORDS:
            return False
        labels = self._meanings(name)
        return 2 <= len(set(labels)) <= min(max(2, len(labels) // 2), 50)


def describe(columns: Columns) -> str:
    parts = [f"text from {listed(columns.text)}"]
    if columns.labels:
        parts.append(f"labels from {listed(columns.labels)}")
    parts.append("rows numbered from 1" if columns.id is None else f'ids from "{columns.id}"')
    return ", ".join(parts)


def _called(usual: set[str], header: Iterable[str]) -> list[str]:
    return [name for name in header if simplified(name) in usual]


def _present(wanted: Sequence[str], header: list[str]) -> list[str]:
    """The names, if the header has each of them once; otherwise none."""
    return [*wanted] if all(len(_called({simplified(n)}, header)) == 1 for n in wanted) else []
