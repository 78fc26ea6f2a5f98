"""Compiled loops on disk.

Numba's own cache misses a change in a callee, cannot be read from a read-only folder, is not safe
for workers that write at once, and loads the whole compiler before it gives anything back.
"""

import hashlib
import os
import pickle
import re
import sys
import tempfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core import caching, compiler, serialize
from numba.core.runtime import rtsys

_PACKAGE = Path(__file__).parents[1]
_IMPORT = re.compile(r"^from kenmore\.([\w.]+) import", re.MULTILINE)


class Cache(caching.NullCache):  # type: ignore[misc]
    """A file for each function, set of argument types and processor."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function

    def load_overload(self, types: Any, context: Any) -> Any:
        try:
            stored = self._path(types, context.codegen()).read_bytes()
        except OSError:
            return None
        if stored[:4] != _checksum(stored[4:]):
            return None
        rtsys.initialize(context)
        return compiler.CompileResult._rebuild(context, *pickle.loads(stored[4:]))

    def save_overload(self, types: Any, result: Any) -> None:
        with suppress(OSError):
            path = self._path(types, result.codegen)
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = path.with_suffix(f".{os.urandom(6).hex()}")
            pickled = serialize.dumps(result._reduce())
            draft.write_bytes(_checksum(pickled) + pickled)
            draft.replace(path)

    def _path(self, types: Any, codegen: Any) -> Path:
        code = self.function.__code__
        versions = (
            sys.version_info[:2],
            numba.__version__,
            numba.config.BOUNDSCHECK,
            codegen.magic_tuple(),
        )
        key = versions, _fingerprint(Path(code.co_filename)), code.co_firstlineno, types
        return _folder() / f"{code.co_name}-{_digest(repr(key))}"


def is_writable() -> bool:
    try:
        _folder().mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=_folder()).close()
    except OSError:
        return False
    return True


def _folder() -> Path:
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    if not (numba.config.CACHE_DIR or Path(home).is_absolute()):
        raise FileNotFoundError("There is no home folder.")
    return Path(numba.config.CACHE_DIR or home, "kenmore")


@cache
def _fingerprint(path: Path) -> str:
    """A digest of a module and all that it imports."""
    reached, seen = [path], {path}
    for module in reached:
        reached += [other for other in _read(module)[1] if other not in seen]
        seen.update(_read(module)[1])
    return _digest("".join(_read(module)[0] for module in reached))


@cache
def _read(path: Path) -> tuple[str, list[Path]]:
    """A module's digest, and the files that it imports from."""
    source = path.read_text(encoding="utf-8")
    names = (name.replace(".", "/") for name in dict.fromkeys(_IMPORT.findall(source)))
    files = (_PACKAGE / f"{name}{end}" for name in names for end in (".py", "/__init__.py"))
    return _digest(source), [file for file in files if file.is_file()]


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:24]
