"""An evaluation as one page that needs no other file."""

import os

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined

from kenmore.corpus import atomic
from kenmore.model.evaluation import Evaluation
from kenmore.triage.curves import Curve

_POINTS = 400


def write_report(evaluation: Evaluation, path: str | os.PathLike[str]) -> None:
    pages = Environment(
        loader=PackageLoader("kenmore.web"), autoescape=True, undefined=StrictUndefined
    )
    page = pages.get_template("report.html").render(evaluation=evaluation, outline=_outline)
    with atomic(path) as draft:
        draft.write_text(page, encoding="utf-8", errors="replace")


def _outline(curve: Curve) -> str:
    """The points of a polyline in a square of side 100, with recall across and precision up."""
    last = int(curve.recall.argmax())
    rows = np.unique(np.linspace(0, last, _POINTS).astype(int))
    points = [(0, curve.precision[0]), *zip(curve.recall[rows], curve.precision[rows], strict=True)]
    return " ".join(
        f"{100 * recall:.1f},{100 - 100 * precision:.1f}" for recall, precision in points
    )
