"""Reviewing patterns."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from kenmore.web.workbench.bench import Bench, Text, go

router = APIRouter()


@router.get("/patterns")
def show(bench: Bench, subject: str = "") -> Response:
    patterns = bench.project.patterns
    subjects = patterns.subjects
    subject = subject if subject in subjects else "".join(subjects[:1])
    return bench.page("patterns", subjects=subjects, subject=subject)


@router.post("/patterns")
def decide(
    bench: Bench, key: Text, subject: Text = "", keep: Annotated[bool | None, Form()] = None
) -> Response:
    bench.project.patterns.decide(subject, key, keep)
    return go("/patterns", subject=subject)
