"""What workers are given, and how a failure is traced to its document."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from typing import Any, NamedTuple, Protocol, TypeAlias, TypeVar

from kenmore.errors import KenmoreError, WorkerError

Result = TypeVar("Result")


class Item(Protocol):
    """A document, or a whole file."""

    @property
    def name(self) -> str: ...


Batch: TypeAlias = Sequence[Item]
Work: TypeAlias = Callable[[Any], Result]  # From a batch. It is pickled, and may be done twice.


class Crew(NamedTuple):
    """Workers that hold the work. To `collect` what `submit` gave may raise one of `failures`."""

    size: int
    submit: Callable[[Batch], Any]
    collect: Callable[[Any], Any]
    failures: tuple[type[BaseException], ...]
    explain: Callable[[BaseException, Batch], WorkerError]


# In a worker, whether its run has ended. One that has a whole file looks before each batch.
abandoned = ContextVar[Callable[[], bool]]("abandoned", default=lambda: False)


def attempt(work: Work[Result], batch: Batch) -> Result:
    if abandoned.get()():
        raise WorkerError("The run was stopped.")
    try:
        return work(batch)
    except KenmoreError:
        raise
    except Exception as error:
        raise WorkerError(
            f"{span(culprit(batch, lambda part: _raises(work, part)))} could not be processed "
            f"({error!r:.200}). Take it out and run again, and please report this."
        ) from error


def culprit(batch: Batch, fails: Callable[[Batch], bool]) -> Batch:
    """The smallest part of a failed batch that fails by itself, found by halving."""
    middle = len(batch) // 2
    halves = (batch[:middle], batch[middle:]) if middle else ()
    return next((culprit(half, fails) for half in halves if fails(half)), batch)


def span(batch: Batch) -> str:
    first, last = batch[0].name, batch[-1].name
    return first if len(batch) == 1 else f"Something from {first} to {last}"


def _raises(work: Work[Any], batch: Batch) -> bool:
    try:
        work(batch)
    except Exception:
        return True
    return False
