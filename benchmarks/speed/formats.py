"""`classify` on the command line, with each file format in and out, as a share of the library."""

import csv
import gzip
from functools import partial

import duckdb
import xlsxwriter

from benchmarks.common import print_heading, print_row
from benchmarks.speed.measuring import api, cli, in_turns
from benchmarks.speed.workloads import LONG, SHORT

OUTPUTS = "jsonl", "jsonl.gz", "csv", "tsv", "xlsx"


def report(bench):
    print_heading("Input", "In", "Out", "Command", "Of the library's rate", "Without its start")
    start = cli(
        "classify", bench.filter, bench.file(1, 1), "-o", bench.folder / "out.jsonl"
    ).seconds
    for shape in SHORT, LONG:
        inputs = _inputs(bench, shape)
        pairs = [(name, "jsonl") for name in inputs] + [("jsonl", name) for name in OUTPUTS[1:]]
        library, *commands = in_turns(
            bench.repeats,
            partial(api, "classify", bench.filter, inputs["jsonl"], bench.warming),
            *(
                partial(cli, "classify", bench.filter, inputs[a], "-o", bench.folder / f"out.{b}")
                for a, b in pairs
            ),
        )
        for pair, taken in zip(pairs, commands, strict=True):
            shares = (
                f"{library.seconds / seconds:.0%}"
                for seconds in (taken.seconds, taken.seconds - start)
            )
            print_row(shape, *pair, taken, *shares)


def _inputs(bench, shape):
    lines, size = bench.file(*bench.size(shape)), bench.size(shape)
    table = [("id", "text"), *((row["id"], row["text"]) for row in bench.rows(*size))]
    paths = {
        name: lines.with_suffix(f".{name}")
        for name in ("jsonl", "jsonl.gz", "csv", "xlsx", "parquet")
    }
    paths["jsonl.gz"].write_bytes(gzip.compress(lines.read_bytes(), 6))
    with paths["csv"].open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(table)
    with xlsxwriter.Workbook(paths["xlsx"], {"strings_to_formulas": False}) as book:
        sheet = book.add_worksheet()
        for number, cells in enumerate(table):
            sheet.write_row(number, 0, cells)
    duckdb.read_json(str(lines)).write_parquet(str(paths["parquet"]))
    (folder := lines.with_suffix("")).mkdir()
    for id, text in table[1:]:
        (folder / f"{id}.txt").write_text(text, "utf-8")
    return paths | {"text files": folder}
