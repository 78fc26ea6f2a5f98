"""The commands that make a model."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

import kenmore
from kenmore.cli import event_screens, files, options, screens
from kenmore.cli.terminal import out, safe, show, tell, working
from kenmore.errors import DataError

EXAMPLE = Path(kenmore.__file__).parent / "data" / "example"
_UNALIGNED_SHOWN = 20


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
    jobs: options.Jobs = 1,
    scheduler: options.Scheduler = None,
    text: options.Text = None,
    label: options.LabelColumn = None,
    role: options.RoleColumn = None,
    id: options.Id = None,
    encoding: options.Encoding = None,
) -> None:
    """Learn a filter from labels, and an extractor from answers."""
    from kenmore.corpus import check_output
    from kenmore.corpus.writing import Format

    fixed = dict(map(_threshold, threshold or ()))
    columns: dict[str, Any] = {"label": label or (), "role": role or ()}
    corpus = files.read(data, output, text, id, encoding, domain=domain, labelled=True, **columns)
    if unaligned and unaligned != "-":
        check_output(unaligned, [*corpus.paths, output])
        Format.of(unaligned)
    files.check_model_name(output, "model", "news.kenmore")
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
            jobs=jobs,
            scheduler=scheduler,
            progress=advance,
        )
    model.save(output)
    out.print(safe(model.summary), soft_wrap=True)
    if model.unaligned:
        out.print(screens.unaligned(model.unaligned, _UNALIGNED_SHOWN), soft_wrap=True)
    tell(f"Saved {output}. It holds sentences of the training documents, to show as precedents.")
    if unaligned:
        files.write_list(model.unaligned, unaligned, lambda a: a._asdict(), lambda a: [a._asdict()])


def _threshold(setting: str) -> tuple[str, float]:
    name, _, value = setting.partition("=")
    try:
        return name, int(value) if name == "M" else float(value)
    except ValueError:
        raise DataError(f'--threshold "{setting}" is not like R=0.9 or M=10. Correct it.') from None
