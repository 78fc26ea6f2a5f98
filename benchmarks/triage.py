"""Average precision beside TF-IDF, with 200 labels and with all, and macro-F1 on `osha`."""

import numpy as np
from sklearn.metrics import average_precision_score, f1_score

from benchmarks import common
from benchmarks.common import TRIAGE_SETS, labels, print_heading, print_row, texts
from kenmore import KenmoreClassifier


def scores(system, train, test):
    return system().fit(texts(train), labels(train)).decision_function(texts(test))


def interval(truth, runs):
    """A bootstrap over the held-out documents."""
    draws = np.random.default_rng(0).integers(len(truth), size=(500, len(truth)))
    means = [np.mean([average_precision_score(truth[d], s[d]) for s in runs]) for d in draws]
    return "{:.3f} to {:.3f}".format(*np.quantile(means, [0.025, 0.975]))


def main():
    parser = common.arguments(__doc__)
    parser.add_argument("--split", choices=("dev", "test"), default="dev")
    parser.add_argument("--methods", nargs="+", default=["vote"])
    options = parser.parse_args()
    systems = {"TF-IDF": common.tfidf}
    systems |= {m: lambda m=m: KenmoreClassifier(method=m) for m in options.methods}
    sets = [common.splits(options.data, name, options.split) for name in TRIAGE_SETS]
    print_heading("System", "Labels", *TRIAGE_SETS, "Mean", "muc4, 95% interval")
    for size, seeds in ((200, range(3)), (None, range(1))):
        for name, system in systems.items():
            runs = [
                [scores(system, common.shuffled(train, seed)[:size], test) for seed in seeds]
                for train, test in sets
            ]
            means = [
                np.mean([average_precision_score(labels(test), run) for run in of_set])
                for (_, test), of_set in zip(sets, runs, strict=True)
            ]
            figures = (f"{figure:.3f}" for figure in (*means, np.mean(means)))
            print_row(
                name, size or "all", *figures, interval(np.array(labels(sets[0][1])), runs[0])
            )
    train, test = common.splits(options.data, "osha", options.split)
    print_heading("System", "osha macro-F1")
    for name, system in systems.items():
        predicted = system().fit(texts(train), labels(train)).predict(texts(test))
        print_row(name, f"{f1_score(labels(test), predicted, average='macro'):.3f}")


if __name__ == "__main__":
    main()
