"""The shapes that screens are made of."""

from rich import box
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text


def table(*headings: str) -> Table:
    """A heading that ends in ">" is over figures."""
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in headings:
        figures = heading.endswith(">")
        grid.add_column(
            heading.rstrip(">"), justify="right" if figures else "left", no_wrap=figures
        )
    return grid


def indent(*lines: RenderableType, by: int = 2) -> RenderableType:
    return Padding(Group(*lines), (0, 0, 0, by), expand=False)


def hanging(marker: Text, *lines: RenderableType) -> RenderableType:
    grid = Table.grid()
    grid.add_column(width=len(marker))
    grid.add_column(overflow="fold")
    grid.add_row(marker, Group(*lines))
    return grid
