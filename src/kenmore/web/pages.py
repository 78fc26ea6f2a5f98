"""Pages that need no other file."""

import os
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from kenmore.corpus import atomic
from kenmore.web.highlights import pieces


def write_page(template: str, path: str | os.PathLike[str], **values: Any) -> None:
    """Fill a template, writing as it goes, so that the values can be streams."""
    pages = Environment(
        loader=PackageLoader("kenmore.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.globals["pieces"] = pieces
    with (
        atomic(path) as draft,
        draft.open("w", encoding="utf-8", errors="replace", newline="") as page,
    ):
        page.writelines(pages.get_template(template).generate(**values))
