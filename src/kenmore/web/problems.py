"""Every failure of the HTTP API, as {"error": "the cause and the next step"}."""

import logging
import traceback
from collections.abc import Mapping
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from kenmore.errors import KenmoreError
from kenmore.web.guard import refusal
from kenmore.web.schemas import MOST_DOCUMENTS

_SHAPE = 'Send {"text": "..."} or a list of those, each with an "id" and a "date" if you like.'
_ROUTES = "POST to /classify, /extract or /parse, or GET /health or /openapi.json."
_ADVICE = {400: "Send JSON in UTF-8.", 404: _ROUTES, 405: _ROUTES}
_FIELDS = {
    "text": '"text" must be a string',
    "id": '"id" must be a string or a whole number',
    "date": '"date" must be like "2021-03-25"',
}


async def refused(_: Request, error: HTTPException) -> Response:
    advice = _ADVICE.get(error.status_code)
    message = f"{error.detail}. {advice}" if advice else error.detail
    return refusal(error.status_code, message, dict(error.headers or {}))


async def malformed(_: Request, error: RequestValidationError) -> Response:
    if isinstance(error.body, bytes):
        return refusal(415, 'The body must be JSON. Send "Content-Type: application/json".')
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        cause = f"{first['ctx']['error'].removesuffix(' at')} at character {first['loc'][1] + 1}"
        return refusal(400, f"The body is not valid JSON ({cause}). {_SHAPE}")
    return refusal(422, _describe(first))


def failed(error: Exception) -> Response:
    """An exception's message may quote a document, so only its type and its place are logged."""
    if isinstance(error, KenmoreError):
        return refusal(422, str(error))
    where = "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger("kenmore").error("A request failed with %s:\n%s", type(error).__name__, where)
    return refusal(500, "Kenmore failed on this request. Please report it with the server's log.")


def _describe(problem: Mapping[str, Any]) -> str:
    match problem["loc"]:
        case ["query", name]:
            return f'"{name}": {problem["msg"]}. Correct it, or leave it out.'
        case ["body", "batch"]:
            return f"The batch is over the limit of {MOST_DOCUMENTS:,} documents. Split it."
        case ["body", "batch", number, *path]:
            place = f"Document {number + 1}"
        case ["body", "one", *path]:
            place = "The document"
        case _:
            return f"The body is empty. {_SHAPE}"
    if not path:
        return f"{place} is not a JSON object. {_SHAPE}"
    if problem["type"] == "missing":
        return f'{place} has no "text". {_SHAPE}'
    return f"{place}: {_FIELDS.get(path[0], f'{path[0]!r:.60} is not a field')}. {_SHAPE}"
