"""Labelling documents, and searching for them."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from kenmore.errors import DataError
from kenmore.web.workbench.bench import Bench, Number, Place, Text, go

router = APIRouter()


@router.get("/label")
def show(bench: Bench, document: Place = None, q: str = "") -> Response:
    card, spans = bench.project.labels.card(document), []
    for item in card.prediction.evidence if card and card.prediction else ():
        spans += [(item.start, item.end, "for" if item.weight > 0 else "against")]
        spans += [(*item.match, "cue")]
    return bench.page("label", card=card, spans=spans, q=q)


@router.post("/label")
def answer(
    bench: Bench,
    document: Number,
    seen: Number,
    label: Text = "",
    drawn: Annotated[bool | None, Form()] = None,
    q: Text = "",
) -> Response:
    bench.project.labels.answer(document, label or None, seen=seen, drawn=drawn)
    return go("/search", q=q) if q else go("/label")


@router.post("/label/undo")
def undo(bench: Bench, step: Number) -> Response:
    return go("/label", document=bench.project.labels.undo(step))


@router.post("/label/keyword")
def start_from(bench: Bench, keyword: Text = "") -> Response:
    if not bench.project.labels.start_from(keyword) and keyword.strip():
        raise DataError(f'No document holds "{keyword}". Try another word.')
    return go("/label")


@router.get("/search")
def search(bench: Bench, q: str = "") -> Response:
    count, hits = bench.project.labels.search(q)
    return bench.page("search", q=q, count=count, hits=hits)
