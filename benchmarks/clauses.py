"""Subject and object F1 on the treebanks, by the reference scorer, in three letter cases."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import kenmore
from benchmarks import common
from benchmarks.common import print_heading, print_row

CASES = {"As written": [], "Capitals": ["--upper"], "Lower case": ["--lower"]}


def score(scorer, treebank, flags):
    def run(*arguments):
        return subprocess.check_output([sys.executable, scorer, *arguments], text=True)

    rows = [json.loads(line) for line in run("texts", treebank, *flags).splitlines()]
    with tempfile.TemporaryDirectory() as folder:
        parsed = Path(folder, "parsed.jsonl")
        parsed.write_text("\n".join(json.dumps(parse.to_json()) for parse in kenmore.parse(rows)))
        return json.loads(run("score", treebank, parsed))["f1"]


def main():
    parser = common.arguments(__doc__)
    parser.add_argument("--split", choices=("dev", "test"), default="dev")
    options = parser.parse_args()
    scorer = options.data.parent / "tools" / "score_clauses.py"
    print_heading("Treebank", *CASES)
    for name in ("gum_open", "ud_ewt"):
        treebank = options.data / name / f"{options.split}.conllu.gz"
        print_row(name, *(f"{score(scorer, treebank, flags):.3f}" for flags in CASES.values()))


if __name__ == "__main__":
    main()
