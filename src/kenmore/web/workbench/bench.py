"""What every screen is given: the project, and the means to draw a page."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote, urlencode

from fastapi import Depends, Form, Query, Request
from fastapi.responses import HTMLResponse, RedirectResponse

from kenmore.errors import ConflictError
from kenmore.model.summary import rounded_down
from kenmore.project.background import Background
from kenmore.project.project import Project
from kenmore.web.pages import templates_of

Text = Annotated[str, Form()]
Number = Annotated[int, Form(ge=0, lt=2**63)]
Place = Annotated[int | None, Query(ge=0, lt=2**63)]

_POLICY = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    )
}


@dataclass
class Workbench:
    project: Project
    background: Background
    folder: Path  # For uploads and downloads, until the server stops.
    waiting: dict[str, Path] = field(default_factory=dict)  # Files to preview, by a random name.

    @property
    def status(self) -> dict[str, Any]:
        trouble, busy = self.background.trouble, self.project.stale
        return {"busy": busy, "trouble": trouble, "text": "Learning…" if busy else "Up to date"}

    @property
    def identity(self) -> str:
        """A page sends it with each answer, since the port may have passed to another project."""
        return quote(bytes(self.project.path))

    def page(self, screen: str, code: int = 200, /, **values: Any) -> HTMLResponse:
        shared = {"screen": screen, "project": self.project, "status": self.status}
        page = _PAGES.get_template(f"{screen}.html").render(shared | values, identity=self.identity)
        return HTMLResponse(page.encode(errors="replace"), code, _POLICY)


async def _bench(request: Request) -> Workbench:
    bench: Workbench = request.app.state.bench
    if request.headers.get("kenmore-project", bench.identity) != bench.identity:
        raise ConflictError("This page is from another project, so nothing was saved. Reload it.")
    return bench


Bench = Annotated[Workbench, Depends(_bench)]


def go(path: str, **query: Any) -> RedirectResponse:
    given = urlencode({name: value for name, value in query.items() if value is not None})
    return RedirectResponse(f"{path}?{given}" if given else path, 303)


def _cut(text: str, spans: Iterable[tuple[int, int, str]]) -> Iterator[tuple[str, str]]:
    """A text in pieces, each with the styles of the spans that cover it."""
    spans = list(spans)
    edges = {0, len(text), *(edge for span in spans for edge in span[:2])}
    for start, end in pairwise(sorted(edges)):
        yield text[start:end], " ".join(style for a, b, style in spans if a <= start < b)


_PAGES = templates_of("kenmore.web.workbench")
_PAGES.globals["cut"] = _cut
_PAGES.filters["n"] = lambda number: f"{round(number):,}"
_PAGES.filters["of"] = lambda number, noun: f"{number:,} {noun}{'s' * (number != 1)}"
_PAGES.filters["percent"] = lambda share: f"{share:.0%}"
_PAGES.filters["at_least"] = rounded_down
