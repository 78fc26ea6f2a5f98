"""Hand out batches, and collect their results in order."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from numbers import Integral
from typing import Any

from kenmore.errors import DataError, KenmoreError
from kenmore.workers.work import Batch, Crew, Result, Work, attempt

_BACKLOG = 3  # Batches for each worker. More would only take memory.


@dataclass(frozen=True)
class Team:
    """`jobs` is a number of processes, or 0 or -1 for all cores. `scheduler` is a Dask address."""

    jobs: int = 1
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.jobs, Integral) or self.jobs < -1:
            raise DataError(
                f"There cannot be {self.jobs!r} jobs. Give 1 or more, or 0 for all cores."
            )
        if self.scheduler and self.jobs != 1:
            raise DataError("A cluster has its own number of workers. Drop --jobs or --scheduler.")

    def map(
        self, work: Work[Result], batches: Iterable[Batch], warm_up: Callable[[], Any] = tuple
    ) -> Generator[Result, None, None]:
        """A failure ends it, with the place of the document that caused it.

        `warm_up` is called before processes start, so that code is compiled and loaded only once.
        """
        work, batches = partial(attempt, work), iter(batches)
        first = list(islice(batches, 2 if self.scheduler or self.processes > 1 else 0))
        if len(first) < (1 if self.scheduler else 2):  # One batch is not worth a process.
            yield from map(work, chain(first, batches))
            return
        with self._crew(work, warm_up) as crew:
            yield from _in_order(crew, chain(first, batches))

    @property
    def processes(self) -> int:
        usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
        return self.jobs if self.jobs > 0 else len(usable) or os.cpu_count() or 1

    def _crew(self, work: Work[Any], warm_up: Callable[[], Any]) -> AbstractContextManager[Crew]:
        if self.scheduler:
            from kenmore.workers.cluster import cluster

            return cluster(work, self.scheduler)
        from kenmore.workers.processes import processes

        with suppress(KenmoreError):  # The real documents will say what is wrong, with their place.
            warm_up()
        return processes(work, self.processes)


ALONE = Team()


def _in_order(crew: Crew, batches: Iterator[Batch]) -> Iterator[Any]:
    waiting = deque[tuple[Batch, Any]]()
    while True:
        for batch in islice(batches, _BACKLOG * crew.size - len(waiting)):
            waiting.append((batch, crew.submit(batch)))
        if not waiting:
            return
        batch, future = waiting.popleft()
        try:
            result = crew.collect(future)
        except crew.failures as failure:
            raise crew.explain(failure, batch) from None
        yield result
