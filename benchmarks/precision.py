"""Does the accept band keep its promise? Each run trains on a random part and tests on the rest."""

import numpy as np

import kenmore
from benchmarks import common
from benchmarks.common import TRIAGE_SETS, labels, print_heading, print_row, texts


def run(train, test, precision):
    """Held-out precision (None if nothing is accepted), recall, the best recall, and the loss."""
    model = kenmore.train(texts(train), labels(train), precision=precision)
    result = kenmore.evaluate(model, texts(test), labels(test))
    bands, best = result.outlook, result.classes[0].curve.best_recall(precision)
    return bands.precision.value, bands.recall.value, best, bands.lost.value


def report(name, size, runs, precision):
    accepting = [reached for reached, *_ in runs if reached is not None]
    recall, best, lost = np.mean([figures[1:] for figures in runs], axis=0)
    print_row(
        name,
        size,
        f"{len(accepting)} of {len(runs)}",
        sum(reached < precision for reached in accepting),
        f"{np.mean(accepting):.3f}" if accepting else "-",
        f"{recall:.3f} of {best:.3f}",
        f"{lost:.3f}",
    )


def main():
    parser = common.arguments(__doc__)
    parser.add_argument("--precision", type=float, default=0.9)
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--test", action="store_true", help="also train on all and score `test`")
    options = parser.parse_args()
    columns = "Runs that accept", "Below P", "Precision", "Recall, of the best at P", "Rejected"
    print_heading("Set", "Labels", *columns)
    for name in TRIAGE_SETS:
        rows = common.load(options.data, name, "train")
        most = len(rows) * 3 // 4
        for size in (200, 600, most):
            orders = (common.shuffled(rows, seed) for seed in range(options.runs))
            runs = [run(order[:size], order[size:][:3000], options.precision) for order in orders]
            report(name, size, runs, options.precision)
        if options.test:
            figures = run(rows, common.load(options.data, name, "test"), options.precision)
            report(f"{name}, `test`", "all", [figures], options.precision)


if __name__ == "__main__":
    main()
