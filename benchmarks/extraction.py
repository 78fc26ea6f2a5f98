"""Filler and template F1, the precision of fillers, and triage that is trained with answers."""

import numpy as np

import kenmore
from benchmarks import common
from benchmarks.common import print_heading, print_row
from kenmore.extraction.scoring import Scores, compare

FEW = 100


def comparisons(model, rows):
    documents = list(kenmore.read(rows, labelled=True))
    return [compare(d.answers, result.events) for d, result in model.stream_events(documents)]


def interval(compared):
    """The bootstrap's 95% interval for filler F1."""
    random = np.random.default_rng(0)
    samples = (
        [compared[n] for n in random.integers(len(compared), size=len(compared))]
        for _ in range(500)
    )
    low, high = np.quantile([Scores.of(sample).fillers.f1 for sample in samples], [0.025, 0.975])
    return f"{low:.3f} to {high:.3f}"


def main():
    parser = common.arguments(__doc__)
    parser.add_argument("--split", choices=("dev", "test"), default="dev")
    parser.add_argument("--precision", type=float, default=0.8)
    options = parser.parse_args()
    asked = f"Precision / recall at {options.precision}"
    print_heading(
        "Set", "Fillers", "95% interval", "Templates", f"Fillers from {FEW}", asked, "Triage AP"
    )
    for name in common.EXTRACTION_SETS:
        train, held = common.splits(options.data, name, options.split)
        model = kenmore.train(train)
        scores = Scores.of(compared := comparisons(model, held))
        few = [kenmore.train(common.shuffled(train, seed)[:FEW]) for seed in range(3)]
        small = np.mean([Scores.of(comparisons(each, held)).fillers.f1 for each in few])
        sure = Scores.of(
            comparisons(kenmore.train(train, precision=options.precision), held)
        ).fillers
        print_row(
            name,
            f"{scores.fillers.f1:.3f}",
            interval(compared),
            f"{scores.templates.f1:.3f}",
            f"{small:.3f}",
            f"{sure.precision:.3f} / {sure.recall:.3f}",
            f"{kenmore.evaluate(model, held).average_precision:.3f}" if model.filter else "-",
        )


if __name__ == "__main__":
    main()
