"""What an unfinished run has done, kept in a folder beside its output.

Each step is known by a digest of the job and of its documents. A later run takes over the steps
for as long as its own are the same, so a changed model or a corrected row is never skipped.
"""

import json
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

from filelock import FileLock, Timeout

from kenmore.corpus.output_rows import Header
from kenmore.corpus.writing import Piece
from kenmore.errors import OutputError


class Step(NamedTuple):
    digest: str
    counts: dict[str, int]
    size: int
    checksum: int
    header: Header


class Progress:
    """A line of `steps` for each piece in `pieces`. A kill can tear only the last of each."""

    def __init__(self, steps: IO[bytes], pieces: IO[bytes]) -> None:
        self._steps, self._pieces, self._following = steps, pieces, True
        self.length = 0

    def take_over(self, digest: str) -> dict[str, int] | None:
        """The counts of the next step, if it and all before it were done by an earlier run."""
        if not self._following:
            return None
        places = self._steps.tell(), self._pieces.tell()
        step = _step(self._steps.readline())
        if step and step.digest == digest:
            if zlib.crc32(self._pieces.read(step.size)) == step.checksum:
                self.length += 1
                return step.counts
        self._steps.seek(places[0])
        self._pieces.seek(places[1])
        self.cut()
        return None

    def cut(self) -> None:
        """Forget whatever else an earlier run did."""
        self._following = False
        self._steps.truncate()
        self._pieces.truncate()

    def add(self, digest: str, counts: dict[str, int], piece: Piece) -> None:
        step = Step(digest, counts, len(piece.data), zlib.crc32(piece.data), piece.header)
        for file, data in (
            (self._pieces, piece.data),
            (self._steps, f"{json.dumps(step)}\n".encode()),
        ):
            file.write(data)
            file.flush()
        self.length += 1

    def steps(self) -> Iterator[Step]:
        self._steps.seek(0)
        return filter(None, map(_step, self._steps))

    def pieces(self) -> Iterator[Piece]:
        self._pieces.seek(0)
        for step in self.steps():
            yield Piece(self._pieces.read(step.size), step.header)

    def move(self, path: Path) -> None:
        """Give up the pieces, end to end, without copying them."""
        self._pieces.close()
        Path(self._pieces.name).replace(path)


def folder_of(output: Path) -> Path:
    return output.resolve().with_name(f"{output.name}.partial")


@contextmanager
def kept_in(folder: Path) -> Iterator[Progress]:
    """The folder is removed at the end, unless a failure leaves two steps or more in it."""
    folder.mkdir(0o700, exist_ok=True)
    lock, *paths = (folder / f"{name}.part" for name in ("lock", "steps", "pieces"))
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(lock, timeout=0))
        except Timeout:
            raise OutputError(
                f"Another run is using {folder}. Wait for it, or choose another output."
            ) from None
        for path in paths:
            path.touch()
        try:
            yield Progress(*(stack.enter_context(path.open("rb+")) for path in paths))
        except BaseException:
            with paths[0].open("rb") as steps:
                if not (steps.readline() and steps.readline()):
                    _remove(stack, folder)
            raise
        _remove(stack, folder)


def _remove(opened: ExitStack, folder: Path) -> None:
    with suppress(OSError):
        opened.close()
    with suppress(OSError):
        for name in "steps", "pieces", "lock":
            (folder / f"{name}.part").unlink(missing_ok=True)
        folder.rmdir()


def _step(line: bytes) -> Step | None:
    try:
        step = Step(*json.loads(line))
        return step._replace(header=Header(*step.header)) if line.endswith(b"\n") else None
    except (TypeError, ValueError):
        return None
