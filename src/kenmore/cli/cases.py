"""The case engine's commands."""

from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from kenmore.cli import options
from kenmore.cli.terminal import emit, show, tell

app = typer.Typer(no_args_is_help=True, help="Use the case engine on files of symbolic cases.")


@app.command("test")
def run_test(
    train: Annotated[Path, Argument(help="Cases in TiMBL's column or C4.5 format, class last.")],
    test: Annotated[Path, Argument(help="The cases to classify, with the same fields.")],
    k: Annotated[int, Option("-k", min=1, help="How many neighbours vote, besides ties.")] = 1,
    output: Annotated[
        str, Option("--output", "-o", help="Where to write the lines with their predictions.")
    ] = "-",
    weighting: Annotated[
        Literal["auto", "equal", "gain-ratio", "tree", "path"],
        Option(help="How features count. auto cross-validates equal against gain-ratio."),
    ] = "auto",
    vote: Annotated[
        Literal["majority", "similarity", "balanced"], Option(help="How neighbours count.")
    ] = "majority",
    distinct: Annotated[
        bool, Option("--distinct", help="Count distances in k, as TiMBL does.")
    ] = False,
    encoding: options.Encoding = None,
) -> None:
    """Classify each line of TEST by its nearest cases in TRAIN, and report the accuracy."""
    from kenmore.cases import Method
    from kenmore.corpus import atomic, check_output
    from kenmore.model.cases import read_cases, solve_cases

    check_output(output, [train, test])
    known = read_cases(train, encoding=encoding)
    asked = read_cases(test, known, encoding)
    first = "equal" if weighting == "auto" else weighting
    method = Method(k, weighting=first, scheme=vote, distinct=distinct)
    method, outcome = solve_cases(known, asked, method, choose=weighting == "auto")
    lines = asked.annotated(outcome.predictions)
    scored = outcome.correct[(asked.classes() != "?") | ("?" in known.classes())]
    result = "Classified"
    if len(scored):
        result = f"Accuracy {scored.mean():.4f} ({scored.sum()} of {len(scored)})"
    summary = f"{result}, with {method.weighting} weights."
    if output == "-":
        emit(lines)
        tell(summary)
    else:
        with atomic(output) as draft:
            draft.write_text(lines, encoding="utf-8")
        show(summary)
