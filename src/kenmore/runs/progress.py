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
from kenmore.corpus.saving import reporting_errors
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

    def __init__(self, output: Path, steps: IO[bytes], pieces: IO[bytes]) -> None:
        self._output, self._steps, self._pieces, self._following = output, steps, pieces, True

    def all_counts(self) -> dict[str, dict[str, int]]:
        """By digest, for steps that stand alone and have no piece. New steps follow them."""
        counts = {step.digest: step.counts for step in self.steps()}
        self._steps.write(b"\n" * bool(self._steps.tell()))  # The last line may be torn.
        return counts

    def take_over(self, digest: str) -> dict[str, int] | None:
        """The counts of the next step, if it and all before it were done by an earlier run."""
        if not self._following:
            return None
        places = self._steps.tell(), self._pieces.tell()
        step = _step(self._steps.readline())
        if step and step.digest == digest:
            if zlib.crc32(self._pieces.read(step.size)) == step.checksum:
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
        with reporting_errors(self._output):
            self._pieces.write(piece.data)
            self._pieces.flush()
            self._steps.write(f"{json.dumps(step)}\n".encode())
            self._steps.flush()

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


@contextmanager
def kept_for(output: Path, worth: int) -> Iterator[Progress]:
    """The folder is removed at the end, unless a failure leaves `worth` steps or more in it."""
    folder = output.resolve().with_name(f"{output.name}.partial")
    lock, steps, pieces = (folder / f"{name}.part" for name in ("lock", "steps", "pieces"))
    opened, finished = ExitStack(), False
    with reporting_errors(output):
        folder.mkdir(0o700, exist_ok=True)
        try:
            opened.enter_context(FileLock(lock, timeout=0))
        except Timeout:
            raise OutputError(
                f"Another run is using {folder}. Wait for it, or choose another output."
            ) from None
        steps.touch()
        pieces.touch()
        files = [opened.enter_context(path.open("rb+")) for path in (steps, pieces)]
    try:
        yield Progress(output, *files)
        finished = True
    finally:
        with suppress(OSError):  # A full disk has been reported already.
            opened.close()
        with suppress(OSError):
            if finished or steps.read_bytes().count(b"\n") < worth:
                for path in steps, pieces, lock:
                    path.unlink(missing_ok=True)
                folder.rmdir()


def _step(line: bytes) -> Step | None:
    try:
        step = Step(*json.loads(line))
        return step._replace(header=Header(*step.header)) if line.endswith(b"\n") else None
    except (TypeError, ValueError):
        return None
