"""Marking answers. The page's script edits a document's events, and posts them all."""

from typing import Annotated, Any

from fastapi import APIRouter, Form, Response
from pydantic import Json

from kenmore.web.workbench.bench import Bench, Number, Place, go

router = APIRouter()


@router.get("/mark")
def show(bench: Bench, document: Place = None) -> Response:
    return bench.page("mark", sheet=bench.project.answers.sheet(document))


@router.post("/mark")
def save(
    bench: Bench, document: Number, seen: Number, events: Annotated[Json[Any], Form()]
) -> Response:
    bench.project.answers.mark(document, events, seen=seen)
    return go("/mark")


@router.post("/mark/undo")
def undo(bench: Bench, step: Number) -> Response:
    return go("/mark", document=bench.project.answers.undo(step))
