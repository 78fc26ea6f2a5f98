"""Pages that need no other file."""

import os
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from kenmore.corpus import atomic
from kenmore.web.highlights import pieces


def templates_of(package: str) -> Environment:
    """Whatever is put into them is escaped."""
    return Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


def write_page(template: str, path: str | os.PathLike[str], **values: Any) -> None:
    """Fill a template, writing as it goes, so that the values can be streams."""
    pages = templates_of("kenmore.web")
    pages.globals["pieces"] = pieces
    with (
        atomic(path) as draft,
        draft.open("w", encoding="utf-8", errors="replace", newline="") as page,
    ):
        page.writelines(pages.get_template(template).generate(**values))
