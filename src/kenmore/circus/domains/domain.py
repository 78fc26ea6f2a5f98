"""A domain: bundled, or from a user's file."""

import os
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

from kenmore.circus.domains.cases import read_cases
from kenmore.circus.domains.definitions import Definitions, read_definitions
from kenmore.circus.domains.dictionary import (
    Dictionary,
    build_dictionary,
    class_names,
    lineage,
    phrase_keys,
    slot_names,
)
from kenmore.circus.domains.template import Template
from kenmore.corpus.words import Words, parse_words
from kenmore.errors import DataError
from kenmore.kernel.hashing import Key, find

DomainName: TypeAlias = str | os.PathLike[str] | None

BUNDLED = Path(__file__).parents[2] / "data" / "domains"


class Taught(NamedTuple):
    """A person's answer to a task's question about the word at an offset of a text."""

    task: str
    text: str
    start: int
    option: str


@dataclass(frozen=True, repr=False)
class Domain:
    """It is its TOML source, so that a model can hold it whole. An empty one leaves WordNet."""

    source: str = ""
    name: str = ""
    cases: str = ""  # The text of its token file.
    answers: tuple[Taught, ...] = ()

    @cached_property
    def taught(self) -> Words:
        return parse_words(self.cases, f"The cases of {self.name}")

    @cached_property
    def definitions(self) -> Definitions:
        return read_definitions(self.source, self.name)

    @property
    def template(self) -> Template:
        if self.definitions.template is None:
            raise DataError(
                f"{self.name} has no [template], so it cannot give events by itself. "
                "Add one, or train a model on answers."
            )
        return self.definitions.template

    @cached_property
    def dictionary(self) -> Dictionary:
        return build_dictionary(self.definitions)

    @cached_property
    def class_names(self) -> list[str]:
        return class_names(self.definitions)

    @cached_property
    def classes_by_key(self) -> dict[int, str]:
        return dict(zip(self.dictionary.class_keys.tolist(), self.class_names, strict=True))

    @cached_property
    def slot_names(self) -> list[str]:
        return slot_names(self.definitions)

    def trigger_of(self, node: int, entry: int) -> str:
        """The trigger of a node that a frame's `entry` stands for, as the file spells it."""
        definition = self.definitions.nodes[node]
        listed = [(part.value, words) for part in definition.parts for words in definition.triggers]
        entries = [find(self.dictionary.table, Key(chain[-1])) for chain in phrase_keys(listed)]
        return listed[entries.index(entry)][1]

    @cached_property
    def lineages(self) -> list[tuple[str, ...]]:
        """For each class, its name and those of the classes above it."""
        names, broader = self.class_names, self.dictionary.broader
        return [tuple(names[above] for above in lineage(row, broader)) for row in range(len(names))]


def load_domain(domain: DomainName) -> Domain:
    """A bundled domain by name, or a TOML file. A file is read afresh, and checked at once."""
    if domain is None:
        return _checked("", "")
    path = _path_of(domain)
    try:
        loaded = _checked(path.read_text(encoding="utf-8-sig"), path.name)
    except UnicodeDecodeError as error:
        raise DataError(f"{domain} is not UTF-8, as TOML must be. Save it as UTF-8.") from error
    except OSError as error:
        raise DataError(
            f'The domain "{domain}" cannot be opened: {error.strerror}. '
            f"Name a TOML file, or one of {', '.join(_bundled())}."
        ) from error
    if loaded.definitions.cases:
        return _checked(loaded.source, loaded.name, read_cases(loaded.definitions, path))
    return loaded


def is_domain(name: str) -> bool:
    """Whether an argument that could also name a model is meant for a domain, even misspelled."""
    bundled = get_close_matches(name, _bundled(), 1, 0.9) and not Path(name).is_file()
    return bool(bundled) or name.lower().endswith(".toml")


def files_of(domain: DomainName) -> list[Path]:
    """A domain's own file and any token file that it names, which no output may replace."""
    if domain is None:
        return []
    path, cases = _path_of(domain), load_domain(domain).definitions.cases
    return [path, path.parent / cases] if cases and "\n" not in cases else [path]


def _path_of(domain: str | os.PathLike[str]) -> Path:
    return _bundled().get(domain if isinstance(domain, str) else "", Path(domain))


@cache
def _bundled() -> dict[str, Path]:
    return {path.stem: path for path in sorted(BUNDLED.glob("*.toml"))}


@lru_cache(maxsize=8)
def _checked(source: str, name: str, cases: str = "") -> Domain:
    domain = Domain(source, name, cases)
    domain.dictionary  # noqa: B018 (building it reports any mistake)
    return domain
