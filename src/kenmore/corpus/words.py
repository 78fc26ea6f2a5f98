"""Token files: a word and its tags on each line, and a blank line between sentences."""

import os
import re
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import NoReturn, TypeAlias

from kenmore.corpus.saving import atomic
from kenmore.corpus.source import Source
from kenmore.errors import DataError, OutputError

Sentence: TypeAlias = Sequence[str | Sequence[str]]

NO_TAG, UNKNOWN = "O", "?"
COLUMNS = ("pos", "general", "specific", "concept")
PLAIN = "general"  # The column of a file that does not name it.
PREFIX = re.compile(r"^[BI]-(?=.)")
_AS_BIO = {"B-": "B-", "I-": "I-", "S-": "B-", "E-": "I-", "U-": "B-", "L-": "I-"}
_WORD_HEADINGS = ("word", "words", "token", "tokens", "text")
_TAG_HEADINGS = ("tag", "tags", "label", "labels", "class", "ner")
_HEADINGS = {name: name for name in COLUMNS} | dict.fromkeys(_TAG_HEADINGS, PLAIN)
_EXCEL_QUOTED = re.compile(r'"(?=.*[,"].*")(?:[^"]|"")+"')  # It quotes commas and quotes alone.
# A file is misread if most of its words look like this.
_JOINED = re.compile(r"\S[ ,;]+\S"), "this is more than one word"
_SWAPPED = re.compile(r"^(O$|[BI]-)"), "the tag comes first"


@dataclass(frozen=True, repr=False)
class Words:
    """Words with their tags, prefixes and all. A gap in `lines` ends a sentence."""

    words: list[str]
    lines: list[int]
    tags: dict[str, list[str]]
    name: str = "The input"
    headed: bool = False

    def sentences(self) -> list[slice]:
        gaps = [i for i, (a, b) in enumerate(pairwise([-1, *self.lines])) if b > a + 1]
        return [slice(*ends) for ends in pairwise([*gaps, len(self.lines)])]

    def fail(self, word: int, problem: str) -> NoReturn:
        raise DataError(f"{self.name}, line {self.lines[word]}: {problem}")

    def to_text(self) -> str:
        """Each word on the line that it came from."""
        rows = [""] * max(self.lines, default=0)
        for line, *cells in zip(self.lines, self.words, *self.tags.values(), strict=True):
            rows[line - 1] = "\t".join(cells)
        if self.headed or len(self.tags) > 1:
            rows[: self.headed] = ["\t".join(["word", *self.tags])]
        return "\n".join([*rows, ""])

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a token file, whole or not at all. "-" is standard output."""
        if str(path) == "-":
            sys.stdout.write(self.to_text())
            return
        if Path(path).suffix.lower() in (".csv", ".xlsx", ".json", ".jsonl", ".gz"):
            raise OutputError(f"{path}: a token file is text with tabs. End its name in .tsv.")
        with atomic(path) as draft:
            draft.write_text(self.to_text(), "utf-8", "replace", "\n")


def members(tag: str) -> list[str]:
    """What a tag names, less its B- or I-. A bar separates several."""
    names = {PREFIX.sub("", name.strip()) for name in tag.split("|")}
    return sorted(names - {NO_TAG, "nil", "_", ""})


def plain_tag(tag: str) -> str:
    return "|".join(members(tag)) or NO_TAG


def read_words(path: str | os.PathLike[str], encoding: str | None = None) -> Words:
    source = Source(Path(path), encoding)
    return parse_words(source.whole(), source.name)


def words_in(sentences: Iterable[Sentence]) -> Words:
    """Sentences of words, or of (word, tag) pairs, numbered as a token file would have them."""
    rows: dict[int, Sequence[str]] = {}
    for gaps, sentence in enumerate(filter(len, sentences), 1):
        for word in sentence:
            rows[len(rows) + gaps] = row = [word] if isinstance(word, str) else word
            like_first = isinstance(row, list | tuple) and len(row) == len(rows[1]) in (1, 2)
            if not (like_first and all(isinstance(cell, str) for cell in row)):
                raise DataError(
                    f"Sentence {gaps} has {word!r:.60}. Give every word as a string, or every "
                    f'one as a pair of strings, with the tag "{NO_TAG}" for none.'
                )
    if not rows:
        raise DataError("There are no words. Give at least one sentence.")
    words, *tags = map(list, zip(*rows.values(), strict=True))
    return Words(words, list(rows), {PLAIN: _as_bio(tags[0])} if tags else {})


def parse_words(text: str, name: str) -> Words:
    lines = enumerate(re.split(r"\r\n|\r|\n", text), 1)
    rows = {number: line.rstrip("\t ").split("\t") for number, line in lines if line.strip()}
    first = [_unquoted(cell).lower() for cell in next(iter(rows.values()), [""])]
    headed = first[0] in _WORD_HEADINGS and any(cell in _HEADINGS for cell in first[1:])
    columns = [PLAIN] * any(len(row) > 1 for row in rows.values())
    if headed:
        del rows[number := next(iter(rows))]
        columns = [_HEADINGS.get(cell, "") for cell in first[1:]]
        if "" in columns or len(set(columns)) < len(columns):
            raise DataError(
                f"{name}, line {number}: the header has an unknown or repeated column. "
                f'After "word", choose from {", ".join(COLUMNS)}.'
            )
    if not rows:
        raise DataError(f"{name} has no words. Give one on each line.")
    quoted = all(_unquoted(row[0]) != row[0].strip() for row in rows.values())
    spelled = [
        _unquoted(word).replace('""', '"') if quoted or _EXCEL_QUOTED.fullmatch(word) else word
        for word, *_ in rows.values()
    ]
    words = Words(spelled, list(rows), {}, name, headed)
    for place, row in enumerate(rows.values()):
        if problem := _problem([_unquoted(cell) for cell in row], len(columns)):
            words.fail(place, problem)
    pattern, problem = _SWAPPED if columns else _JOINED
    suspects = [place for place, word in enumerate(spelled) if pattern.search(word)]
    if 2 * len(suspects) > len(spelled):
        words.fail(suspects[0], f"{problem}. Give a word, then a tab and any tag.")
    for place, column in enumerate(columns, 1):
        words.tags[column] = _as_bio([_unquoted(row[place]) for row in rows.values()])
    return words


def _as_bio(tags: list[str]) -> list[str]:
    """BIOES and BILOU tags as B- and I-. In any other column, "E-mail" is a name."""
    prefixes = {tag[:2] for tag in set(tags) if tag != UNKNOWN and members(tag)}
    if "B-" not in prefixes or not prefixes <= _AS_BIO.keys():
        return tags
    return [_AS_BIO.get(tag[:2], tag[:2]) + tag[2:] for tag in tags]


def _problem(cells: list[str], tags: int) -> str:
    if len(cells) > tags + 1:
        return (
            f"there are {len(cells)} columns, not {tags + 1}. Remove the rest, or name them in a "
            f'first line of "word" and any of {", ".join(COLUMNS)}, with tabs between.'
        )
    if not cells[0]:
        return "the word is missing. Add it before the first tab, or remove the line."
    if len(cells) <= tags or not all(cells):
        return f'"{cells[0]:.40}" lacks a tag. Add a tab and the tag, or {NO_TAG} for none.'
    return ""


def _unquoted(cell: str) -> str:
    """A spreadsheet may put quotes around any cell."""
    cell = cell.strip()
    return cell[1:-1] if len(cell) > 2 and cell[0] == cell[-1] == '"' else cell
