"""Work for workers to import. It gives a batch's ids, unless a text orders otherwise."""

import os
import signal
from pathlib import Path


def obey(batch):
    for document in batch:
        if document.text == "raise":
            raise IndexError("out of bounds")
        if document.text == "die":
            os.kill(os.getpid(), signal.SIGKILL)
        if document.text.startswith("die once") and not Path(mark := document.text[9:]).exists():
            Path(mark).touch()
            os.kill(os.getpid(), signal.SIGKILL)
    return [document.id for document in batch]


def process(_):
    return os.getpid()
