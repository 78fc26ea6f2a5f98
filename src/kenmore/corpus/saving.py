"""Saving a file whole or not at all, and never over an input."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from kenmore.errors import OutputError


def check_output(path: str | os.PathLike[str], inputs: Iterable[Path] = ()) -> None:
    """Refuse an output path before any work is spent on it. "-" is standard output."""
    path = Path(path)
    if str(path) == "-":
        return
    with reporting_errors(path):
        if not path.parent.is_dir():
            raise OutputError(f"{path}: there is no folder {path.parent}. Create it first.")
        if path.exists() and not path.is_file():
            kind = "a folder" if path.is_dir() else "not an ordinary file"
            raise OutputError(f"{path} is {kind}. Give the name of a file to write.")
        if any(_is_same(path, Path(other)) for other in inputs):
            raise OutputError(f"{path} is also an input. Choose another name for the output.")


def _is_same(path: Path, other: Path) -> bool:
    if path.exists():
        return other.exists() and path.samefile(other)
    return not other.exists() and path.resolve() == other.resolve()


@contextmanager
def atomic(path: str | os.PathLike[str]) -> Iterator[Path]:
    """A temporary file that takes the place of `path` if the block ends without an error."""
    check_output(path)
    with reporting_errors(Path(path)):
        target = Path(os.path.realpath(path))  # A link keeps pointing at the new file.
        draft = target.with_name(f".kenmore-{os.urandom(6).hex()}{target.suffix}")
        draft.touch(exist_ok=False)
        try:
            yield draft
            with draft.open("rb+") as stream:
                os.fsync(stream.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def reporting_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OutputError(
            f"{path} cannot be written: {error.strerror or error}. Check that the disk has room, "
            "that you may write there, and that no other program has the file open."
        ) from error
