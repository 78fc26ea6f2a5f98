"""A phrase with the words around it, as the specialists read it."""

from typing import Any, NamedTuple

Value = dict[str, Any]


class Passage(NamedTuple):
    """Lower case and single-spaced. The phrase is `text[start:end]`."""

    text: str
    start: int
    head: int
    end: int

    @classmethod
    def of(cls, before: str, phrase: str, head: int, after: str) -> "Passage":
        words = " ".join(phrase.lower().split())
        if len(words) != len(phrase):
            head = len(" ".join(phrase[: head + 1].lower().split())) - 1
        start = len(before)
        return cls(before + words + after, start, start + head, start + len(words))
