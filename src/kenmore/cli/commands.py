"""The commands."""

import json
import os
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import kenmore
from kenmore.cli import event_screens, files, options, screens
from kenmore.cli.terminal import counting, out, safe, show, tell, working
from kenmore.errors import DataError
from kenmore.model import tables

EXAMPLE = Path(kenmore.__file__).parent / "data" / "example"
_UNALIGNED_SHOWN = 20

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        show(f"kenmore {version('kenmore')}")
        raise typer.Exit


@app.callback()
def start(
    version: Annotated[
        bool, Option("--version", help="Show the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    """Learn from a few hundred labelled documents which ones matter, and see the precedents."""
    from kenmore.kernel.compiler import announce_compiling

    announce_compiling(lambda: tell("Compiling for this machine. This is done only once."))


@app.command()
def demo() -> None:
    """Train on the bundled example, then classify, extract from and explain new items."""
    with working("Training") as advance:
        model = kenmore.train(EXAMPLE / "train.jsonl", precision=0.8, progress=advance)
    results = list(model.stream(EXAMPLE / "new.jsonl"))
    out.rule("1. Train")
    show(
        f"Learned from {model.summary.documents} news items which ones report a joint venture, "
        "and who takes part. They are synthetic and model-labelled, so they say nothing "
        "about accuracy.\n",
        screens.dictionary(model.patterns(top=5)),
    )
    out.rule("2. Classify, for a precision of 80%")
    show(*(screens.brief(prediction) for _, prediction in results))
    out.rule("3. Extract")
    extractions = model.extract(EXAMPLE / "new.jsonl")
    show(*(event_screens.brief(found, model.roles) for found in extractions if found.events))
    out.rule("4. Explain")
    document, prediction = max(results, key=lambda result: result[1].score)
    show(screens.explained(document.text, prediction))
    show("Now try your own: kenmore train labelled.xlsx -o my.kenmore")


@app.command()
def train(
    data: options.Data,
    output: Annotated[Path, Option("--output", "-o", help="Where to save the model.")],
    precision: Annotated[
        float | None,
        Option(
            help="The precision that accepted documents and fillers need. "
            "Without it, 0.9 for documents, and the best F1 for fillers."
        ),
    ] = None,
    method: Annotated[str, Option(help="vote, signatures, augmented or cases.")] = "vote",
    threshold: Annotated[
        list[str] | None,
        Option(metavar="NAME=VALUE", help="Fix R, M, I_sig or I_slot of a classic method."),
    ] = None,
    domain: options.Domain = None,
    deep: Annotated[
        bool,
        Option("--deep", help="Also tune a close reader. It needs the deep extra, and minutes."),
    ] = False,
    encoder: Annotated[
        str | None, Option(metavar="NAME|FOLDER", help="The encoder that --deep starts from.")
    ] = None,
    positive: Annotated[str | None, Option(help="The label to look for.")] = None,
    unaligned: Annotated[
        str | None,
        Option(metavar="FILE", help="List the answers that are not in their texts, in a table."),
    ] = None,
    text: options.Text = None,
    label: options.LabelColumn = None,
    role: options.RoleColumn = None,
    id: options.Id = None,
    encoding: options.Encoding = None,
) -> None:
    """Learn a filter from labels, and an extractor from answers."""
    from kenmore.corpus import check_output
    from kenmore.corpus.writing import format_of
    from kenmore.model.inputs import check_model_name

    fixed = dict(map(_threshold, threshold or ()))
    columns: dict[str, Any] = {"label": label or (), "role": role or ()}
    corpus = files.read(data, output, text, id, encoding, domain=domain, labelled=True, **columns)
    if unaligned and unaligned != "-":
        check_output(unaligned, [*corpus.paths, output])
        format_of(unaligned)
    check_model_name(output, "model", "news.kenmore")
    with working("Training") as advance:
        model = kenmore.train(
            corpus,
            precision=precision,
            method=method,
            thresholds=fixed,
            domain=domain,
            deep=deep,
            encoder=encoder,
            positive=positive,
            progress=advance,
        )
    model.save(output)
    out.print(safe(model.summary), soft_wrap=True)
    if model.unaligned:
        out.print(screens.unaligned(model.unaligned, _UNALIGNED_SHOWN), soft_wrap=True)
    tell(f"Saved {output}. It holds sentences of the training documents, to show as precedents.")
    if unaligned:
        files.write_list(model.unaligned, unaligned, lambda a: a._asdict(), lambda a: [a._asdict()])


@app.command()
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


@app.command()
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


@app.command()
def explain(
    model: options.ModelFile,
    document: Annotated[str, Argument(metavar="TEXT|FILE", help="A text, or a file of documents.")],
    only: Annotated[
        str | None, Option(metavar="ID", help="Just the document with this id.")
    ] = None,
    evidence: options.Evidence = 3,
    text: options.Text = None,
    id: options.Id = None,
    encoding: options.Encoding = None,
) -> None:
    """Show the evidence for a decision and for each filler, with its precedents."""
    from kenmore.model.inputs import FILE_NAME, unlabelled

    trained = kenmore.load(model)
    documents: Any = [document]
    named = document == "-" or FILE_NAME.fullmatch(document) or only or text or id or encoding
    if named or os.path.exists(document):  # noqa: PTH110
        documents = files.read([document], None, text, id, encoding, usual=trained.columns)
        tell(*documents.notes)
        if only is not None and not (documents := [d for d in documents if d.id == only]):
            raise DataError(f'{document} has no document with the id "{only}". Check --only.')
    for item in unlabelled(documents):
        if trained.filter:
            (prediction,) = trained.classify([item], evidence=evidence)
            show(screens.explained(item.text, prediction))
        if trained.extractor:
            (extraction,) = trained.extract([item])
            show(event_screens.explained(item.text, extraction, trained.roles))


@app.command()
def evaluate(
    model: options.ModelFile,
    data: options.Data,
    report: Annotated[Path | None, Option(help="Write an HTML page with the worst errors.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print the figures as JSON.")] = False,
    text: options.Text = None,
    label: options.LabelColumn = None,
    role: options.RoleColumn = None,
    id: options.Id = None,
    encoding: options.Encoding = None,
) -> None:
    """Measure a model on documents with labels or answers that it was not trained on."""
    from kenmore.model.evaluation import columns_for
    from kenmore.web.report import write_report

    if report and not files.is_page(report):
        raise DataError(f"{report} is no name for a web page. End it with .html.")
    trained = kenmore.load(model)
    columns = columns_for(trained, label or (), role or ())
    corpus = files.read(data, report, text, id, encoding, model, labelled=True, **columns)
    with working("Evaluating"):
        evaluation = kenmore.evaluate(trained, corpus)
    tell(*evaluation.notes)
    if report:
        write_report(evaluation, report)
        tell(f"Wrote {report}.")
    if as_json:
        print(json.dumps(evaluation.to_json(), indent=2))
        return
    if evaluation.outlook:
        show(screens.scores(evaluation), *[""] * bool(evaluation.extraction))
    if evaluation.extraction:
        show(event_screens.scores(evaluation.extraction, evaluation.annotated))


@app.command()
def patterns(
    model: options.ModelFile,
    output: Annotated[
        str | None, Option("--output", "-o", help="A table, or a .toml file to prune for --domain.")
    ] = None,
    top: Annotated[int | None, Option(min=1, help="How many: 25 on screen, all in a file.")] = None,
    label: Annotated[
        str | None, Option("--for", help="Only those that favour this label, or find this role.")
    ] = None,
) -> None:
    """List the learned patterns, best first, with their records and examples."""
    from kenmore.corpus import check_output

    trained = kenmore.load(model)
    entries = trained.patterns(label, top or (None if output else 25))
    if not entries:
        tell("No pattern favours a label in two or more training texts. More labels would help.")
    if output:
        check_output(output, [model])
    if output and output.lower().endswith(".toml"):
        trained.export_patterns(output, label, top)
        tell(f"Wrote {output}. Delete the nodes that you do not want, and use it with --domain.")
    elif output:
        files.write_list(entries, output, lambda entry: entry.to_json(), tables.pattern_cells)
    else:
        show(screens.dictionary(entries))
    if label is None and trained.filter and trained.extractor:
        tell(f"For the extractor's patterns, give --for one of: {', '.join(trained.roles)}.")


@app.command()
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


def _threshold(setting: str) -> tuple[str, float]:
    name, _, value = setting.partition("=")
    try:
        return name, int(value) if name == "M" else float(value)
    except ValueError:
        raise DataError(f'--threshold "{setting}" is not like R=0.9 or M=10. Correct it.') from None
