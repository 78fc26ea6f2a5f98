"""Adding files, each after a preview."""

import secrets
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Form, Query, Response, UploadFile
from pydantic import BaseModel

from kenmore.corpus.reading import header_of
from kenmore.errors import DataError, OptionError
from kenmore.web.workbench.bench import Bench, Text, Workbench, go

router = APIRouter()

_SAVE_AGAIN = "Save it as an Excel workbook, or as CSV in UTF-8."


class Choice(BaseModel):
    """A waiting file, and its columns. Until the user has `chosen`, they are found."""

    file: str
    chosen: bool = False
    text: list[str] = []
    label: str = ""
    role: list[str] = []
    id: str = ""
    positive: str = ""

    def options(self) -> dict[str, Any]:
        if not self.chosen:
            return {}
        columns = {"label": [self.label or "none"], "role": self.role or ["none"], "id": self.id}
        return {"text": self.text, "positive": self.positive, **columns}


@router.get("/")
def home(bench: Bench) -> Response:
    """Files with nothing new are passed over, so that the same command can open a project again."""
    for name, path in list(bench.waiting.items()):
        with suppress(DataError):
            if bench.project.size and not bench.project.imports.preview(path).rows:
                _forget(bench, name)
                continue
        return go("/data/preview", file=name)
    return go("/label" if bench.project.size else "/data")


@router.get("/data")
def show(bench: Bench) -> Response:
    return bench.page("data", waiting=dict(bench.waiting))


@router.post("/data/upload")
def upload(bench: Bench, file: UploadFile) -> Response:
    name, given = secrets.token_hex(8), Path((file.filename or "").replace("\0", "")).name
    path = bench.folder / name / (given[-60:].lstrip(".") or "upload")
    path.parent.mkdir()
    with path.open("wb") as copy:
        shutil.copyfileobj(file.file, copy)
    bench.waiting[name] = path
    return go("/data/preview", file=name)


@router.get("/data/preview")
def preview(bench: Bench, choice: Annotated[Choice, Query()]) -> Response:
    path, found, fault = _waiting(bench, choice.file), None, ""
    header = header_of(path)
    try:
        found = bench.project.imports.preview(path, **choice.options())
    except OptionError as error:
        remedy = "Correct the file, or choose its columns below." if header else _SAVE_AGAIN
        fault = f"{error.cause} {remedy}"
    except DataError as error:
        fault = str(error)

    def short(message: str) -> str:
        return message.replace(str(path), path.name)

    values: dict[str, Any] = {"name": path.name, "header": header, "short": short}
    return bench.page("preview", choice=choice, preview=found, fault=fault, **values)


@router.post("/data/add")
def add(bench: Bench, choice: Annotated[Choice, Form()]) -> Response:
    bench.project.imports.add(_waiting(bench, choice.file), **choice.options())
    _forget(bench, choice.file)
    return go("/")


@router.post("/data/cancel")
def cancel(bench: Bench, file: Text) -> Response:
    _forget(bench, file)
    return go("/")


@router.post("/data/classes")
def name_classes(bench: Bench, names: Text) -> Response:
    given = [line.strip() for line in names.splitlines() if line.strip()]
    bench.project.labels.name_classes(given[::-1] if len(given) == 2 else given)
    return go("/label")


def _waiting(bench: Workbench, name: str) -> Path:
    if name not in bench.waiting:
        raise DataError("That file is no longer waiting to be added. Choose it again under Data.")
    return bench.waiting[name]


def _forget(bench: Workbench, name: str) -> None:
    if bench.waiting.pop(name, None):
        shutil.rmtree(bench.folder / name, ignore_errors=True)
