"""Workers on a Dask cluster. Dask gives a lost worker's batches to the others."""

import os
import pickle
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import cached_property
from importlib.metadata import version
from typing import Any

from kenmore.errors import WorkerError
from kenmore.workers.work import Batch, Crew, Work, span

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
    with _connect(address) as client:

        def submit(batch: Batch) -> Any:
            if client.status != "running":
                raise _explain(CancelledError(), batch)
            return client.submit(_do, name, pickle.dumps(batch), pure=False)

        try:
            client.wait_for_workers(1, timeout=_PATIENCE)
            client.register_plugin(_Holder(work), name)  # Workers that join later get it too.
        except Exception as error:
            raise WorkerError(
                f"The cluster at {address} cannot take the work ({error!r:.200}). Check that it "
                "has workers, and that they and the scheduler have Kenmore installed."
            ) from None
        try:
            failures = distributed.KilledWorker, CancelledError, distributed.comm.CommClosedError
            yield Crew(sum(client.nthreads().values()), submit, failures, _explain)
        finally:
            if client.status == "running":
                with suppress(OSError):
                    client.unregister_worker_plugin(name)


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
    return distributed.get_worker().plugins[name].work(pickle.loads(batch))


def _explain(failure: BaseException, batch: Batch) -> WorkerError:
    if isinstance(failure, distributed.KilledWorker):
        return WorkerError(
            f"{span(batch)} stopped each worker that tried it, perhaps for lack of memory. "
            "Give the workers more, or run that part with --jobs 2 to find the document."
        )
    return WorkerError("The connection to the cluster was lost. Check it, and run again.")
