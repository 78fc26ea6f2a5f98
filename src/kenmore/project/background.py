"""Retraining in another process, so that it never holds up a page."""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Self

from kenmore.errors import KenmoreError
from kenmore.project.rounds import Rounds, is_stale
from kenmore.project.store import Store

_GLANCE, _RETRY = 0.2, 5.0  # Seconds.
_STOPPED = "Training stopped unexpectedly, and will be tried again. Your answers are safe."


class Background:
    """While it is open, the project's model follows what is said."""

    def __init__(self, store: Store, rounds: Rounds) -> None:
        self.trouble = ""
        """Why the last round failed, if it did."""
        self._store, self._rounds = store, rounds
        self._closed, self._lock = threading.Event(), threading.Lock()
        self._worker: subprocess.Popen[str] | None = None
        self._watcher = threading.Thread(target=self._watch, daemon=True)

    def __enter__(self) -> Self:
        self._watcher.start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._closed.set()
            if self._worker:
                self._worker.kill()
        self._watcher.join()
        self._dismiss()

    def _watch(self) -> None:
        while not self._closed.is_set():
            try:
                with self._store.reading() as db:
                    stale = is_stale(db)
                self._rounds.latest()  # Here, so that no page has to load it.
                self.trouble = self._train() if stale else ""
                self._rounds.latest()
            except KenmoreError as error:
                self.trouble = str(error)
            self._closed.wait(_RETRY if self.trouble else _GLANCE)

    def _train(self) -> str:
        with self._lock:
            if self._closed.is_set():
                return ""
            worker = self._worker = self._worker or subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, self._store.path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                encoding="utf-8",
                env=os.environ | {"PYTHONUTF8": "1", "OMP_NUM_THREADS": "1"},
                start_new_session=True,  # Ctrl-C is for the parent.
            )
        assert worker.stdin and worker.stdout
        with suppress(OSError):
            print(file=worker.stdin, flush=True)
            if reply := worker.stdout.readline():
                return reply.strip()
        self._dismiss()
        return _STOPPED

    def _dismiss(self) -> None:
        with self._lock:
            worker, self._worker = self._worker, None
        if worker:
            worker.kill()
            worker.communicate()


def _work(path: str) -> None:
    """A line in asks for a round, and a line out tells what went wrong. It ends with its parent."""
    from kenmore.project.training import Trainer

    if hasattr(os, "nice"):
        os.nice(10)
    trainer = Trainer(Store(path))
    for _ in sys.stdin:
        try:
            trainer.run()
            reply = ""
        except KenmoreError as error:
            reply = " ".join(str(error).split())
        with suppress(OSError):
            os.write(sys.stdout.fileno(), f"{reply}\n".encode(errors="replace"))


if __name__ == "__main__":
    _work(sys.argv[1])
