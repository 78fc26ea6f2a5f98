"""Workers on a Dask cluster. Dask gives a lost worker's batches to the others."""

import logging
import os
import pickle
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import cached_property
from importlib.metadata import version
from typing import Any

from kenmore.errors import WorkerError
from kenmore.workers.work import Batch, Crew, Work, abandoned, span

try:
    import distributed
except ImportError:
    raise WorkerError(
        '--scheduler needs Dask. Install the cluster extra: pip install ".[cluster]" in '
        "Kenmore's folder."
    ) from None

_PATIENCE = 20  # Seconds to wait for the scheduler, and then for a first worker.


@contextmanager
def cluster(work: Work[Any], address: str) -> Iterator[Crew]:
    name = f"kenmore-{os.urandom(8).hex()}"
    with _quiet(), _connect(address) as client:

        def submit(batch: Batch) -> Any:
            if client.status != "running":
                raise _explain(CancelledError(), batch)
            return client.submit(_do, name, pickle.dumps(batch), pure=False)

        def collect(future: Any) -> Any:
            while True:
                with suppress(distributed.TimeoutError):
                    return future.result(_PATIENCE / 10)
                client.wait_for_workers(1, timeout=3 * _PATIENCE)

        try:
            client.wait_for_workers(1, timeout=_PATIENCE)
            client.register_plugin(_Holder(work), name)  # Workers that join later get it too.
        except Exception as error:
            raise WorkerError(
                f"The cluster at {address} cannot take the work ({error!r:.200}). Check that it "
                "has workers, and that they and the scheduler have Kenmore installed."
            ) from None
        try:
            failures = distributed.KilledWorker, CancelledError, OSError
            yield Crew(sum(client.nthreads().values()), submit, collect, failures, _explain)
        finally:
            if client.status == "running":
                with suppress(OSError):
                    client.unregister_worker_plugin(name)


@contextmanager
def _quiet() -> Iterator[None]:
    """The client logs a traceback for each failure that is about to be reported plainly."""
    loggers = [logging.getLogger(f"distributed.{name}") for name in ("client", "batched")]
    before = [logger.disabled for logger in loggers]
    for logger in loggers:
        logger.disabled = True
    try:
        yield
    finally:
        for logger, disabled in zip(loggers, before, strict=True):
            logger.disabled = disabled


def _connect(address: str) -> Any:
    try:
        return distributed.Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WorkerError(
            f"No Dask scheduler answers at {address} ({error}). "
            "Give the address that `dask scheduler` printed."
        ) from None


class _Holder(distributed.WorkerPlugin):  # type: ignore[misc]
    def __init__(self, work: Work[Any]) -> None:
        self.version, self.pickled = version("kenmore"), pickle.dumps(work)

    @cached_property
    def work(self) -> Any:
        if version("kenmore") != self.version:
            raise WorkerError(
                f"A worker has Kenmore {version('kenmore')}, and this is {self.version}. "
                "Install the same version everywhere."
            )
        return pickle.loads(self.pickled)


def _do(name: str, batch: bytes) -> Any:
    worker = distributed.get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    token = abandoned.set(lambda: task.state == "cancelled")
    try:
        return worker.plugins[name].work(pickle.loads(batch))
    finally:
        abandoned.reset(token)


def _explain(failure: BaseException, batch: Batch) -> WorkerError:
    if isinstance(failure, distributed.KilledWorker):
        return WorkerError(
            f"{span(batch)} stopped each worker that tried it, perhaps for lack of memory. "
            "Give the workers more, or run that part with --jobs 2 to find the document."
        )
    return WorkerError(
        "The cluster, or the last of its workers, was lost. Check it, and run again."
    )
