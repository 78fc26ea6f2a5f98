"""How well events agree with the answers, by the measures of the MUC-4 literature.

Fillers are scored with each document's events pooled (CEAF-REE). Templates are scored with
events of the same type paired one to one, and the type counts as one more filler.
"""

import re
import string
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from kenmore.corpus.document import Answer
from kenmore.extraction.results import Event

_UNPUNCTUATED = str.maketrans("", "", string.punctuation)
_ARTICLE = re.compile(r"\b(?:an?|the)\b")


class Counts(NamedTuple):
    """Of the things that were `found`, and of those that were `wanted`, `right` are in both."""

    right: int = 0
    found: int = 0
    wanted: int = 0

    @classmethod
    def total(cls, parts: Iterable["Counts"]) -> "Counts":
        return cls(*map(sum, zip(*parts, strict=True)))

    @property
    def precision(self) -> float:
        return self.right / max(self.found, 1)

    @property
    def recall(self) -> float:
        return self.right / max(self.wanted, 1)

    @property
    def f1(self) -> float:
        return 2 * self.right / max(self.found + self.wanted, 1)

    def to_json(self) -> dict[str, Any]:
        return {"precision": self.precision, "recall": self.recall, "f1": self.f1, **self._asdict()}


class Comparison(NamedTuple):
    """One document's result. `missed` and `wrong` hold pairs of a role and a text."""

    roles: dict[str, Counts]
    templates: Counts
    missed: list[tuple[str, str]]
    wrong: list[tuple[str, str]]

    @property
    def mistakes(self) -> int:
        return len(self.missed) + len(self.wrong)


class Scores(NamedTuple):
    """How an extractor did: on fillers, on whole templates, and on each role."""

    fillers: Counts
    templates: Counts
    roles: dict[str, Counts]  # The most wanted first.

    @classmethod
    def of(cls, comparisons: Sequence[Comparison]) -> "Scores":
        names = dict.fromkeys(role for each in comparisons for role in each.roles)
        roles = {n: Counts.total(c.roles.get(n, Counts()) for c in comparisons) for n in names}
        return cls(
            Counts.total(roles.values()),
            Counts.total(each.templates for each in comparisons),
            dict(sorted(roles.items(), key=lambda item: -item[1].wanted)),
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "fillers": self.fillers.to_json(),
            "templates": self.templates.to_json(),
            "roles": {role: counts.to_json() for role, counts in self.roles.items()},
        }


class _Thing(NamedTuple):
    name: str
    forms: frozenset[str]


_Roles = Mapping[str, list[_Thing]]


def compare(answers: Sequence[Answer], events: Sequence[Event]) -> Comparison:
    """A filler is right if it is a mention of a thing in its role that no other filler took."""
    keys = [
        {role: [_thing(*(m.text for m in thing)) for thing in a.roles[role]] for role in a.roles}
        for a in answers
    ]
    guesses = [{role: [_thing(f.text) for f in e.roles[role]] for role in e.roles} for e in events]
    gains = [
        [
            1 + _right(key, guess) if _same_type(answer.type, event.type) else 0
            for event, guess in zip(events, guesses, strict=True)
        ]
        for answer, key in zip(answers, keys, strict=True)
    ]
    right = sum(gains[row][column] for row, column in _best_pairs(gains))
    result = Comparison({}, Counts(right, _slots(guesses), _slots(keys)), [], [])
    for role in dict.fromkeys(role for roles in (*keys, *guesses) for role in roles):
        wanted, found = _pooled(keys, role), _pooled(guesses, role)
        pairs = dict(_matches(wanted, found))
        result.roles[role] = Counts(len(pairs), len(found), len(wanted))
        result.missed.extend((role, t.name) for n, t in enumerate(wanted) if n not in pairs)
        result.wrong.extend((role, t.name) for n, t in enumerate(found) if n not in pairs.values())
    return result


def normal_form(mention: str) -> str:
    """Mentions are compared without letter case, punctuation, articles or extra spaces."""
    return " ".join(_ARTICLE.sub(" ", mention.lower().translate(_UNPUNCTUATED)).split())


def unmatchable(answers: Sequence[Answer], text: str) -> int:
    """How many things no filler can equal, because the text has them in other words."""
    words = normal_form(text)
    things = (thing for answer in answers for role in answer.roles.values() for thing in role)
    return sum(all(normal_form(m.text) not in words for m in thing) for thing in things)


def _thing(*mentions: str) -> _Thing:
    return _Thing(mentions[0], frozenset(map(normal_form, mentions)))


def _same_type(wanted: str, found: str) -> bool:
    """An answer may allow several types, as in "attack / bombing"."""
    return found.lower() in (wanted.lower(), *wanted.lower().split(" / "))


def _slots(events: Sequence[_Roles]) -> int:
    return len(events) + sum(len(things) for roles in events for things in roles.values())


def _pooled(events: Sequence[_Roles], role: str) -> list[_Thing]:
    """A role's things in all the events. One whose mentions are among another's is that other."""
    things = {thing.forms: thing for roles in events for thing in roles.get(role, ())}
    return [thing for thing in things.values() if not any(thing.forms < other for other in things)]


def _right(key: _Roles, guess: _Roles) -> int:
    return sum(len(_matches(things, guess.get(role, []))) for role, things in key.items())


def _matches(wanted: list[_Thing], found: list[_Thing]) -> list[tuple[int, int]]:
    return _best_pairs([[int(guess.forms <= key.forms) for guess in found] for key in wanted])


def _best_pairs(gains: list[list[int]]) -> list[tuple[int, int]]:
    """The rows and columns to pair, one to one, for the greatest gain."""
    from scipy.optimize import linear_sum_assignment  # Slow to import, and only scoring needs it.

    if not any(map(any, gains)):
        return []
    rows, columns = linear_sum_assignment(gains, maximize=True)
    return [(r, c) for r, c in zip(rows.tolist(), columns.tolist(), strict=True) if gains[r][c]]
