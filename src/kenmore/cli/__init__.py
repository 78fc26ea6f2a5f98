"""The command line. It only calls the Python API, and imports that when a command needs it."""

import atexit
import gc
import io
import signal
import sys

from kenmore.cli.commands import app
from kenmore.cli.terminal import complain
from kenmore.errors import KenmoreError


def main() -> None:
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # Removes any draft.
    gc.set_threshold(50_000)  # Imports make many objects, and none of them is garbage.
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        app()
    except OSError as error:
        complain(
            f"{error.filename or 'Standard output'}: {error.strerror}. Check the disk and the path."
        )
        sys.exit(1)
    except KenmoreError as error:
        complain(str(error))
        sys.exit(1)
