"""Events as a person reads them in a terminal."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from kenmore.cli import layout
from kenmore.cli.screens import precedent
from kenmore.cli.terminal import one_line, safe
from kenmore.model.tables import describe_pattern

if TYPE_CHECKING:
    from kenmore.extraction.results import Extraction
    from kenmore.extraction.scoring import Scores

_COLOURS = ("cyan", "magenta", "green", "yellow", "blue", "red")


def brief(extraction: Extraction, roles: Sequence[str]) -> RenderableType:
    """Each event's main sentence and its fillers."""
    return _events(extraction, roles, reasons=False)


def explained(text: str, extraction: Extraction, roles: Sequence[str]) -> RenderableType:
    """The text with its fillers marked, and each filler with its pattern and precedents."""
    if not extraction.events:
        return brief(extraction, roles)
    highlighted = safe(text)
    marks = [(role, f) for event in extraction.events for role, f, _ in event.fillers()]
    for role, filler in sorted(marks, key=lambda mark: mark[1].start - mark[1].end):
        highlighted.stylize(f"underline {_style(role, roles)}", filler.start, filler.end)
    return _events(extraction, roles, layout.indent(highlighted, ""), reasons=True)


def scores(found: Scores, documents: int) -> RenderableType:
    table = layout.table("Role", "Answers>", "Found>", "Precision>", "Recall>", "F1>")
    totals = [("All fillers", found.fillers), ("Templates", found.templates)]
    for rows, style in ((found.roles.items(), ""), (totals, "bold")):
        for name, counts in rows:
            figures = (f"{figure:.3f}" for figure in (counts.precision, counts.recall, counts.f1))
            table.add_row(
                one_line(name), f"{counts.wanted}", f"{counts.found}", *figures, style=style
            )
    return Group(f"Extraction on {documents:,} documents:", table)


def _events(
    extraction: Extraction, roles: Sequence[str], *lead: RenderableType, reasons: bool
) -> RenderableType:
    if not extraction.events:
        return one_line(extraction.id, "bold") + Text("  no event\n", "dim not bold")
    lines = [one_line(extraction.id, "bold"), *lead]
    for event in extraction.events:
        status = Text("" if event.status == "asserted" else f"  {event.status}", "yellow")
        heading = Text.assemble(one_line(event.type, "bold"), f"  {event.score:.2f}", status)
        source = [] if reasons else [one_line(span.text, "dim") for span in event.evidence[:1]]
        grid = Table.grid("", "", "", padding=(0, 2))
        grid.columns[2].overflow = "fold"
        for role, filler, doubtful in event.fillers():
            name = one_line(filler.text) + Text("  (for review)" if doubtful else "", "yellow")
            cell: RenderableType = name
            if reasons:
                pattern = one_line(describe_pattern(filler, role), "bold")
                cell = Group(name, pattern, *map(precedent, filler.precedents))
            grid.add_row(one_line(role, _style(role, roles)), f"{filler.score:.2f}", cell)
        slots = [
            one_line(f"{slot}  ", "dim") + one_line("; ".join(map(str, fills)), "not dim")
            for slot, fills in (event.template or {}).items()
            if fills
        ]
        lines.append(layout.indent(heading, layout.indent(*source, grid, *slots), ""))
    return Group(*lines)


def _style(role: str, roles: Sequence[str]) -> str:
    return _COLOURS[roles.index(role) % len(_COLOURS)]
