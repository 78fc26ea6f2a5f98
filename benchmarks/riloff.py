"""Riloff's experiment: the classic methods on two blind sets of MUC-4, with `terrorism`."""

from contextlib import nullcontext
from itertools import product
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

import kenmore
from benchmarks import common
from benchmarks.common import labels, print_heading, print_row, texts
from kenmore.circus.domains.domain import load_domain
from kenmore.corpus import Document
from kenmore.triage.classic.cases import Record
from kenmore.triage.classic.filter import find_instances
from kenmore.triage.classic.rules import READS, RULES, THRESHOLDS, Thresholds
from kenmore.triage.classic.training import held_out_grounds, text_strengths
from kenmore.triage.policy import ACCEPT
from kenmore.triage.training_set import TrainingSet

DOMAIN = "terrorism"
BLIND_SETS = {
    f"DEV {first:04}-{first + 99:04}": {f"DEV-MUC3-{n:04}" for n in range(first, first + 100)}
    for first in (401, 801)
}
VETOES = (0.0, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
SWEEP = {
    "R": (0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 1.0),
    "M": (3, 5, 7, 10, 15, 20),
    "I_sig": VETOES,
    "I_slot": VETOES,
}
PUBLISHED = ("DEV 0801-0900", 0.41, 1.0)  # Her recall and precision for `cases`.


class Outcome(NamedTuple):
    right: int
    taken: int
    relevant: int

    @classmethod
    def of(cls, taken, truth):
        return cls(int(truth[taken].sum()), int(taken.sum()), int(truth.sum()))

    @property
    def recall(self):
        return self.right / self.relevant

    @property
    def precision(self):
        return self.right / max(self.taken, 1)

    def __str__(self):
        if not self.taken:
            return "takes none"
        return f"{self.recall:.2f} at {self.precision:.2f} ({self.right} of {self.taken})"


def readings():
    """Each row's name, rule and context. Read literally, the paper lets a rare cue veto too."""
    yield from ((rule, rule, nullcontext()) for rule in RULES)
    yield "cases, literal", "cases", patch.object(Record, "clearance", Record.support)


def wording(rule, limits):
    return ", ".join(f"{name}={getattr(limits, THRESHOLDS[name]):.2g}" for name in READS[rule])


def sweep(data, blind, rule):
    """The texts that each setting takes, by a case base of those that are not `blind`."""
    grounds = {count: [] for count in SWEEP["M"]}
    for count, row in held_out_grounds(data, find_instances(data.matched), blind, rule, SWEEP["M"]):
        grounds[count].append(row)
    columns = "cell,support,signature,filler"
    tables = {count: np.rec.fromrecords(rows, names=columns) for count, rows in grounds.items()}
    taken = {}
    for values in product(*(SWEEP[name] for name in READS[rule])):
        limits = Thresholds(**{THRESHOLDS[n]: v for n, v in zip(READS[rule], values, strict=True)})
        strengths = text_strengths(tables[limits.count], limits, blind.shape)
        taken[wording(rule, limits)] = strengths >= limits.relevance
    return taken


def best(outcomes, precision):
    """The highest recall at a precision, with the first setting that gives it."""
    reached = [setting for setting, outcome in outcomes.items() if outcome.precision >= precision]
    if not reached:
        return "not reached"
    setting = max(reached, key=lambda s: (outcomes[s].right, outcomes[s].precision))
    return f"{outcomes[setting].recall:.2f} ({setting})"


def experiment(rows, sets):
    """For each set of ids and each method, the outcomes of the sweep and a row of the table."""
    truth = np.array(labels(rows), bool)
    members = {name: np.array([row["id"] in ids for row in rows]) for name, ids in sets.items()}
    blind = np.any(list(members.values()), axis=0)
    known = [row for row, hidden in zip(rows, blind, strict=True) if not hidden]
    documents = [Document(row["id"], row["text"]) for row in rows]
    data = TrainingSet(documents, (truth & ~blind)[:, None], labels(rows), load_domain(DOMAIN))
    print(f"A case base of {len(known):,} texts. Best of sweep is chosen on the blind set itself.")
    swept, tables = ({name: {} for name in sets} for _ in range(2))
    for method, rule, reading in readings():
        with reading:
            settings = sweep(data, blind, rule)
            model = kenmore.train(texts(known), labels(known), method=rule, domain=DOMAIN)
            verdicts = model.judge(texts(rows))
        for name, chosen in members.items():
            outcomes = {s: Outcome.of(t[chosen], truth[chosen]) for s, t in settings.items()}
            swept[name][method] = outcomes.values()
            tables[name][method] = (
                best(outcomes, 1.0),
                best(outcomes, 0.9),
                wording(rule, model.filter.method.limits),
                Outcome.of(verdicts.given[chosen, 0], truth[chosen]),
                Outcome.of(verdicts.decisions[chosen] == ACCEPT, truth[chosen]),
            )
    for name, table in tables.items():
        print_heading(
            f"{name} ({truth[members[name]].sum()} relevant)",
            "Best recall at precision 1.0",
            "Best recall at precision .9",
            "Cross-validated thresholds",
            "Label: recall at precision",
            "Accept band: recall at precision",
        )
        for method, cells in table.items():
            print_row(method, *cells)
    return swept


def plot(swept, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 4.2), layout="constrained")
    figure.suptitle("A dot for each setting of the thresholds, and a line along the best")
    panels = figure.subplots(1, len(swept), sharey=True)
    for panel, (name, methods) in zip(panels, swept.items(), strict=True):
        for rule, colour in zip(RULES, ("#009e73", "#e69f00", "#0072b2"), strict=True):
            points = sorted({(o.recall, o.precision) for o in methods[rule] if o.taken})
            recall, precision = np.array(points).T
            frontier = np.maximum.accumulate(precision[::-1])[::-1]
            panel.scatter(recall, precision, s=9, color=colour, alpha=0.35, linewidths=0)
            panel.step([0, *recall], [frontier[0], *frontier], color=colour, label=rule)
        if name == PUBLISHED[0]:
            panel.plot(*PUBLISHED[1:], "k*", markersize=11, label="cases, Riloff (1993)")
        panel.set(title=name, xlabel="Recall", xlim=(0, 1), ylim=(0.5, 1.02))
        panel.grid(alpha=0.2)
    panels[0].set_ylabel("Precision")
    panels[0].legend(*panels[-1].get_legend_handles_labels(), loc="lower left")
    figure.savefig(path, dpi=100)


def main():
    parser = common.arguments(__doc__)
    parser.add_argument("--plot", type=Path, help="where to save a recall-precision plot")
    options = parser.parse_args()
    splits = ("train", "dev", "test")
    rows = [row for split in splits for row in common.load(options.data, "muc4", split)]
    swept = experiment(rows, BLIND_SETS)
    if options.plot:
        plot(swept, options.plot)


if __name__ == "__main__":
    main()
