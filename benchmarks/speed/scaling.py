"""From one document to a cluster: start-up, growth, cores and memory."""

import logging
import random
import string
import sys
from functools import partial

from benchmarks.common import print_heading, print_row, texts
from benchmarks.speed.measuring import cli, in_turns, side_by_side, whole, words
from benchmarks.speed.workloads import DOMAIN, LONG, SHORT, save_rows

_ONE_BY_TFIDF = (
    "import pickle, sys; "
    "print(pickle.load(open(sys.argv[1], 'rb')).predict_proba([open(sys.argv[2]).read()]))"
)


def start(bench):
    (one := bench.folder / "one.txt").write_text(bench.rows(1, 25)[0]["text"], "utf-8")
    timings = {
        "TF-IDF, with its import": partial(
            whole, sys.executable, "-c", _ONE_BY_TFIDF, bench.tfidf, one
        ),
        "classify": partial(cli, "classify", bench.filter, one),
        "--help": partial(cli, "--help"),
    }
    taken = in_turns(5 * bench.repeats, *timings.values())
    print_heading("One document", "Command", "Of TF-IDF's time")
    for name, each in zip(timings, taken, strict=True):
        print_row(name, each, f"{each.seconds / taken[0].seconds:.2f}")


def growth(bench):
    out, tsv, model = (bench.folder / name for name in ("out.jsonl", "out.tsv", "trained"))
    commands = {
        "train": lambda n: ["train", bench.labelled(n, 25), "-o", model],
        "train with answers": lambda n: ["train", bench.answered(n // 3, 25), "-o", model],
        "evaluate": lambda n: ["evaluate", bench.filter, bench.labelled(n, 25)],
        **{
            name: lambda n, command=command: [*command, bench.file(n, 25), "-o", out]
            for name, command in _streaming(bench).items()
        },
        "tagger train": lambda n: ["tagger", "train", bench.words(n // 2, 1, "train"), "-o", model],
        "tagger apply": lambda n: ["tagger", "apply", bench.tagger, bench.words(n, 5), "-o", tsv],
        "cases test": lambda n: [
            "cases",
            "test",
            bench.cases(20_000, 1, "train"),
            bench.cases(n, 25),
            "-o",
            tsv,
        ],
    }
    print_heading("Command", "A tenth", "The whole", "Time", "Memory")
    for name, command in commands.items():
        sizes = bench.size(LONG)[0] // 10, bench.size(LONG)[0]
        small, large = in_turns(bench.repeats, *(partial(cli, *command(n)) for n in sizes))
        print_row(name, small, large, *(f"{b / a:.1f}×" for a, b in zip(small, large, strict=True)))


def cores(bench):
    """Two commands at once, each on half of the files, show the most that this machine can give.

    The cluster has two workers, and shares the two cores with its scheduler and its client.
    """
    from distributed import LocalCluster

    out, other, parts = (bench.folder / f"{name}.jsonl" for name in ("out", "other", "part-*"))
    print_heading(
        "Command",
        "Input",
        "Words",
        "One core",
        "Two",
        "Ratio",
        "Two halves at once",
        "Cluster",
        "By file",
    )
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": logging.ERROR}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        there = "--scheduler", cluster.scheduler_address
        for name, command in _streaming(bench).items():
            for shape in SHORT, LONG:
                documents, sentences = bench.size(shape)
                sizes = [documents // (1 if name == "classify" else 4) + n for n in range(4)]
                files = [bench.file(size, sentences) for size in sizes]
                one, two, *others = in_turns(
                    bench.repeats,
                    partial(cli, *command, *files, "-o", out),
                    partial(cli, *command, *files, "-o", out, "--jobs", 2, cores=2),
                    partial(
                        side_by_side,
                        [*command, *files[:2], "-o", out],
                        [*command, *files[2:], "-o", other],
                    ),
                    *(
                        partial(cli, *command, *files, "-o", o, *there, cores=2)
                        for o in (out, parts)
                    ),
                )
                count = sum(words(texts(bench.rows(size, sentences))) for size in sizes)
                ratios = (f"{one.seconds / taken.seconds:.2f}×" for taken in (two, *others))
                print_row(name, shape.split()[1], f"{count:,}", one, two, *ratios)


def memory(bench):
    """Every document has a name, a number and two words that no other has."""
    dice, out = random.Random(0), bench.folder / "out.jsonl"
    sizes = [round(size * bench.scale) for size in (100_000, 1_000_000)]

    def row(number):
        a, b, c = ("".join(dice.choices(string.ascii_lowercase, k=9)) for _ in range(3))
        return {"text": f"{a.title()} said that the {b} paid ${number:,} for {c} in May."}

    for size in sizes:
        save_rows(bench.folder / f"{size}.jsonl", map(row, range(size)))
    print_heading("Command", *(f"{size:,} documents" for size in sizes))
    for name, command in _streaming(bench).items():
        print_row(name, *(cli(*command, bench.folder / f"{n}.jsonl", "-o", out) for n in sizes))


def _streaming(bench):
    return {
        "classify": ["classify", bench.filter],
        "extract": ["extract", bench.extractor],
        "parse": ["parse", "--domain", DOMAIN],
    }
