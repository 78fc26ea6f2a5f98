"""A domain's tagged words, checked against its classes and concepts."""

from difflib import get_close_matches
from pathlib import Path

from kenmore.circus.domains.definitions import Definitions
from kenmore.circus.domains.dictionary import MOST_CONCEPTS, class_names
from kenmore.corpus.words import NO_TAG, UNKNOWN, members, parse_words, read_words
from kenmore.errors import DataError


def read_cases(definitions: Definitions, domain: Path) -> str:
    """The text of the token file that `cases` names, or that it holds if it has several lines."""
    if "\n" in definitions.cases:
        words = parse_words(definitions.cases, f"The cases in {domain.name}")
    else:
        words = read_words(domain.absolute().parent / definitions.cases)
    if not words.tags.keys() - {"pos"}:
        raise DataError(
            f"{words.name} gives {domain.name} no classes or concepts. "
            "Put a tab and a class after each word."
        )
    classes = class_names(definitions)[1:]
    for column in sorted(words.tags.keys() - {"pos"}):
        what, known = (
            ("concept", definitions.concepts) if column == "concept" else ("class", classes)
        )
        for tag in dict.fromkeys(words.tags[column]):
            names = members(tag) if tag != UNKNOWN else []
            if what == "class" and len(names) > 1:
                words.fail(words.tags[column].index(tag), f'"{tag}" is several classes. Keep one.')
            if problem := next(filter(None, (_problem(name, what, known) for name in names)), ""):
                words.fail(words.tags[column].index(tag), f"{domain.name} {problem}")
    return words.to_text()


def _problem(name: str, what: str, known: list[str]) -> str:
    if name not in known:
        close = get_close_matches(name.lower(), known, 1, 0.85)
        advice = f'Did you mean "{close[0]}"?' if close else f"Add it there, or write {NO_TAG}."
        return f'has no {what} "{name}". {advice}'
    if what == "concept" and known.index(name) >= MOST_CONCEPTS:
        return f'can be taught its first {MOST_CONCEPTS} concepts. Move "{name}" up among them.'
    return ""
