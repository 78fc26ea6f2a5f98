"""One input file: its bytes, its text, and what can go wrong in getting them."""

import gzip
import io
import shutil
import sys
import tempfile
import weakref
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from pathlib import Path
from typing import IO, Any, BinaryIO, TextIO

from kenmore.corpus import limits
from kenmore.errors import DataError, OptionError

_HEAD = 1 << 16
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252")


class Source:
    """A file, perhaps gzipped, that can be read more than once. "-" is standard input."""

    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path = path
        self.name = "standard input" if str(path) == "-" else str(path)
        self.suffix = Path(path.name.lower().removesuffix(".gz")).suffix
        self._encoding = encoding
        with self._reporting_errors():
            if str(path) == "-":
                self._keep_copy(sys.stdin.buffer)
            elif not path.is_file():
                with path.open("rb") as pipe:
                    self._keep_copy(pipe)

    @contextmanager
    def open(self) -> Iterator[TextIO]:
        """The text, with its line ends as they are."""
        encoding = self.encoding
        with self._bytes() as stream:
            try:
                text = io.TextIOWrapper(stream, encoding, newline="")
            except LookupError:
                raise DataError(
                    f'There is no encoding "{encoding}". Try --encoding utf-8 or cp1252.'
                ) from None
            with text:
                if text.read(1) != "\ufeff":
                    text.seek(0)
                yield text

    def lines(self) -> Iterator[str]:
        with self.open() as stream:
            for number, line in enumerate(iter(partial(stream.readline, limits.ROW + 1), ""), 1):
                if len(line) > limits.ROW:
                    raise DataError(
                        f"{self.name}, line {number} is longer than the limit of {limits.ROW:,} "
                        "characters. Check that the file has a document on each line."
                    )
                yield line

    def whole(self) -> str:
        with self._bytes() as stream:
            stream.seek(limits.WHOLE_FILE)
            if stream.read(1):
                raise DataError(
                    f"{self.name} is over the limit of {limits.WHOLE_FILE // 10**6} MB for a file "
                    "that is read whole. Split it, or save it as .jsonl or .csv."
                )
        return self.text(-1)

    def text(self, limit: int) -> str:
        with self.open() as stream:
            text = stream.read(limit)
        if "\0" in text[:8] or text.startswith(("PK\3\4", "%PDF-")):
            raise OptionError(
                f"{self.name} is not text.", "Save it as .csv, .xlsx or .txt, or pass --encoding."
            )
        return text

    def head(self) -> str:
        """Enough text to tell the format by."""
        return self.text(_HEAD)

    def glimpse(self) -> str:
        """The ASCII in the head of a file that may not be text at all."""
        with self._bytes() as stream:
            return stream.read(_HEAD).decode("ascii", "ignore")

    @cached_property
    def encoding(self) -> str:
        return self._encoding or self._detect_encoding()

    def _detect_encoding(self) -> str:
        # ASCII says nothing about an encoding, and the first accent may be megabytes in.
        with self._bytes() as stream:
            blocks = iter(lambda: stream.read(_HEAD) + stream.readline(_HEAD), b"")
            sample = next((block for block in blocks if not block.isascii()), None)
        if sample is None:
            return "utf-8"
        import chardet

        found = chardet.detect(sample, max_bytes=len(sample), include_encodings=_ENCODINGS)
        return found["encoding"] or "utf-8"

    @contextmanager
    def _bytes(self) -> Iterator[BinaryIO]:
        with self._reporting_errors(), self.path.open("rb") as stream:
            if stream.peek(2).startswith(b"\x1f\x8b"):
                with io.BufferedReader(_Unzipped(stream, self.name), _HEAD) as unzipped:
                    yield unzipped
            else:
                yield stream

    def _keep_copy(self, pipe: IO[bytes]) -> None:
        with tempfile.NamedTemporaryFile(prefix="kenmore-", delete=False) as copy:
            self.path = Path(copy.name)
            weakref.finalize(self, self.path.unlink, missing_ok=True)
            shutil.copyfileobj(pipe, copy)

    @contextmanager
    def _reporting_errors(self) -> Iterator[None]:
        try:
            yield
        except FileNotFoundError:
            raise DataError(f"{self.name}: there is no such file. Check the path.") from None
        except (gzip.BadGzipFile, zlib.error, EOFError):
            raise DataError(f"{self.name} is cut off or damaged. Compress it again.") from None
        except OSError as error:
            raise DataError(
                f"{self.name} cannot be read: {error.strerror}. Check the path and its permissions."
            ) from None
        except UnicodeError as error:
            near = ""
            if isinstance(error, UnicodeDecodeError):
                near = f" near {error.object[max(error.start - 30, 0) : error.end + 10]!r}"
            raise OptionError(
                f"{self.name} is not {self.encoding} text{near}.",
                "Name its encoding with --encoding, or save it as UTF-8.",
            ) from None


class _Unzipped(gzip.GzipFile):
    """It stops as soon as it has expanded too far."""

    def __init__(self, packed: IO[bytes], name: str) -> None:
        super().__init__(fileobj=packed)
        self._packed, self._name = packed, name

    def readinto(self, buffer: Any) -> int:
        limits.check_expansion(self._name, self._packed.tell(), self.tell())
        return super().readinto(memoryview(buffer)[:_HEAD])
