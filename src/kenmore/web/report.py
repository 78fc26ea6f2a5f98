"""An evaluation as one page that needs no other file."""

import os

import numpy as np

from kenmore.model.evaluation import Evaluation
from kenmore.triage.curves import Curve
from kenmore.web.pages import write_page

_POINTS = 400


def write_report(evaluation: Evaluation, path: str | os.PathLike[str]) -> None:
    found = (role for miss in evaluation.misses for e in miss.events for role in e.roles | e.review)
    scored = evaluation.extraction.roles if evaluation.extraction else ()
    roles = list(dict.fromkeys([*scored, *found]))
    write_page("report.html", path, evaluation=evaluation, outline=_outline, roles=roles)


def _outline(curve: Curve) -> str:
    """The points of a polyline in a square of side 100, with recall across and precision up."""
    last = int(curve.recall.argmax())
    rows = np.unique(np.linspace(0, last, _POINTS).astype(int))
    points = [(0, curve.precision[0]), *zip(curve.recall[rows], curve.precision[rows], strict=True)]
    return " ".join(
        f"{100 * recall:.1f},{100 - 100 * precision:.1f}" for recall, precision in points
    )
