"""The benchmark sets, and the TF-IDF peer."""

import gzip
import json
from argparse import ArgumentParser
from hashlib import sha256
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

TRIAGE_SETS = ("muc4", "ade", "reuters_acq", "sysrev_depression")
EXTRACTION_SETS = ("muc4", "acquisitions", "phee")


def arguments(description):
    parser = ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder of public corpora")
    return parser


def load(data, name, split):
    with gzip.open(data / name / f"{split}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def shuffled(rows, seed):
    return sorted(rows, key=lambda row: sha256(f"{seed}:{row['id']}".encode()).digest())


def splits(data, name, split):
    """Training and held-out rows. For "dev", a set that has none gives up a third of `train`."""
    train = load(data, name, "train")
    if (data / name / f"{split}.jsonl.gz").exists():
        return train, load(data, name, split)
    # An id such as "1234-2" is one sentence of an article, which stays on one side.
    held = [sha256(row["id"].split("-")[0].encode()).digest()[0] % 3 == 0 for row in train]
    return tuple([r for r, h in zip(train, held, strict=True) if h == side] for side in (0, 1))


def texts(rows):
    return [row["text"] for row in rows]


def labels(rows):
    return [row["label"] for row in rows]


def tfidf():
    return make_pipeline(
        TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True, min_df=2),
        LogisticRegression(C=20, max_iter=1000),
    )


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_heading(*cells):
    print()
    print_row(*cells)
    print_row(*["---"] * len(cells))
