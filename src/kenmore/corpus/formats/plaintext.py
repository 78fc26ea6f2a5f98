"""Files that are one document each, and folders of them."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from kenmore.corpus import limits
from kenmore.corpus.document import Document
from kenmore.corpus.source import Source
from kenmore.errors import DataError

SUFFIXES = (".txt", ".text", ".md", "")


def document(source: Source) -> Document:
    return Document(source.name, source.text(limits.DOCUMENT + 1), place=source.name)


def files_under(folder: Path) -> list[Path]:
    def refuse(error: OSError) -> None:
        raise DataError(
            f"{error.filename} cannot be read: {error.strerror}. Check its permissions."
        )

    found: list[Path] = []
    seen: set[Path] = set()
    for parent, folders, files in os.walk(folder, onerror=refuse, followlinks=True):
        seen.add(Path(parent).resolve())
        folders[:] = [f for f in folders if f[0] != "." and Path(parent, f).resolve() not in seen]
        found += [Path(parent, name) for name in files if name[0] != "."]
    return sorted(path for path in found if path.is_file())


def documents(folder: Path, sources: Sequence[Source], labelled: bool) -> Iterator[Document]:
    for source in sources:
        path = source.path.relative_to(folder)
        labels = path.parts[:1] if labelled and len(path.parts) > 1 else None
        yield Document(path.as_posix(), source.text(limits.DOCUMENT + 1), labels, place=source.name)
