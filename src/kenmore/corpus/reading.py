"""From whatever the user gives to a corpus."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np

from kenmore.corpus.columns import NONE, Sample, advise, describe
from kenmore.corpus.corpus import Corpus
from kenmore.corpus.document import Answer, Columns, Document
from kenmore.corpus.formats import delimited, excel, jsonlines, memory, muc, parquet, plaintext, ris
from kenmore.corpus.formats.table import Table
from kenmore.corpus.labels import labels_of
from kenmore.corpus.source import Source
from kenmore.corpus.values import listed
from kenmore.errors import DataError

_SAMPLE_ROWS = 200
_LABELLED_SAMPLE_ROWS = 10_000  # The labelled rows may be few, and far down.


def read(
    data: Any,
    *,
    text: Sequence[str] = (),
    label: Sequence[str] = (),
    role: Sequence[str] = (),
    id: str | None = None,
    encoding: str | None = None,
    labelled: bool = False,
    usual: Columns | None = None,
) -> Corpus:
    """Read paths ("-" is standard input), rows, Documents or a data frame.

    `text`, `label`, `role` and `id` name columns; those not named are found. Labels and answers
    are looked for only if `labelled` is true, and "none" for `label` or `role` leaves them out.
    The `usual` columns, such as a model's, are taken where they exist.
    """
    asked = Columns(_names(text), _names(label), id, _names(role))
    reader = _Reader(asked, encoding, labelled, usual)
    if isinstance(data, str | os.PathLike):
        reader.add_paths([data])
    elif memory.is_frame(data):
        reader.add_table(memory.read_frame(data))
    elif isinstance(data, Iterable) and not isinstance(data, Mapping):
        reader.add_items(data)
    else:
        raise DataError(
            f"The {type(data).__name__} cannot be read. Give paths, a list of rows or a data frame."
        )
    return reader.finish()


def header_of(path: str | os.PathLike[str]) -> list[str]:
    """The columns that a file offers, even if `read` cannot choose. Only tables have any."""
    reader = _Reader(Columns(()), None, False, None)
    with suppress(DataError):
        reader.add_paths([path])
    return reader.header


def from_texts(texts: Iterable[str], labels: Iterable[Any] | None = None) -> Corpus:
    """Number some texts from 1. Each may have a label, a list of labels, or None."""
    if getattr(texts, "shape", ())[1:] == (1,):
        texts = np.asarray(texts, object).ravel()  # One column, as scikit-learn passes it.
    if isinstance(texts, str) or memory.is_frame(texts):
        raise DataError(f"The texts are one {type(texts).__name__}. Give a list of strings.")
    texts = list(texts)
    labels = [None] * len(texts) if labels is None else list(labels)
    if len(labels) != len(texts):
        raise DataError(
            f"There are {len(texts)} texts but {len(labels)} labels. "
            "Give one label for each text, with None for an unlabelled one."
        )
    documents = []
    for number, (text, label) in enumerate(zip(texts, labels, strict=True), 1):
        place = f"text {number}"
        if not isinstance(text, str):
            raise DataError(f'{place} is {text!r:.60}, not a string. Use "" for a missing text.')
        documents.append(Document(str(number), str(text), labels_of(label, place), place=place))
    corpus = Corpus(labelled=True)
    corpus.add(lambda: documents)
    return corpus


def _names(columns: Sequence[str]) -> tuple[str, ...]:
    return (columns,) if isinstance(columns, str) else tuple(columns)


class _Reader:
    def __init__(
        self, asked: Columns, encoding: str | None, labelled: bool, usual: Columns | None
    ) -> None:
        self.asked, self.encoding, self.labelled, self.usual = asked, encoding, labelled, usual
        self.sample_size = _LABELLED_SAMPLE_ROWS if labelled else _SAMPLE_ROWS
        self.corpus = Corpus(labelled, answered=asked.roles != NONE)
        self.inputs_by_reading: dict[str, list[str]] = {}
        self.header: list[str] = []
        self.muc_texts: list[Source] = []
        self.muc_keys: list[Source] = []
        self.muc_answers: dict[str, tuple[Answer, ...]] = {}

    def add_items(self, data: Iterable[Any]) -> None:
        items = iter(data)
        top = list(islice(items, self.sample_size))
        again = chain(top, items) if isinstance(data, Iterator) else data
        if not top:
            raise DataError("There are no documents. Give at least one path or row.")
        if isinstance(top[0], str | os.PathLike):
            self.add_paths(again)
        elif isinstance(top[0], Document):
            self.corpus.add(lambda: again)
        else:
            self.add_table(memory.read_rows(again), sampled=memory.read_rows(top))

    def add_paths(self, paths: Iterable[str | os.PathLike[str]]) -> None:
        for name in paths:
            if not isinstance(name, str | os.PathLike) or not name:
                raise DataError(f"{name!r:.60} is not a path. Name a file or a folder.")
            if os.path.isdir(name):  # noqa: PTH112 (Path.is_dir raises on an overlong name)
                self._add_folder(Path(name))
            else:
                self._add_file(Source(Path(name), self.encoding))
                path = Path("/dev/stdin" if name == "-" else name)
                self.corpus.paths += [path] if path.is_file() else []

    def add_table(self, table: Table, sampled: Table | None = None) -> None:
        rows = [row for _, row in islice((sampled or table).rows(), self.sample_size)]
        if not rows:
            raise DataError(
                f"{table.name} has no documents: it is empty, or only a header. Add some rows."
            )
        sample = Sample(table.name, rows)
        self.header = sample.header
        layout = sample.choose(self.asked, self.labelled, self.usual)
        self.corpus.add_table(table, layout._replace(how_chosen=sample.how_chosen))
        self._tell(table.name, describe(layout))
        if not self.asked.roles and (advice := advise(layout)):
            self.corpus.note(advice, warning=False)

    def finish(self) -> Corpus:
        if self.muc_keys and not self.muc_texts:
            raise DataError(f"{self.muc_keys[0].name} holds MUC keys. Give their text files too.")
        if self.labelled and self.muc_texts and not self.muc_keys:
            raise DataError(f"{self.muc_texts[0].name} has no labels. Give its MUC key file too.")
        if self.labelled:
            self.muc_answers.update(muc.answers(self.muc_keys))
        self.corpus.notes[:0] = [
            f"{name}{f' and {len(others)} more' if others else ''}: {reading}."
            for reading, (name, *others) in self.inputs_by_reading.items()
        ]
        return self.corpus

    def _add_file(self, source: Source) -> None:
        match source.suffix:
            case ".xlsx" | ".xlsm" | ".xlsb" | ".xls" | ".ods":
                self.add_table(excel.read(source, self.corpus.note))
            case ".parquet" | ".pq":
                self.add_table(parquet.read(source))
            case ".csv" | ".tsv":
                self.add_table(delimited.read(source, self.corpus.note))
            case ".jsonl" | ".ndjson" | ".json":
                self.add_table(jsonlines.read(source))
            case ".ris":
                self.add_table(ris.read(source, self.labelled, self.corpus.note))
            case _:
                self._add_by_content(source)

    def _add_by_content(self, source: Source) -> None:
        head = source.head()
        if not head.strip():
            raise DataError(f"{source.name} is empty. Give it some text, or leave it out.")
        if self._add_if_muc(source, head):
            return
        if jsonlines.recognises(head):
            self.add_table(jsonlines.read(source))
        elif ris.recognises(head):
            self.add_table(ris.read(source, self.labelled, self.corpus.note))
        elif self.asked.text or self.asked.labels or self.asked.roles or delimited.recognises(head):
            self.add_table(delimited.read(source, self.corpus.note))
        elif source.suffix not in plaintext.SUFFIXES:
            raise DataError(
                f"{source.name} is in no format that Kenmore reads. "
                "Save it as .csv, .tsv, .xlsx, .jsonl, .parquet, .ris or .txt."
            )
        elif self.labelled:
            raise DataError(
                f"{source.name} is plain text, with no labels. Give a table with a label column "
                "(name it with --label), or a folder with a subfolder for each label."
            )
        else:
            self.corpus.add(lambda: [plaintext.document(source)])
            self._tell(source.name, "plain text, read whole as one document")

    def _add_if_muc(self, source: Source, head: str) -> bool:
        if muc.is_keys(head):
            self.muc_keys.append(source)
            self._tell(
                source.name, "answers from MUC keys" if self.labelled else "MUC keys, not used"
            )
        elif muc.is_texts(head):
            self.muc_texts.append(source)
            self.corpus.add(lambda: muc.documents(source, self.muc_answers, self.corpus.note))
            self._tell(source.name, "MUC texts")
        else:
            return False
        return True

    def _add_folder(self, folder: Path) -> None:
        files = [Source(path, self.encoding) for path in plaintext.files_under(folder)]
        texts = (s.path.name.lower() for s in files if s.suffix in plaintext.SUFFIXES)
        prose = any(not name.startswith(("_", "readme", "licen")) for name in texts)
        if not prose and (paths := parquet.partitions(folder)):
            self.add_table(parquet.read_all(str(folder), [Source(path) for path in paths]))
            self.corpus.paths += paths
            return
        taken = [source for source in files if self._add_if_muc(source, source.glimpse())]
        if not taken:
            taken = [source for source in files if source.suffix in plaintext.SUFFIXES]
            self._add_text_files(folder, taken)
        self.corpus.paths += [source.path for source in taken]
        if skipped := sorted(str(s.path.relative_to(folder)) for s in {*files} - {*taken}):
            self.corpus.note(f"{folder}: skipped files of other kinds: {listed(skipped, 3)}.")

    def _add_text_files(self, folder: Path, files: list[Source]) -> None:
        if not files:
            raise DataError(
                f"{folder} holds no text files (.txt or .md). "
                f"To read tables in it, name them, as in {folder / '*.csv'}."
            )
        if self.labelled and all(source.path.parent == folder for source in files):
            raise DataError(
                f"{folder} has no subfolders to take labels from. "
                "Give a folder that has one subfolder of text files for each label."
            )
        self.corpus.add(lambda: plaintext.documents(folder, files, self.labelled))
        labels = ", labels from the subfolders' names" if self.labelled else ""
        self._tell(str(folder), f"one document from each text file{labels}")

    def _tell(self, name: str, reading: str) -> None:
        self.inputs_by_reading.setdefault(reading, []).append(name)
