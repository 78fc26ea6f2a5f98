"""Where an event happened, as a path from its country down: "PERU: LIMA (CITY)"."""

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

from kenmore.english.specialists.nationalities import nations_of
from kenmore.english.specialists.passage import Value
from kenmore.english.specialists.places import country_named, place_key
from kenmore.templates.story import Story
from kenmore.templates.things import Thing

_WORD = re.compile(r"\w+")
_PART = re.compile(r"([^()]+?) *(?:\([^()]+\))?")
_LOCATIVE = re.compile(r"\b(?:in|at|near)(?:\s+\S+){0,4}\s+$", re.IGNORECASE)
_NEAR = 3  # A place in one of the event's own sentences counts this much for its country.

Path = tuple[str, ...]


class Sighting(NamedTuple):
    start: int
    path: Path
    named: bool = True  # Or only implied, by a nationality.


@dataclass(frozen=True)
class Gazetteer:
    """The places that answer keys gave, commonest first. They come before the bundled ones."""

    paths: list[str]

    @classmethod
    def learn(cls, fills: Iterable[str]) -> Self:
        counts: Counter[str] = Counter()
        for fill in fills:
            parts = [part.strip() for part in fill.split(":")]
            if all(map(_PART.fullmatch, parts)):
                counts.update(": ".join(parts[:depth]) for depth in range(1, len(parts) + 1))
        return cls([path for path, _ in counts.most_common()])

    @cached_property
    def _by_name(self) -> dict[str, list[Path]]:
        found = defaultdict(list)
        for path in self.paths:
            parts = tuple(path.split(": "))
            found[place_key(parts[-1].partition("(")[0])].append(parts)
        return dict(found)

    @cached_property
    def _openings(self) -> dict[str, int]:
        """For the first word of each name, the most words that such a name has."""
        names = sorted(filter(None, map(str.split, self._by_name)), key=len)
        return {words[0]: len(words) for words in names}

    @cached_property
    def _countries(self) -> set[str]:
        return {path.partition(": ")[0] for path in self.paths}

    def sightings(self, story: Story) -> list[Sighting]:
        """Each place that a story names, and the country of each nationality in it."""
        words, found = list(_WORD.finditer(story.text)), []
        keys = [word[0].lower() for word in words]
        for index, (key, nation) in enumerate(zip(keys, nations_of(keys), strict=True)):
            for length in range(self._openings.get(key, 0), 0, -1):
                if paths := self._by_name.get(" ".join(keys[index : index + length])):
                    found += [Sighting(words[index].start(), path) for path in paths]
                    break
            if nation:
                found.append(Sighting(words[index].start(), (spelled(nation.name),), False))
        for noun in story.nouns.values():
            value = noun.get("value", {})
            if value.get("country") and place_key(value["place"]) not in self._by_name:
                found.append(Sighting(noun["start"], _path_of(value)))
        return sorted(found, key=lambda sighting: sighting.start)

    def locate(self, story: Story, seen: list[Sighting], sentences: Sequence[int]) -> Path:
        """The country that the story says most of, and the event's first place within it."""
        spans = map(story.sentence, sentences)
        inside = (seen[bisect(seen, (start,)) : bisect(seen, (end,))] for start, end, _ in spans)
        near = [sighting for some in inside for sighting in some if sighting.named]
        votes: Counter[str] = Counter()
        for weight, sightings in (1, seen), (_NEAR, near):
            for _, country in dict.fromkeys((start, path[0]) for start, path, _ in sightings):
                if not self.paths or country in self._countries:
                    votes[country] += weight
        if not votes:
            return tuple(self.paths[:1])
        ((country, _),) = votes.most_common(1)
        within = (
            path
            for start, path, _ in near
            if path[0] == country and path[1:] and _LOCATIVE.search(story.text, start - 80, start)
        )
        return next(within, (country,))


def place_of(thing: Thing) -> Path:
    """The place that a thing is, or else the country that it is from."""
    value = thing.noun.get("value", {}) if thing.noun else {}
    if "place" in value:
        return _path_of(value)
    return (spelled(thing.nation.name),) if thing.nation else ()


def written(path: Path, format: str) -> str:
    """Only a country has no kind in brackets, and `format` says how it is written."""
    return ": ".join(part if "(" in part else format.replace("{}", part) for part in path)


def _path_of(value: Value) -> Path:
    """The path of a place that the specialists know."""
    if value["kind"] == "country":
        return (spelled(value["place"]),)
    own = f"{spelled(value['place'])} ({value['kind'].upper()})"
    return (spelled(country_named(value["country"])), own) if value["country"] else (own,)


def spelled(name: str) -> str:
    return place_key(name).upper()
