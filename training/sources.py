"""Readers for the public corpora. All of them allow learned data to ship; NOTICE credits them."""

import gzip
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

TREEBANKS = ("gum_open", "ud_ewt")


@dataclass
class Word:
    """A word of a treebank sentence. `head` is a position in the sentence, or -1 for the root."""

    start: int
    form: str
    lemma: str
    upos: str
    xpos: str
    features: str
    head: int
    relation: str
    enhanced: str
    notes: str

    @property
    def family(self) -> str:
        return self.relation.split(":")[0]


@dataclass
class Span:
    """A mention of an entity. `head` is the offset of its head word."""

    start: int
    end: int
    head: int
    entity: str


def lines(path: Path) -> Iterator[str]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        yield from file


def rows(path: Path) -> Iterator[dict[str, Any]]:
    return map(json.loads, lines(path))


def _blocks(path: Path) -> list[list[str]]:
    return [block.split("\n") for block in "".join(lines(path)).strip().split("\n\n")]


def _sentence(block: list[str]) -> tuple[str, list[Word]]:
    text = next(line.removeprefix("# text = ") for line in block if line.startswith("# text ="))
    words, position = [], 0
    for cells in (line.split("\t") for line in block):
        if cells[0].isdigit():
            start = text.find(cells[1], position)
            position = start + len(cells[1]) if start >= 0 else position
            words.append(Word(start, *cells[1:6], int(cells[6]) - 1, *cells[7:10]))
    return text, words


def treebank(path: Path) -> Iterator[tuple[str, list[Word]]]:
    for text, words in map(_sentence, _blocks(path)):
        if all(word.start >= 0 for word in words):
            yield text, words


def entities(path: Path) -> Iterator[tuple[str, list[Span]]]:
    """Each document of GUM as running text, with its mentions."""
    document, spans = "", []
    for block in _blocks(path):
        if document and block[0].startswith("# newdoc"):
            yield document, spans
            document, spans = "", []
        text, words = _sentence(block)
        document += "\n\n" if "# newpar" in block else " "
        if all(word.start >= 0 for word in words):
            spans += _spans(words, len(document))
        document += text
    yield document, spans


def _spans(words: list[Word], origin: int) -> Iterator[Span]:
    """Read brackets such as Entity=(3-person(4-place), which opens two and closes the second."""
    opened = []
    for last, word in enumerate(words):
        brackets = "".join(re.findall(r"(?:^|\|)Entity=([^|]*)", word.notes))
        for opens, entity, closes in re.findall(r"(\(?)(\d+)[^()]*(\)?)", brackets):
            if opens:
                opened.append(last)
            if closes and opened:
                first = opened.pop()
                head = next(w for w in words[first : last + 1] if not first <= w.head <= last)
                offsets = words[first].start, word.start + len(word.form), head.start
                yield Span(*(origin + offset for offset in offsets), entity)


def documents(data: Path, split: str) -> dict[str, str]:
    """The id of the document that each treebank sentence comes from."""
    owners, document = {}, ""
    for line in (line for name in TREEBANKS for line in lines(data / name / f"{split}.conllu.gz")):
        key, _, value = line.rstrip("\n").partition(" = ")
        if key == "# newdoc id":
            document = value
        elif key == "# text":
            owners[value] = document
    return owners


def tagged(path: Path) -> Iterator[tuple[str, list[tuple[int, str, str]]]]:
    """A token-and-tag file as running text, with each token's offset, form and bare tag."""
    for block in _blocks(path):
        text, words = "", []
        for form, tag in (line.split("\t")[:2] for line in block if "\t" in line):
            closes = re.fullmatch(r"[.,;:!?%)\]]+|''|'(s|re|ve|ll|d|m)?|n't", form)
            if text and not closes and not text.endswith(("(", "[", "$", "“")):
                text += " "
            form = {"``": "“", "''": "”"}.get(form, form)
            words.append((len(text), form, tag[2:]))
            text += form
        yield text, words
