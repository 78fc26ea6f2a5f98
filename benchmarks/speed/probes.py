"""The library's calls, timed warm on text that this process has not seen.

Each probe is given its subject, the file to time, and another file to warm up on.
"""

import gc
import gzip
import json
import pickle
import sys
import tempfile
import time
from collections import deque
from pathlib import Path

import kenmore


def rows(path):
    with (gzip.open if path.endswith(".gz") else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def texts(path):
    return [row["text"] for row in rows(path)]


def labelled(path):
    found = rows(path)
    return [row["text"] for row in found], [row.get("label", n % 2) for n, row in enumerate(found)]


def classify(model):
    return texts, kenmore.load(model).classify


def extract(model):
    return texts, kenmore.load(model).extract


def explain(model):
    loaded = kenmore.load(model)
    return texts, lambda some: (loaded.classify(some), loaded.extract(some))


def parse(domain):
    """With every phrase, value and frame of the output."""
    return texts, lambda some: deque((p.to_json() for p in kenmore.parse(some, domain=domain)), 0)


def train(_):
    return labelled, lambda data: kenmore.train(*data)


def train_on_answers(_):
    return rows, kenmore.train


def tag(tagger):
    from kenmore.corpus.words import read_words

    return read_words, kenmore.load_tagger(tagger).apply


def cases(known):
    from kenmore.cases import Method
    from kenmore.model.cases import read_cases, solve_cases

    base = read_cases(Path(known))
    return (lambda path: read_cases(Path(path), base)), lambda asked: solve_cases(
        base, asked, Method()
    )


def teach(_):
    """Import the documents with 200 labels, train, and score them all."""

    def start(found):
        with tempfile.TemporaryDirectory() as folder:
            project = kenmore.Project(Path(folder, "bench.project"))
            project.imports.add(
                [
                    {"text": r["text"], "label": r["label"] if n < 200 else None}
                    for n, r in enumerate(found)
                ]
            )
            project.retrain()

    return rows, start


def tfidf(pipeline):
    return texts, pickle.loads(Path(pipeline).read_bytes()).predict_proba


def train_tfidf(_):
    from benchmarks import common

    return labelled, lambda data: common.tfidf().fit(*data)


if __name__ == "__main__":
    name, subject, timed, warming = sys.argv[1:]
    read, work = globals()[name](subject)
    work(read(warming))
    data = read(timed)
    gc.collect()  # Or what loading left would be collected, by chance, in some timings.
    start = time.perf_counter()
    result = work(data)
    print(time.perf_counter() - start)
