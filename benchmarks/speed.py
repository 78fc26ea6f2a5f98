"""Words a second beside the peers, on one core, from raw text to the full result."""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from threadpoolctl import threadpool_limits

import kenmore
from benchmarks import common
from benchmarks.common import EXTRACTION_SETS, TRIAGE_SETS, labels, print_heading, print_row, texts

# Each runs in a process of its own, so that no run reuses what an earlier one looked up.
PARSE = """
import json, sys, time, kenmore
(earlier, texts), domain = json.load(sys.stdin), sys.argv[1]
for parse in kenmore.parse(earlier, domain=domain):
    parse.to_json()
start = time.perf_counter()
for parse in kenmore.parse(texts, domain=domain):
    parse.to_json()
print(time.perf_counter() - start)
"""
SPACY = """
import json, sys, time, spacy
texts = json.load(sys.stdin)
nlp = spacy.load("en_core_web_sm", exclude=["ner"])
list(nlp.pipe(texts[:5]))
start = time.perf_counter()
for document in nlp.pipe(texts):
    pass
print(time.perf_counter() - start)
"""


def seconds(work, repeats=3):
    def once():
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return min(once() for _ in range(repeats))


def words(documents):
    return sum(len(text.split()) for text in documents)


def time_filter(data, name):
    train, test = common.splits(data, name, "test")
    X, y, unseen = texts(train), labels(train), texts(test)  # noqa: N806
    peer, model = common.tfidf().fit(X, y), kenmore.train(X, y)
    fits = seconds(lambda: common.tfidf().fit(X, y), 2), seconds(lambda: kenmore.train(X, y), 2)
    theirs = seconds(lambda: peer.predict_proba(unseen))
    # A fresh copy each time, so that no run reuses what an earlier one looked up.
    with tempfile.TemporaryDirectory() as folder:
        model.save(path := Path(folder, "model"))
        copies = [kenmore.load(path) for _ in range(3)]
    for copy in copies:
        copy.classify(X[0])
    ours = seconds(lambda: copies.pop().classify(unseen))
    rates = (f"{words(unseen) / taken:,.0f}" for taken in (theirs, ours))
    training = f"{fits[0]:.2f} s", f"{fits[1]:.2f} s", f"{fits[1] / fits[0]:.1f}×"
    print_row(name, *rates, f"{theirs / ours:.2f}×", *training)


def time_parser(data, name, python):
    documents = texts(common.load(data, name, "test"))[:600]
    domain = "terrorism" if name == "muc4" else "joint-ventures"

    def run(command, given):
        return float(subprocess.check_output(command, input=json.dumps(given), text=True))

    theirs = run([python, "-c", SPACY], documents)
    cells = [name, f"{words(documents) / theirs:,.0f}"]
    # After one sentence, the case bases have yet to be loaded.
    for earlier in texts(common.load(data, name, "train"))[:600], ["On 5 May, Ann paid $2."]:
        command = [sys.executable, "-c", PARSE, domain]
        ours = min(run(command, [earlier, documents]) for _ in range(3))
        cells += [f"{words(documents) / ours:,.0f}", f"{theirs / ours:.0f}×"]
    print_row(*cells)


def time_extractor(data, name, python):
    train, test = common.splits(data, name, "test")
    unseen = texts(test)
    theirs = float(
        subprocess.check_output([python, "-c", SPACY], input=json.dumps(unseen), text=True)
    )
    # A set with no labels is given some, which TF-IDF's time hardly depends on.
    classes = [row.get("label", number % 2) for number, row in enumerate(train)]
    peer = seconds(lambda: common.tfidf().fit(texts(train), classes), 2)
    models = []
    fit = seconds(lambda: models.append(kenmore.train(train)), 2)
    for model in models:
        model.extract(texts(train[:50]))
    ours = seconds(lambda: models.pop().extract(unseen), 2)
    rates = (f"{words(unseen) / taken:,.0f}" for taken in (theirs, ours))
    print_row(name, *rates, f"{theirs / ours:.0f}×", f"{fit:.1f} s", f"{fit / peer:.0f}×")


def time_commands(data):
    """Whole commands, with start-up. The training command goes first, to be the memory peak."""
    with tempfile.TemporaryDirectory() as folder:
        model, out = Path(folder, "model"), Path(folder, "out.jsonl")
        many = [data / "reuters_acq" / "train.jsonl.gz"] * 4
        commands = {
            "train on muc4": ["train", data / "muc4" / "train.jsonl.gz", "-o", model],
            "--help": ["--help"],
            "explain one sentence": ["explain", model, "The mayor was kidnapped."],
            "classify 38,412 stories": ["classify", model, *many, "-o", out],
            "parse 38,412 stories": ["parse", *many, "-o", out],
        }
        print_heading("Command", "Seconds", "Peak memory so far")
        for name, arguments in commands.items():
            command = [sys.executable, "-m", "kenmore", *arguments]
            taken = seconds(lambda c=command: subprocess.run(c, check=True, capture_output=True), 2)
            peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
            print_row(name, f"{taken:.2f}", f"{peak / 1024:.0f} MB")


def main():
    parser = common.arguments(__doc__)
    parser.add_argument("--spacy", metavar="PYTHON", help="an interpreter that has en_core_web_sm")
    options = parser.parse_args()
    time_commands(options.data)
    with threadpool_limits(1):
        print_heading("Set", "TF-IDF", "classify", "Ratio", "TF-IDF fit", "train", "Ratio")
        for name in TRIAGE_SETS:
            time_filter(options.data, name)
        if options.spacy:
            print_heading("Set", "spaCy", "parse, warm", "Ratio", "After one sentence", "Ratio")
            for name in TRIAGE_SETS:
                time_parser(options.data, name, options.spacy)
            print_heading("Set", "spaCy", "extract", "Ratio", "train", "× TF-IDF's time")
            for name in EXTRACTION_SETS:
                time_extractor(options.data, name, options.spacy)


if __name__ == "__main__":
    main()
