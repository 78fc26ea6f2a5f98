"""The model file: a zip of one JSON manifest and plain arrays. See docs/how-it-works.md."""

import dataclasses
import hashlib
import json
import os
import zipfile
import zlib
from contextlib import suppress
from types import NoneType, UnionType
from typing import IO, Any, TypeVar, get_args, get_origin, get_type_hints

import numpy as np

from kenmore.corpus import atomic, limits
from kenmore.corpus.output_rows import encoded
from kenmore.errors import DataError, ModelError
from kenmore.kernel.compiler import Array

FORMAT = 3
MANIFEST, SEAL = "kenmore.json", "checksums.json"
_COMPRESSIONS = {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}
NOTICE = "This file holds sentences of the training documents, with their ids, labels and answers."
_KINDS = {
    "Model": "a model of documents, not a tagger. Name a file that `kenmore tagger train` wrote.",
    "Tagger": "a tagger of words. Use it with `kenmore tagger apply` or kenmore.load_tagger.",
}

Stored = TypeVar("Stored")


def save(model: Any, path: str | os.PathLike[str]) -> None:
    with atomic(path) as draft:
        write(model, draft)


def write(model: Any, target: os.PathLike[str] | IO[bytes]) -> None:
    arrays: dict[str, Array] = {}
    manifest = {"format": FORMAT, "notice": NOTICE, "model": _pack(model, "model", arrays)}
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, True, 1) as file:
        with file.open(MANIFEST, "w", force_zip64=True) as member:
            member.write(json.dumps(manifest).encode())
        for name, array in arrays.items():
            with file.open(name, "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)
        file.writestr(zipfile.ZipInfo(SEAL), seal_of(file))


def seal_of(file: zipfile.ZipFile) -> bytes:
    """Each member's checksum, which shows if one was edited or replaced. It is no signature."""
    sums = {m.filename: m.CRC for m in file.infolist() if m.filename != SEAL and not m.is_dir()}
    return json.dumps(sums, sort_keys=True).encode()


def is_model(path: os.PathLike[str]) -> bool:
    with suppress(*_MALFORMED), zipfile.ZipFile(path) as file:
        return MANIFEST in file.namelist()
    return False


def digest(model: Any) -> str:
    """Of all that would be saved."""
    arrays: dict[str, Array] = {}
    summed = hashlib.sha256(encoded(_pack(model, "model", arrays)))
    for array in arrays.values():
        summed.update(array.tobytes())
    return summed.hexdigest()


def load(kind: type[Stored], path: str | os.PathLike[str] | IO[bytes]) -> Stored:
    try:
        with zipfile.ZipFile(path) as file:
            limits.check_archive(file)
            if {member.compress_type for member in file.infolist()} - _COMPRESSIONS:
                raise ValueError("it was packed by another program")
            manifest = json.loads(file.read(MANIFEST))
            if manifest["format"] > FORMAT:
                raise ModelError(
                    f"{path} has model format {manifest['format']}, and this Kenmore reads up to "
                    f"format {FORMAT}. Upgrade Kenmore."
                )
            if manifest["format"] >= 3 and file.read(SEAL) != seal_of(file):
                raise ValueError("the members are not those that were saved")
            found = manifest["model"]["type"]
            if found != kind.__name__ and found in _KINDS:
                raise ModelError(f"{path} is {_KINDS[found]}")
            if manifest["format"] == 1 and found == "Model":
                _migrate_format_1(manifest["model"])
            model: Stored = _unpack(kind, manifest["model"], file)
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise ModelError(
            f"{path} cannot be opened: {error.strerror}. Name a file that `kenmore train` wrote."
        ) from error
    except DataError as error:
        raise ModelError(str(error)) from error
    except MemoryError as error:
        raise ModelError(f"{path} needs more memory than is free, or is damaged.") from error
    except _MALFORMED as error:
        raise ModelError(
            f"{path} is not a Kenmore model, or is damaged. Restore a copy, or train it again."
        ) from error
    return model


_MALFORMED = (
    ArithmeticError,
    AttributeError,
    EOFError,
    LookupError,
    zipfile.BadZipFile,
    zlib.error,
    OSError,
    RuntimeError,
    TypeError,
    ValueError,
)


def _migrate_format_1(model: dict[str, Any]) -> None:
    """A model was then a filter and nothing else."""
    parts = {name: model.pop(name) for name in ("classes", "method", "policy", "summary")}
    parts["summary"] |= {"shortfall": None, "proof": None}
    model |= {"filter": {"type": "Filter", **parts}, "notes": [], "extractor": None, "report": None}
    model["columns"]["roles"], model["clerk"] = [], None


def _fields(kind: Any) -> list[str]:
    if dataclasses.is_dataclass(kind):
        return [field.name for field in dataclasses.fields(kind)]
    return list(getattr(kind, "_fields", ()))


def _pack(value: Any, name: str, arrays: dict[str, Array]) -> Any:
    """A record becomes an object with its type's name, and an array a zip member's, once."""
    if isinstance(value, np.ndarray):
        member = next((known for known in arrays if arrays[known] is value), f"{name}.npy")
        arrays[member] = value
        return member
    if fields := _fields(type(value)):
        packed = {
            field: _pack(getattr(value, field), f"{name}/{field}", arrays) for field in fields
        }
        return {"type": type(value).__name__, **packed}
    return value


def _unpack(kind: Any, value: Any, file: zipfile.ZipFile) -> Any:
    """The annotations say what to build, so the file cannot name a class of its own choice."""
    if kind == Array:
        with file.open(value) as member:
            array = np.lib.format.read_array(member, allow_pickle=False)
            member.read()  # Reaching the end checks the member's CRC.
        return array
    if isinstance(kind, UnionType):
        if value is None and NoneType in get_args(kind):
            return None
        named = {option.__name__: option for option in get_args(kind)}
        return _unpack(
            named[value["type"]] if isinstance(value, dict) else get_args(kind)[0], value, file
        )
    if fields := _fields(kind):
        hints = get_type_hints(kind)
        return kind(**{f: _unpack(hints[f], value[f], file) for f in fields if f in value})
    build = get_origin(kind) or kind
    if build in (list, tuple) and _fields(item := get_args(kind)[0]):
        return build(item(*row) for row in value)
    if build in (list, tuple) and item is str and {*map(type, value)} - {str}:
        raise TypeError("a list of text holds something else")
    return build(value) if build in (bool, int, float, str, list, tuple) else value
