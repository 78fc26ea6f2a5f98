"""Documents and their events as one page."""

import os
from collections.abc import Iterable, Sequence

from kenmore.corpus import Document
from kenmore.extraction.results import Extraction
from kenmore.web.pages import write_page


def write_events(
    results: Iterable[tuple[Document, Extraction]],
    roles: Sequence[str],
    path: str | os.PathLike[str],
) -> None:
    """Write what `Model.stream_events` gives, with a colour for each of `Model.roles`."""
    write_page("events.html", path, results=results, roles=list(roles))
