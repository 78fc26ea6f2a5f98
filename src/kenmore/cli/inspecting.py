"""The commands that look into a model."""

import json
import os
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import kenmore
from kenmore.cli import event_screens, files, options, screens
from kenmore.cli.terminal import show, tell, working
from kenmore.errors import DataError
from kenmore.model import tables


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

    if report and not report.name.lower().endswith((".html", ".htm")):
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
