"""Read a TOML file's tables strictly, so that each mistake is reported where it stands."""

import re
import tomllib
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, NoReturn

from kenmore.errors import DataError


@dataclass(frozen=True)
class Section:
    values: dict[str, Any]
    source: str
    file: str
    path: tuple[str | int, ...] = ()  # The keys that lead here; a number counts [[tables]].

    @classmethod
    def parse(cls, source: str, file: str) -> "Section":
        try:
            return cls(tomllib.loads(source), source, file)
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise DataError(f"{file} is not valid TOML: {error}. Correct it there.") from error

    def fail(self, key: str, problem: str) -> NoReturn:
        path = (*self.path, key)
        place = " ".join(f"{part + 1}," if isinstance(part, int) else part for part in path)
        raise DataError(f"{self.file}, line {self._line(path)} ({place}): {problem}")

    def allow(self, *keys: str) -> None:
        for key in self.values:
            self.check(key, key, keys, "key")

    def check(self, key: str, value: str, known: Collection[str], what: str) -> str:
        if value not in known:
            advice = (
                f"Choose from {', '.join(known)}."
                if 0 < len(known) <= 15
                else "Check its spelling."
            )
            if close := get_close_matches(value, known, 1, 0.85 if len(known) > 100 else 0.75):
                advice = f'Did you mean "{close[0]}"?'
            self.fail(key, f'there is no {what} "{value}". {advice}')
        return value

    def get(self, key: str, default: Any) -> Any:
        """A value of the default's type."""
        value = self.values.get(key, default)
        if type(value) is not type(default):
            wanted = {str: "text in quotes", bool: "true or false", dict: "a table"}[type(default)]
            self.fail(key, f"this must be {wanted}, not {value!r:.60}.")
        return value

    def names(self, key: str, known: Collection[str], what: str) -> list[str]:
        return [self.check(key, name, known, what) for name in self.strings(key)]

    def choice(self, key: str, known: Collection[str]) -> str:
        return self.check(key, self.get(key, ""), known, key) if key in self.values else ""

    def strings(self, key: str) -> list[str]:
        """A list of strings, for which a single string can stand."""
        value = self.values.get(key, [])
        items = value if isinstance(value, list) else [value]
        for item in items:
            if not isinstance(item, str) or not item.strip():
                self.fail(key, f"this must be text in quotes, or a list of it, not {item!r:.60}.")
        if len(items) == 1 and re.search(r"\w,\s*\w", items[0]):
            self.fail(key, 'put each item in its own quotes, as in ["one", "two"].')
        return items

    def table(self, key: str) -> "Section":
        return Section(self.get(key, {}), self.source, self.file, (*self.path, key))

    def repeated(self, key: str) -> Iterator["Section"]:
        tables = self.values.get(key, [])
        if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
            self.fail(key, f"each one must start with [[{key}]], in double brackets.")
        for number, table in enumerate(tables):
            yield Section(table, self.source, self.file, (*self.path, key, number))

    def _line(self, path: tuple[str | int, ...]) -> int:
        """The TOML reader keeps no positions, so look for each key after the one before."""
        code = re.sub(r"(?m)^[ \t]*#.*", lambda comment: " " * len(comment[0]), self.source)
        start, end = 0, len(code)
        for before, part in zip(("", *path), path, strict=False):
            if isinstance(part, int):
                headings = re.finditer(rf"(?m)^[ \t]*\[\[\s*{re.escape(str(before))}\s*\]\]", code)
                start, end, *_ = [*[heading.start() for heading in headings][part:], end, end]
            else:
                key = re.compile(rf"(?m)(?:^[ \t]*|[\[.{{,] *)\"?{re.escape(part)}\"? *[=.\]]")
                start = found.start() if (found := key.search(code, start, end)) else start
        return code.count("\n", 0, start) + 1
