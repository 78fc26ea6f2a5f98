"""The commands that read new documents."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any

from typer import Option

import kenmore
from kenmore.cli import event_screens, files, options, screens
from kenmore.cli.terminal import counting, show, tell
from kenmore.errors import DataError
from kenmore.model import tables


def classify(
    model: options.ModelFile,
    data: options.Data,
    output: options.Output = None,
    evidence: options.Evidence = 3,
    text: options.Text = None,
    id: options.Id = None,
    encoding: options.Encoding = None,
) -> None:
    """Label documents, and accept or reject each or leave it for review."""
    trained = kenmore.load(model)
    corpus = files.read(data, output, text, id, encoding, model, usual=trained.columns)
    decisions = Counter({"accept": 0, "review": 0, "reject": 0})

    def results() -> Iterator[tuple[Any, Any]]:
        for document, prediction in trained.stream(corpus, evidence=evidence):
            decisions[prediction.decision] += 1
            yield document, prediction

    files.deliver(results(), output, screens.brief, tables.prediction_cells)
    tell(
        *corpus.notes, ", ".join(f"{count:,} to {name}" for name, count in decisions.items()) + "."
    )


def extract(
    model: options.ModelOrDomain,
    data: options.Data,
    output: options.EventOutput = None,
    text: options.Text = None,
    id: options.Id = None,
    encoding: options.Encoding = None,
) -> None:
    """Find the events in documents, and the fillers of their roles."""
    from kenmore.circus.domains.domain import is_domain
    from kenmore.model.templates import DomainExtractor

    trained = DomainExtractor.load(model) if is_domain(model) else kenmore.load(model)
    domain = model if is_domain(model) else None
    corpus = files.read(data, output, text, id, encoding, model, domain, usual=trained.columns)
    sizes: Counter[int] = Counter()

    def results() -> Iterator[tuple[Any, Any]]:
        for document, extraction in trained.stream_events(corpus):
            sizes[len(extraction.events)] += 1
            yield document, extraction

    if files.is_page(output):
        from kenmore.web.events import write_events

        write_events(counting(results()), trained.roles, str(output))
    elif str(output).lower().endswith(".muc"):
        from kenmore.templates.responses import write_responses

        write_responses(str(output), (found for _, found in counting(results())), trained.slots)
    else:
        screen = partial(event_screens.brief, roles=trained.roles)
        cells = partial(tables.event_cells, roles=trained.roles, slots=trained.slots)
        files.deliver(results(), output, screen, cells)
    events = sum(size * count for size, count in sizes.items())
    tell(
        *corpus.notes, f"Documents: {sizes.total():,}. Events: {events:,}. With none: {sizes[0]:,}."
    )


def parse(
    data: options.Data,
    output: options.Output = None,
    domain: options.Domain = None,
    date: Annotated[
        str | None, Option(help="The date that “yesterday” counts from, or its column.")
    ] = None,
    trace: Annotated[
        bool, Option("--trace", help="Draw the buffers and the LICK stack after each word.")
    ] = False,
    text: options.Text = None,
    id: options.Id = None,
    encoding: options.Encoding = None,
) -> None:
    """Show who did what in each clause and, with a domain, its frames. This needs no training."""
    from kenmore.model.parsing import stream_parses

    if trace and output:
        raise DataError("--trace draws on standard output, and cannot go with -o. Drop one.")
    corpus = files.read(data, output, text, id, encoding, domain=domain)
    results = stream_parses(corpus, domain, date)
    if trace:
        for _, result in results:
            show(screens.analysis(result, traced=True))
    else:
        cells = tables.frame_cells if domain else tables.clause_cells
        files.deliver(results, output, screens.analysis, cells)
    tell(*corpus.notes)
