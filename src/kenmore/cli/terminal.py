"""Writing to the terminal. Whatever comes from a user's file stays plain text."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from math import ceil
from time import monotonic

from rich.console import Console, RenderableType
from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn
from rich.text import Text

out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True)

_LONG = 20  # Seconds.
_TELLING = 30  # The steps after which the pace means something.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def safe(text: object, style: str = "") -> Text:
    """Text with no escape codes. Each character keeps its offset."""
    return Text(_UNSAFE.sub("�", str(text).replace("\r", " ")), style)


def one_line(text: object, style: str = "") -> Text:
    return safe(" ".join(str(text).split()), style)


def show(*renderables: RenderableType) -> None:
    for renderable in renderables:
        out.print(renderable)


def emit(text: str) -> None:
    """Lines of data: as they are down a pipe, and with no escape codes on a terminal."""
    sys.stdout.write(safe(text).plain if sys.stdout.isatty() else text)


def tell(*messages: str) -> None:
    """Say something beside the results, where it will not mix with them in a pipe."""
    for message in messages:
        err.print(safe(message), soft_wrap=True)


def complain(message: str) -> None:
    err.print(Text("Error: ", "bold red") + safe(message), soft_wrap=True)


def _progress(shown: bool = True, auto_refresh: bool = True) -> Progress:
    columns = SpinnerColumn(), TextColumn("{task.description}"), BarColumn(), TimeElapsedColumn()
    return Progress(
        *columns,
        console=err,
        transient=True,
        redirect_stdout=False,
        disable=not (shown and err.is_terminal),
        auto_refresh=auto_refresh,
    )


@contextmanager
def working(description: str) -> Iterator[Callable[[float], None]]:
    """Show a bar, and give the function that moves it to a share of its length.

    Long work also shows the time left, and writes it now and then into a log.
    """
    started, moves = monotonic(), count()
    logged = started

    def move(share: float) -> None:
        nonlocal logged
        spent, heading = monotonic() - started, description
        if next(moves) > _TELLING and spent > _LONG:
            heading += f": {share:.0%}, about {ceil(spent * (1 - share) / share / 60)} min left"
            if not err.is_terminal and monotonic() - logged > _LONG:
                logged = monotonic()
                tell(heading)
        progress.update(task, total=1, completed=share, description=heading)

    with _progress() as progress:
        task = progress.add_task(description, total=None)
        yield move


@contextmanager
def counting(shown: bool) -> Iterator[Callable[[int], None]]:
    """Give the function that shows how many documents are done. It starts no thread."""
    with _progress(shown, auto_refresh=False) as progress:
        task = progress.add_task("Reading", total=None)
        yield lambda done: progress.update(task, description=f"{done:,} documents", refresh=True)
