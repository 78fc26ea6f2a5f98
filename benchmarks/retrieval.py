"""Retrieval against TiMBL's IB1 on the same files, and the time to add a case and ask again."""

import gzip
import re
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from benchmarks import common
from benchmarks.common import print_heading, print_row
from benchmarks.speed.measuring import seconds
from kenmore.cases import CaseBase, Method
from kenmore.model.cases import read_cases

TIMBL_WEIGHTINGS = {"equal": "0", "gain-ratio": "1"}


def ppattach(data, split):
    with gzip.open(data / "ppattach" / f"{split}.txt.gz", "rt", encoding="utf-8") as lines:
        return [line.split()[1:] for line in lines]


def generated(count, seed):
    """20 features with 4 to 365 Zipfian values, which lean towards one of five classes."""
    random = np.random.default_rng(seed)
    classes = random.integers(0, 5, (count, 1))
    leanings = classes * (random.random((count, 20)) < 0.3)
    values = (random.zipf(1.5, (count, 20)) + leanings) % (4 + np.arange(20) ** 2)
    return np.hstack([values + 1, classes])


def timbl(folder, k, weighting, *options):
    """Its own count of queries a second, which leaves out reading and indexing the cases."""
    command = ["timbl", "-f", "train", "-t", "test", "-o", "out", "-a0", "-mO", "-FColumns"]
    command += [f"-k{k}", f"-w{TIMBL_WEIGHTINGS[weighting]}", *options]
    log = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout
    return float(re.search(r"\(([\d.]+) p/s\)", log)[1])


def timbl_neighbours(folder, k, weighting):
    """Each query's set of neighbouring contexts. TiMBL lists equal contexts once."""
    timbl(folder, k, weighting, "+vn", "-M100000")
    found = []
    for line in (folder / "out").read_text(encoding="utf-8").splitlines():
        if heading := re.match(r"# k=(\d+)", line):
            rank = int(heading[1])
        elif not line.startswith("#\t"):
            found.append(set())
        elif rank <= k:  # When a vote ties, TiMBL goes on to list one more distance.
            found[-1].add(tuple(line.removesuffix("-*-").split()[1:]))
    return found


def compare(name, folder, k, weighting):
    train, test = read_cases(folder / "train"), read_cases(folder / "test")
    base = CaseBase()
    base.extend(train.contexts(), train.classes())
    solver = Method(k, weighting=weighting, distinct=True).fit(base)
    cases, columns = test.contexts(), base.encode(test.contexts())
    found, _ = solver.solve(columns)
    contexts = [tuple(row[:-1]) for row in train.rows]
    same = sum(
        {contexts[id] for id in found.ids[found.of(query)].tolist()} == theirs
        for query, theirs in enumerate(timbl_neighbours(folder, k, weighting))
    )
    peer = timbl(folder, k, weighting)
    rates = [
        len(cases) / np.median([seconds(lambda q=queries: solver.solve(q), 1) for _ in range(15)])
        for queries in (columns, cases)
    ]
    figures = (f"{rate:,.0f} ({rate / peer:,.0f}×)" for rate in rates)
    print_row(name, k, weighting, f"{peer:,.0f}", *figures, f"{same:,} of {len(cases):,}")


def add_and_ask(size, rounds=1000):
    rows = generated(size + rounds, 2)
    cases = [dict(zip("abcdefghijklmnopqrst", row, strict=False)) for row in rows.tolist()]
    base = CaseBase()
    base.extend(cases[:size], rows[:size, -1])
    base.ask(cases[0])
    times = [
        seconds(lambda case=case: (base.add(case, 0), base.ask(case, 10)), 1)
        for case in cases[size:]
    ]
    print_heading("Cases", "Add and ask at k=10, median", "99th percentile")
    print_row(f"{size:,}", *(f"{1000 * t:.2f} ms" for t in np.percentile(times, [50, 99])))


def main():
    data = common.arguments(__doc__).parse_args().data
    sets = {
        "ppattach": (1, ["equal", "gain-ratio"], ppattach(data, "train"), ppattach(data, "test")),
        # With equal weights, ten distances would take in most of the cases.
        "generated": (10, ["gain-ratio"], generated(20_000, 0), generated(1000, 1)),
    }
    columns = "TiMBL, queries a second", "From columns", "From strings", "Same neighbours"
    print_heading("Set", "k", "Weights", *columns)
    for name, (k, weightings, *splits) in sets.items():
        with tempfile.TemporaryDirectory() as folder:
            for split, rows in zip(("train", "test"), splits, strict=True):
                lines = (" ".join(map(str, row)) + "\n" for row in rows)
                Path(folder, split).write_text("".join(lines), encoding="utf-8")
            for weighting in weightings:
                compare(name, Path(folder), k, weighting)
    add_and_ask(100_000)


if __name__ == "__main__":
    main()
