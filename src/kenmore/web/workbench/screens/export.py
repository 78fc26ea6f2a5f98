"""Downloading results, events, labels and the model."""

import secrets
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response
from fastapi.responses import FileResponse
from starlette.background import BackgroundTask

from kenmore.web.workbench.bench import Bench, Number

router = APIRouter()


@router.get("/export")
def show(bench: Bench) -> Response:
    return bench.page("export", proved=[a for a in bench.project.audits.all() if a.proved])


@router.post("/export")
def download(
    bench: Bench,
    what: Annotated[Literal["results", "events", "labels", "model", "deep-model"], Form()],
    format: Annotated[Literal["xlsx", "csv", "jsonl"], Form()] = "xlsx",
    audit: Number = 0,
) -> Response:
    exports, ending = bench.project.exports, "kenmore" if what.endswith("model") else format
    path = bench.folder / f"{secrets.token_hex(8)}.{ending}"
    if what == "labels":
        exports.labels(path)
    elif what == "events":
        exports.events(path)
    elif what == "deep-model":
        exports.deep_model(path)
    else:
        (exports.model if what == "model" else exports.results)(path, audit)
    name = f"{bench.project.path.stem}-{what}.{ending}"
    return FileResponse(path, filename=name, background=BackgroundTask(path.unlink))
