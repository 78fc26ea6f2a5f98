"""The workbench as a web application, to be run behind `web.guard`."""

import secrets
import tempfile
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from kenmore.errors import ConflictError, KenmoreError, ProjectError
from kenmore.project.project import Project
from kenmore.web.guard import private_app, refusal
from kenmore.web.workbench.bench import Bench, Workbench
from kenmore.web.workbench.screens import (
    audit,
    data,
    export,
    label,
    mark,
    patterns,
    progress,
    words,
)

UPLOAD_LIMIT = 500_000_000  # Bytes.

_CODES: dict[type, int] = {ConflictError: 409, ProjectError: 507}


def workbench(project: Project, files: Iterable[Path] = ()) -> FastAPI:
    """`files` are previewed in turn, and added if the user agrees."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        waiting = {secrets.token_hex(8): path for path in files}
        with tempfile.TemporaryDirectory(prefix="kenmore-") as folder, project.retraining() as run:
            app.state.bench = Workbench(project, run, Path(folder), waiting)
            yield

    app = private_app(lifespan=lifespan, openapi_url=None)
    for screen in (label, mark, patterns, words, progress, audit, export, data):
        app.include_router(screen.router)
    app.mount("/static", StaticFiles(packages=[(__package__, "static")]))
    app.get("/status")(_status)
    for kind in (KenmoreError, OSError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _explain)
    return app


def _status(bench: Bench) -> dict[str, Any]:
    return bench.status


def _explain(request: Request, error: Exception) -> Response:
    """A page for the address bar, and otherwise a message to show above the page that is open."""
    code, message = _CODES.get(type(error), 400), str(error)
    if isinstance(error, OSError):
        code, message = 507, f"{error.strerror}. Check that the disk has room, and try again."
    elif isinstance(error, HTTPException):
        code, message = error.status_code, "There is no such page. Choose one from the menu."
    elif isinstance(error, RequestValidationError):
        message = f'"{error.errors()[0]["loc"][-1]}" is missing or not valid. Check it, or reload.'
    if "text/html" in request.headers.get("accept", "") and not isinstance(error, ProjectError):
        bench: Workbench = request.app.state.bench
        return bench.page("error", code, message=message)
    return refusal(code, message)
