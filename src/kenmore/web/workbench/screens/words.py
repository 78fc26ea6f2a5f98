"""Teaching words and clauses: one screen for every task."""

from fastapi import APIRouter, Response

from kenmore.web.workbench.bench import Bench, Number, Place, Text, go

router = APIRouter()


@router.get("/words")
def show(bench: Bench, task: str = "", document: Place = 0, start: Place = None) -> Response:
    tasks = bench.project.lessons.tasks
    task = task or next(iter(tasks))
    lesson = bench.project.lessons.lesson(task, document or 0, start)
    return bench.page("words", tasks=tasks, task=task, lesson=lesson)


@router.post("/words")
def teach(bench: Bench, task: Text, document: Number, start: Number, option: Text) -> Response:
    bench.project.lessons.teach(task, document, start, option)
    return go("/words", task=task, document=document)


@router.post("/words/undo")
def undo(bench: Bench, step: Number) -> Response:
    task, document, start = bench.project.lessons.undo(step)
    return go("/words", task=task, document=document, start=start)
