"""The commands that read new documents."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Option

import kenmore
from kenmore.cli import event_screens, options, screens
from kenmore.cli.terminal import counting, out, show, tell
from kenmore.errors import DataError


def classify(
    model: options.ModelFile,
    data: options.Data,
    output: options.Results = None,
    evidence: options.Evidence = 3,
    jobs: options.Jobs = 1,
    scheduler: options.Scheduler = None,
    text: options.Text = None,
    id: options.Id = None,
    encoding: options.Encoding = None,
) -> None:
    """Label documents, and accept or reject each or leave it for review."""
    reading = {"text": text or (), "id": id, "encoding": encoding}
    if _for_a_person(output):
        counts = _draw("classify", model, data, reading, lambda _: screens.brief, evidence=evidence)
    else:
        counts = _write(
            "classify", model, data, output, jobs, scheduler, evidence=evidence, **reading
        )
    tell(", ".join(f"{counts[name]:,} to {name}" for name in ("accept", "review", "reject")) + ".")


def extract(
    model: options.ModelOrDomain,
    data: options.Data,
    output: options.EventOutput = None,
    jobs: options.Jobs = 1,
    scheduler: options.Scheduler = None,
    text: options.Text = None,
    id: options.Id = None,
    encoding: options.Encoding = None,
) -> None:
    """Find the events in documents, and the fillers of their roles."""

    def screen(job: Any) -> Any:
        return partial(event_screens.brief, roles=job.model.roles)

    reading = {"text": text or (), "id": id, "encoding": encoding}
    if _for_a_person(output):
        counts = _draw("extract", model, data, reading, screen)
    else:
        counts = _write("extract", model, data, output, jobs, scheduler, **reading)
    tell(
        "Documents: {documents:,}. Events: {events:,}. With none: {eventless:,}.".format_map(counts)
    )


def parse(
    data: options.Data,
    output: options.Results = None,
    domain: options.Domain = None,
    date: Annotated[
        str | None, Option(help="The date that “yesterday” counts from, or its column.")
    ] = None,
    trace: Annotated[
        bool, Option("--trace", help="Draw the buffers and the LICK stack after each word.")
    ] = False,
    jobs: options.Jobs = 1,
    scheduler: options.Scheduler = None,
    text: options.Text = None,
    id: options.Id = None,
    encoding: options.Encoding = None,
) -> None:
    """Show who did what in each clause and, with a domain, its frames. This needs no training."""
    if trace and output:
        raise DataError("--trace draws on standard output, and cannot go with -o. Drop one.")
    reading = {"text": text or (), "id": id, "encoding": encoding}
    if trace or _for_a_person(output):
        screen = partial(screens.analysis, traced=trace)
        _draw("parse", domain, data, reading, lambda _: screen, date=date)
    else:
        _write("parse", domain, data, output, jobs, scheduler, date=date, **reading)


def _for_a_person(output: str | None) -> bool:
    return output is None and out.is_terminal


def _draw(
    command: str,
    model: str | Path | None,
    data: list[str],
    reading: dict[str, Any],
    screen_for: Callable[[Any], Callable[[Any], Any]],
    **settings: Any,
) -> Counter[str]:
    from kenmore.english.batch import batches_of
    from kenmore.runs.jobs import job_for
    from kenmore.runs.writer import counted

    job: Any = job_for(command, model, **settings)
    corpus = kenmore.read(data, usual=job.columns, **reading)
    screen, counts = screen_for(job), Counter[str]()
    for batch in batches_of(corpus):
        results, some = counted(job, batch)
        show(*(screen(result) for _, result in results))
        counts.update(some)
    tell(*corpus.notes)
    return counts


def _write(
    command: str,
    model: str | Path | None,
    data: list[str],
    output: str | None,
    jobs: int,
    scheduler: str | None,
    **settings: Any,
) -> Counter[str]:
    with counting(shown=output not in (None, "-") or not out.is_terminal) as progress:
        outcome = kenmore.run(
            command,
            model,
            data,
            output or "-",
            jobs=jobs,
            scheduler=scheduler,
            progress=progress,
            **settings,
        )
    tell(*outcome.notes)
    if outcome.resumed:
        tell(f"Went on from an interrupted run, which had done {outcome.resumed:,} documents.")
    return outcome.counts
