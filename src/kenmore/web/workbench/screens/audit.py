"""Starting an audit, and making its checks."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from kenmore.web.workbench.bench import Bench, Number, Text, go

router = APIRouter()


@router.get("/audit")
def show(bench: Bench, more: bool = False, pause: bool = False) -> Response:
    return bench.page("audit", audits=bench.project.audits.all(), more=more, pause=pause)


@router.post("/audit/start")
def start(bench: Bench, precision: Annotated[int, Form(ge=50, le=99)], seen: Number) -> Response:
    bench.project.audits.start(precision / 100, seen=seen)
    return go("/audit")


@router.post("/audit")
def check(bench: Bench, document: Number, label: Text, more: Text = "") -> Response:
    bench.project.audits.check(document, label)
    return go("/audit", more=more or None)


@router.post("/audit/undo")
def undo(bench: Bench, step: Number, more: bool = False) -> Response:
    bench.project.labels.undo(step)
    return go("/audit", more=1 if more else None)
