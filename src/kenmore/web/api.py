"""The HTTP API of `kenmore serve`. Run it behind the guard, which enforces the size limit."""

from importlib.metadata import version
from typing import Annotated, Any

from fastapi import Body, FastAPI, Query, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from kenmore.model.model import EVIDENCE, Model
from kenmore.web import problems, schemas
from kenmore.web.guard import LIMIT, private_app, refusal
from kenmore.web.service import SAMPLE, Service
from kenmore.web.worker import Work, Worker

_EXAMPLES: Any = {
    "one": {"summary": "One document", "value": {"text": SAMPLE}},
    "batch": {
        "summary": "A batch",
        "value": [
            {"id": "007", "text": SAMPLE, "date": "2021-03-25"},
            {"id": 8, "text": "We met the son of the mayor who was kidnapped."},
        ],
    },
}
_PROBLEMS: Any = {
    status: {"model": schemas.Problem, "description": description}
    for status, description in {
        409: "The model was not trained for this",
        413: "The body is over the size limit",
        422: "The body is not a document or a list of them",
        "default": "Any other failure",
    }.items()
}

Sent = Annotated[schemas.Documents, Body(openapi_examples=_EXAMPLES)]
Evidence = Annotated[int, Query(ge=0, le=100, description="The most sentences of evidence.")]


def create_api(model: Model, limit: int = LIMIT) -> FastAPI:
    """`limit` is the guard's, to be stated."""
    app = private_app(
        title="Kenmore",
        version=version("kenmore"),
        description=(
            "A document gives a result, and a list gives a list in the same order. A request may "
            f"have {limit:,} bytes and {schemas.MOST_DOCUMENTS:,} documents. If the server has a "
            "token, send it as `Authorization: Bearer TOKEN`."
        ),
        exception_handlers={
            HTTPException: problems.refused,
            RequestValidationError: problems.malformed,
        },
        generate_unique_id_function=lambda route: route.name,
    )
    service, worker = Service(model), Worker()
    service.warm_up()

    async def answer(work: Work, sent: schemas.Documents, *options: int) -> Response:
        if reason := service.unable.get(work.__name__):
            return refusal(409, reason)
        batch = sent if isinstance(sent, list) else [sent]
        try:
            results = b",".join(await worker.do(work, list(enumerate(batch, 1)), *options))
        except Exception as error:
            return problems.failed(error)
        body = b"[%b]" % results if batch is sent else results
        return Response(body, media_type="application/json")

    @app.post("/classify", **_giving(schemas.Prediction))
    async def classify(documents: Sent, evidence: Evidence = EVIDENCE) -> Response:
        """Label documents, and accept or reject each or leave it for review."""
        return await answer(service.classify, documents, evidence)

    @app.post("/extract", **_giving(schemas.Extraction))
    async def extract(documents: Sent) -> Response:
        """Find the events in documents, and the fillers of their roles."""
        return await answer(service.extract, documents)

    @app.post("/parse", **_giving(schemas.Parse))
    async def parse(documents: Sent) -> Response:
        """Give clauses and frames, by the model's domain and what it was taught."""
        return await answer(service.parse, documents)

    @app.get("/", include_in_schema=False)
    @app.get("/health")
    async def health() -> schemas.Health:
        """Say what the model can do. This answers even while the model is busy."""
        return schemas.Health(
            status="ok",
            version=app.version,
            operations=[name for name in service.OPERATIONS if name not in service.unable],
            labels=list(model.classes.names if model.filter else ()),
            roles=model.roles,
            most_bytes=limit,
            most_documents=schemas.MOST_DOCUMENTS,
        )

    return app


def _giving(result: Any) -> dict[str, Any]:
    return {"response_model": result | list[result], "responses": _PROBLEMS}
