"""How people write answers: as events in JSON, or as cells under the names of roles."""

import ast
import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from kenmore.corpus.document import Answer, Document, Mention
from kenmore.corpus.names import simplified
from kenmore.corpus.values import as_typed, is_blank, plain
from kenmore.errors import DataError

UNTYPED = "event"
NO_EVENT = {"none", "no event", "no events"}
_PLACEHOLDERS = {"", "n a", "na", "nan", "nil", "none", "null", "tbc", "tbd", "unknown"}
_PLACEHOLDERS |= {f"not {word}" for word in "applicable given known mentioned stated".split()}
_EVENTS = re.compile(r"\s*(?:\[\s*[{\]]|\{)")
_LIST = re.compile(r"""\s*\[\s*(?:["'{[].*)?\]\s*""", re.DOTALL)
_SEMICOLON = re.compile(r"(?<!&amp)(?<!&lt)(?<!&gt)(?<!&quot)(?<!&#39);")
_SHAPE = 'Write events as [{"type": "sale", "roles": {"buyer": ["Acme"]}}].'

Thing = tuple[Mention, ...]


def is_placeholder(value: Any) -> bool:
    """Whether a cell is blank, or says only that there is nothing to say."""
    return value is None or (isinstance(value, str) and simplified(value) in _PLACEHOLDERS)


def holds_events(value: Any) -> bool:
    if isinstance(value, str):
        return bool(_EVENTS.match(value))
    if isinstance(value, list | tuple):
        return all(isinstance(event, Mapping) for event in value)
    return isinstance(value, Mapping)


def events_in(value: Any, text: str, place: str) -> tuple[Answer, ...] | None:
    """The answers in an `events` field, or None if it is blank."""
    if is_placeholder(value) and not holds_events(value):
        return None
    events = _decoded(value) if isinstance(value, str) else value
    if isinstance(events, str) or not holds_events(events):
        raise DataError(f'{place}: "events" is {value!r:.60}, not a list of events. {_SHAPE}')
    events = [events] if isinstance(events, Mapping) else events
    return tuple(_answer(event, text, place) for event in events if event)


def answer_of(type: Any, cells: Mapping[str, Any], text: str, place: str) -> Answer:
    """An event from its type, which may be blank, and a value for each role."""
    roles = {str(role): things_in(cell, text, f'{place}, "{role}"') for role, cell in cells.items()}
    name = UNTYPED if is_placeholder(type) else " ".join(str(as_typed(type)).split())
    return Answer(name, {role: things for role, things in roles.items() if things})


def things_in(value: Any, text: str, place: str) -> tuple[Thing, ...]:
    """One role's things. In a list of them, an inner list has the mentions of one thing."""
    value = plain(value)
    if isinstance(value, str) and _LIST.fullmatch(value):
        value = _decoded(value)
    if isinstance(value, str):
        value = _split(value, text)
    items = map(plain, value) if isinstance(value, list | tuple) else [value]
    things = (_thing(item, place) for item in items if not is_placeholder(item))
    return tuple(filter(None, things))


def in_one_spelling(documents: Sequence[Document], roles: Sequence[str] = ()) -> list[Document]:
    """The documents with each type and role spelled the commonest way, or as it is in `roles`."""
    answers = [answer for document in documents for answer in document.answers or ()]
    types = _commonest(answer.type for answer in answers)
    names = _commonest(role for answer in answers for role in answer.roles) | _commonest(roles)

    def respelled(answer: Answer) -> Answer:
        things: dict[str, tuple[Sequence[Mention], ...]] = {}
        for role, more in answer.roles.items():
            name = names[simplified(role)]
            things[name] = (*things.get(name, ()), *more)
        return answer._replace(type=types[simplified(answer.type)], roles=things)

    return [replace(d, answers=d.answers and (*map(respelled, d.answers),)) for d in documents]


def _commonest(spellings: Iterable[str]) -> dict[str, str]:
    return {simplified(name): name for name, _ in reversed(Counter(spellings).most_common())}


def _answer(event: Mapping[str, Any], text: str, place: str) -> Answer:
    beside_type = {k: v for k, v in event.items() if k != "type" and not isinstance(v, bool)}
    roles = event.get("roles", beside_type) or {}
    if not isinstance(roles, Mapping):
        raise DataError(f'{place}: "roles" is {roles!r:.60}, not an object. {_SHAPE}')
    return answer_of(event.get("type"), roles, text, place)


def _split(cell: str, text: str) -> list[str]:
    """A line break parts two things, unless it was copied from the text with the words round it."""
    parts = [part.strip() for part in _SEMICOLON.split(cell)]
    return [
        line
        for part in parts
        for line in ([part] if "\n" in part and _quotes(part, text) else part.splitlines())
    ]


def _quotes(part: str, text: str) -> bool:
    return " ".join(part.split()) in " ".join(text.split())


def _thing(item: Any, place: str) -> Thing:
    mentions = (_mention(m, place) for m in (item if isinstance(item, list | tuple) else [item]))
    return tuple(mention for mention in mentions if mention.text)


def _mention(item: Any, place: str) -> Mention:
    text, start = item, None
    if isinstance(item, Mapping):
        text, start = item.get("text", item), item.get("start")
    if isinstance(text, Mapping | list | tuple | bool):
        raise DataError(
            f"{place}: {item!r:.60} is not an answer. "
            'Give the words of the text, or an object with them under "text".'
        )
    start = as_typed(plain(start))
    words = "" if is_blank(text) else str(as_typed(text)).strip()
    return Mention(words, start if isinstance(start, int) else None)


def _decoded(cell: str) -> Any:
    """JSON, or a value as pandas saves it; failing both, the cell as it is."""
    for decode in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            return decode(cell.strip())
    return cell
