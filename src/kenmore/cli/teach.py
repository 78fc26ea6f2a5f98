"""The command that opens the workbench."""

import threading
import webbrowser
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import kenmore
from kenmore.cli import options
from kenmore.cli.terminal import err, tell
from kenmore.errors import DataError


def teach(
    project: Annotated[Path, Argument(help="The project's file. It is made if it is new.")],
    data: Annotated[
        list[Path] | None, Argument(help="Files or folders to add, each after a preview.")
    ] = None,
    port: Annotated[int, Option(min=0, max=65535, help="The port, or 0 for any free one.")] = 8765,
    host: options.Host = "127.0.0.1",
    token: options.Token = None,
    domain: options.Domain = None,
    no_browser: Annotated[
        bool, Option("--no-browser", help="Print the address, and do not open it.")
    ] = False,
) -> None:
    """Label documents, mark answers and audit the result, in the browser."""
    from kenmore.model.inputs import FILE_NAME
    from kenmore.web import guard
    from kenmore.web.workbench.app import UPLOAD_LIMIT, workbench

    if FILE_NAME.fullmatch(project.name) or project.is_dir():
        raise DataError(f"Name a project before the data: kenmore teach news.project {project}")
    for path in data or ():
        if not path.exists():
            raise DataError(f"There is no file or folder {path}. Check its name.")
    app = workbench(kenmore.Project(project, domain=domain), data or ())

    def ready(address: str) -> None:
        tell(f"The workbench is at {address}", "Each answer is saved at once. Stop with Ctrl+C.")
        if not no_browser and err.is_terminal and guard.is_loopback(host):
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    guard.run(app, host=host, port=port, token=token, limit=UPLOAD_LIMIT, ready=ready)
