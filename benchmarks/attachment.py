"""Prepositional attachment on `ppattach`, with its training quadruples as the case base."""

import numpy as np

from benchmarks import common
from kenmore.resolvers.attachment import NOUN, VERB, read_quadruples, resolver_of, vote_in_views
from kenmore.triage.curves import Share
from training.sources import lines


def quadruples(data, split):
    rows = (line.split()[1:] for line in lines(data / "ppattach" / f"{split}.txt.gz"))
    return [[*words, NOUN if solution == "N" else VERB] for *words, solution in rows]


def main():
    parser = common.arguments(__doc__)
    parser.add_argument("--split", choices=("dev", "test"), default="dev")
    options = parser.parse_args()
    bases = resolver_of(quadruples(options.data, "train")).bases
    rows = quadruples(options.data, options.split)
    indices, context = read_quadruples(row[:4] for row in rows)
    guesses = np.full(len(rows), NOUN)
    for index, base in bases.items():
        if (own := indices == index).any():
            guesses[own] = vote_in_views(base, {n: c[own] for n, c in context.items()}).solutions
    print(Share.of(guesses == [row[4] for row in rows]))


if __name__ == "__main__":
    main()
