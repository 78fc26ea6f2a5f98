"""The command line. It only calls the Python API, and imports that when a command needs it."""

import sys

from kenmore.cli.commands import app
from kenmore.cli.terminal import complain
from kenmore.errors import KenmoreError


def main() -> None:
    try:
        app()
    except KenmoreError as error:
        complain(str(error))
        sys.exit(1)
