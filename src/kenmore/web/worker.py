"""One thread that does all of a model's work, for any number of requests."""

import asyncio
from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import Any, NamedTuple

Work = Callable[..., Iterator[Any]]  # From a list of items and some options, a result for each.


class _Job(NamedTuple):
    call: tuple[Work, tuple[Hashable, ...]]
    items: Sequence[Any]
    future: Future[list[Any]]


class Worker:
    """Requests that are waiting for the same work are done as one batch, which costs far less."""

    def __init__(self) -> None:
        self._thread, self._waiting = ThreadPoolExecutor(1), deque[_Job]()

    async def do(self, work: Work, items: Sequence[Any], *options: Hashable) -> list[Any]:
        self._waiting.append(job := _Job((work, options), items, Future()))
        self._thread.submit(self._drain)
        return await asyncio.wrap_future(job.future)

    def _drain(self) -> None:
        jobs = [self._waiting.popleft() for _ in range(len(self._waiting))]
        jobs = [job for job in jobs if job.future.set_running_or_notify_cancel()]
        for call in dict.fromkeys(job.call for job in jobs):
            _finish([job for job in jobs if job.call == call])


def _finish(jobs: list[_Job]) -> None:
    """After a failure each is tried alone, so that one request cannot fail another."""
    work, options = jobs[0].call
    try:
        results = work([item for job in jobs for item in job.items], *options)
        for job in jobs:
            job.future.set_result(list(islice(results, len(job.items))))
    except Exception as error:
        if len(jobs) == 1:
            jobs[0].future.set_exception(error)
        for job in jobs:
            if not job.future.done():
                _finish([job])
