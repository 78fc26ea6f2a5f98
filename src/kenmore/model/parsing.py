"""Clauses and frames for any text, with no training."""

import datetime
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias, overload

from kenmore.circus.columns import Columns
from kenmore.circus.domains.domain import Domain, DomainName, load_domain
from kenmore.circus.rows import Rows
from kenmore.circus.views import Parse
from kenmore.corpus import Document
from kenmore.english.batch import batches_of, join, read_batch
from kenmore.english.specialists import read_date
from kenmore.errors import DataError
from kenmore.model.inputs import unlabelled
from kenmore.resolvers.resolution import Resolving, analyze

Date: TypeAlias = datetime.date | str | None

_DATE_COLUMNS = ("date", "published")


@overload
def parse(
    data: str, *, domain: DomainName = ..., date: Date = ..., resolvers: Sequence[Resolving] = ...
) -> Parse: ...
@overload
def parse(
    data: Any, *, domain: DomainName = ..., date: Date = ..., resolvers: Sequence[Resolving] = ...
) -> list[Parse]: ...
def parse(
    data: Any, *, domain: DomainName = None, date: Date = None, resolvers: Sequence[Resolving] = ()
) -> Parse | list[Parse]:
    """Analyse one text, or many: texts, rows, a data frame, a `Path` or `kenmore.read(...)`.

    `domain` is a bundled domain's name or a TOML file, and gives frames. `date` is the date that
    "yesterday" counts from, or the column that holds it. `resolvers` hold taught answers.
    """
    parses = [result for _, result in stream_parses(data, domain, date, resolvers)]
    return parses[0] if isinstance(data, str) else parses


def stream_parses(
    data: Any, domain: Domain | DomainName, date: Date, resolvers: Sequence[Resolving] = ()
) -> Iterator[tuple[Document, Parse]]:
    """Each document with its parse, a batch at a time."""
    loaded = domain if isinstance(domain, Domain) else load_domain(domain)
    fixed = read_date(date)
    for documents in batches_of(unlabelled(data)):
        texts = [document.text for document in documents]
        batch = read_batch(texts)
        text = join(texts) if resolvers else ""  # A user's task may go by the spelling.
        columns = Columns(batch, analyze(batch, loaded, extra=resolvers, text=text), loaded)
        for number, document in enumerate(documents):
            rows = Rows(columns, number, document.text, fixed or date_of(document, date))
            yield document, Parse(document.id, rows)


def date_of(document: Document, column: Date) -> datetime.date | None:
    wanted = _DATE_COLUMNS if column is None else (str(column).strip().lower(),)
    cells = [cell for name, cell in document.fields.items() if name.strip().lower() in wanted]
    found = read_date(cells[0]) if cells else None
    if column is not None and not cells:
        raise DataError(
            f'{document.place or "The text"}: "{column}" is neither a column nor a date. '
            "Give a column's name, or a date such as 2021-03-25."
        )
    if column is not None and found is None and str(cells[0] or "").strip():
        raise DataError(
            f'{document.place}: "{cells[0]}" is not a date, or could be read in two ways. '
            "Write it like 2021-03-25, or leave the cell empty."
        )
    return found
