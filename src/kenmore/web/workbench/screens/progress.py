"""How far teaching has come."""

from fastapi import APIRouter, Response

from kenmore.web.workbench.bench import Bench

router = APIRouter()


@router.get("/progress")
def show(bench: Bench) -> Response:
    return bench.page("progress", overview=bench.project.progress())
