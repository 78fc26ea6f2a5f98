"""Results as a person reads them in a terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from kenmore.cli import layout
from kenmore.cli.terminal import one_line, safe
from kenmore.model.tables import describe_label, describe_lead, describe_reader, describe_record

if TYPE_CHECKING:
    from kenmore.autoslog.records import Precedent
    from kenmore.circus.trace import Step
    from kenmore.circus.views import Parse
    from kenmore.model.evaluation import Evaluation
    from kenmore.model.results import Explanation, Pattern, Prediction
    from kenmore.triage.close import ReaderShare

_DECISION_STYLES = {"accept": "bold green", "review": "bold yellow", "reject": "bold red"}


def verdict(prediction: Prediction) -> Text:
    return Text("  ").join(
        [
            Text(prediction.decision, _DECISION_STYLES[prediction.decision]),
            Text(f"{prediction.score:.3f}"),
            one_line(prediction.id, "bold"),
            one_line("no label" if prediction.label == [] else describe_label(prediction.label)),
        ]
    )


def brief(prediction: Prediction) -> RenderableType:
    """The verdict, and its best evidence."""
    lines = []
    for item in prediction.evidence[:1]:
        lines += [
            one_line(item.text),
            one_line(f"{item.pattern}: {describe_lead(prediction)}", "dim"),
        ]
    if prediction.reader:
        lines.append(one_line(f"The close reader {describe_reader(prediction)}", "dim"))
    return Group(verdict(prediction), layout.indent(*lines, by=8))


def explained(text: str, prediction: Prediction) -> RenderableType:
    highlighted = safe(text)
    for item in prediction.evidence:
        highlighted.stylize("green" if item.weight > 0 else "red", item.start, item.end)
        highlighted.stylize("bold underline", *item.match)
    reasons = [line for explanation in prediction.explanations for line in _reasons(explanation)]
    return Group(verdict(prediction), "", layout.indent(highlighted), "", *reasons)


def _reasons(explanation: Explanation) -> Iterator[RenderableType]:
    label, score, bias, remainder, evidence, reader = explanation
    for item in evidence:
        weight = Text(f"{item.weight:+6.2f}  ", "green" if item.weight > 0 else "red")
        record = one_line(item.pattern, "bold") + one_line(f": {describe_record(item, label)}")
        yield layout.hanging(
            weight, one_line(item.text), record, *map(precedent, item.precedents), ""
        )
    if reader:
        yield _reader_share(reader)
    yield Text(f"{remainder:+6.2f}  the rest of the text")
    yield Text(f"{bias:+6.2f}  bias")
    total = bias + remainder + sum(part.weight for part in (*evidence, reader) if part)
    yield safe(f'{total:+6.2f}  logit, which is a probability of {score:.3f} for "{label}"\n')


def precedent(example: Precedent) -> RenderableType:
    source = f"{example.id} ({describe_label(example.label)})"
    return layout.hanging(
        Text("· "), one_line(source, "cyan") + " " + one_line(example.text, "dim")
    )


def _reader_share(reader: ReaderShare) -> RenderableType:
    weight = Text(f"{reader.weight:+6.2f}  ", "green" if reader.weight > 0 else "red")
    heading = f"the close reader, from {len(reader.read)} of the sentences, led by"
    nearest = [precedent(neighbour.precedent) for neighbour in reader.neighbours]
    lead = [one_line(text) for _, _, text in reader.read[:1]]
    like = Text("The nearest training sentences, by its own measure:", "bold")
    return layout.hanging(weight, Text(heading, "bold"), *lead, like, *nearest, "")


def dictionary(patterns: list[Pattern]) -> RenderableType:
    lines = []
    for entry in patterns:
        record = f": {describe_record(entry, entry.label)} ({entry.relevant / entry.total:.0%})"
        heading = one_line(entry.pattern, "bold") + one_line(record)
        score = Text(f"{entry.score:6.2f}  ")
        lines.append(layout.hanging(score, heading, *map(precedent, entry.examples[:1])))
    return Group(*lines)


def analysis(parse: Parse, traced: bool = False) -> RenderableType:
    from kenmore.circus.drawing import entries

    lines: list[RenderableType] = [one_line(parse.id, "bold")]
    traces = parse.trace() if traced else [[]] * len(parse.sentences)
    for sentence, steps in zip(parse.sentences, traces, strict=True):
        table = Table.grid(padding=(0, 2))
        for heading, notes, slots, is_frame in entries(sentence):
            filled = (one_line(slot, "dim") + " " + one_line(text) for slot, text in slots)
            style = "bold magenta" if is_frame else "bold cyan"
            table.add_row(one_line(heading, style), one_line(notes), Group(*filled))
        lines += [
            one_line(sentence.text),
            *([_trace(steps)] if steps else []),
            layout.indent(table),
            "",
        ]
    return Group(*lines)


def _trace(steps: list[Step]) -> RenderableType:
    table = layout.table("Word", "Tag", "LICK stack", "Waiting")
    for step in steps:
        stack = [
            Text("  " * depth + f"{role}: ", "cyan")
            + one_line(" ".join(f"{name}=[{content}]" for name, content in buffers.items()))
            for depth, (role, buffers) in enumerate(step.licks)
        ]
        waiting = one_line(" ".join(f"[{phrase}]" for phrase in step.waiting), "dim")
        table.add_row(one_line(step.word, "bold"), step.tag, Group(*stack), waiting)
    return layout.indent(table, "")


def scores(evaluation: Evaluation) -> RenderableType:
    table = layout.table(
        "Label", "Documents>", "Precision>", "Recall>", "F1>", "Average precision>"
    )
    for row in evaluation.classes:
        figures = row.precision.value, row.recall.value, row.f1, row.curve.average_precision
        cells = ("-" if figure is None else f"{figure:.3f}" for figure in figures)
        table.add_row(one_line(row.label), str(row.recall.whole), *cells)
    if len(evaluation.classes) > 1:
        means = f"{evaluation.macro_f1:.3f}", f"{evaluation.average_precision:.3f}"
        table.add_row("Mean", "", "", "", *means, style="bold")
    heading = (
        f"Bands on {evaluation.labelled:,} documents (asked for {evaluation.asked_precision:.1%}):"
    )
    return Group(table, "", heading, str(evaluation.outlook))


def unaligned(answers: Sequence[tuple[str, str, str]], most: int) -> Text:
    lines = [Text("These answers are not in their texts. Correct them, and train again:")]
    for place, role, text in answers[:most]:
        lines.append(Text("  ") + one_line(f'{place}, {role}: "{text}"'))
    if len(answers) > most:
        lines.append(Text(f"  And {len(answers) - most:,} more: --unaligned FILE lists them all."))
    return Text("\n").join(lines)
