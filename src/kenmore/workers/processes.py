"""Workers on this machine.

Each has a pipe of its own. The standard pools share one, so they cannot tell which batch killed
a worker, and they hang if it dies while it is sending.
"""

import gc
import multiprocessing
import os
import pickle
import signal
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from kenmore.errors import WorkerError
from kenmore.workers.work import Batch, Crew, Work, abandoned, culprit, span

_DEATHS = EOFError, OSError


@contextmanager
def processes(work: Work[Any], count: int) -> Iterator[Crew]:
    # A fork starts at once and shares the model's memory, but is safe only with no other thread.
    forks = len([*Path("/proc/self/task").glob("*")]) == 1
    context: Any = multiprocessing.get_context("fork" if forks else "spawn")
    workers, pipes, idle = list[Any](), list[Any](), SimpleQueue[Any]()
    couriers = ThreadPoolExecutor(count)

    def stop() -> None:
        for worker in workers:
            worker.kill()
            worker.join()
        couriers.shutdown(cancel_futures=True)
        for pipe in pipes:
            pipe.close()

    def explain(_: BaseException, batch: Batch) -> WorkerError:
        stop()
        return _explain(work, batch)

    def start() -> None:
        ours, theirs = context.Pipe()
        pipes.append(ours)
        given = (theirs, work, pipes) if forks else (theirs, None, [])
        with theirs:
            (worker := context.Process(target=_serve, args=given, daemon=True)).start()
        workers.append(worker)
        idle.put(ours)

    try:
        try:
            for _ in range(count):
                start()
        except OSError as error:
            raise WorkerError(
                f"{count} workers cannot start: {error.strerror}. Use fewer --jobs."
            ) from None
        if not forks:
            _introduce(pipes, work)
        yield Crew(
            count, lambda batch: couriers.submit(_ask, idle, batch), Future.result, _DEATHS, explain
        )
    finally:
        stop()


def _introduce(pipes: list[Any], work: Work[Any]) -> None:
    pickled = pickle.dumps(work)
    try:
        for pipe in pipes:
            pipe.send_bytes(pickled)
        for pipe in pipes:
            pipe.recv()
    except _DEATHS:
        raise WorkerError(
            "The workers could not start. In a script, put the call under "
            '`if __name__ == "__main__":`, or use one job.'
        ) from None


def _ask(idle: SimpleQueue[Any], batch: Batch) -> Any:
    pipe = idle.get()
    try:
        pipe.send(batch)
        result, error = pipe.recv()
    finally:
        idle.put(pipe)
    if error:
        raise error
    return result


def _serve(pipe: Any, work: Work[Any] | None, inherited: list[Any]) -> None:
    """A worker's life, which ends when its parent's end of the pipe closes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl+C.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    for other in inherited:
        other.close()
    with suppress(*_DEATHS):
        if work is None:
            os.environ["NUMBA_NUM_THREADS"] = "1"  # The cores that a close reader may use.
            work = pipe.recv()
            pipe.send("ready")
        gc.freeze()
        abandoned.set(pipe.poll)
        while True:
            batch = pipe.recv()
            try:
                answer: tuple[Any, Exception | None] = work(batch), None
            except Exception as error:
                answer = None, error
            pipe.send(answer)


def _explain(work: Work[Any], batch: Batch) -> WorkerError:
    """A dead worker leaves no word, so fresh ones are given parts of its batch."""

    def kills(part: Batch) -> bool:
        with processes(work, 1) as crew:
            return isinstance(crew.submit(part).exception(), _DEATHS)

    if kills(batch):
        return WorkerError(
            f"{span(culprit(batch, kills))} stopped its worker, perhaps for lack of memory. "
            "Take it out or split it, and run again."
        )
    return WorkerError(
        f"A worker was killed on reaching {batch[0].name}, perhaps for lack of memory. "
        "Run again, with fewer --jobs."
    )
