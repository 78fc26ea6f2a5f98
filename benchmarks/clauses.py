"""Who-did-what against the treebanks, in three letter cases.

Subjects and objects are scored by the reference scorer. Passive agents and prepositional arguments
are scored the same way here: a main verb, with the head of each noun that it has by a preposition.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

import kenmore
from benchmarks import common
from benchmarks.common import print_heading, print_row
from training import sources

CASES = {"As written": [], "Capitals": ["--upper"], "Lower case": ["--lower"]}


def score(scorer, treebank, flags):
    def run(*arguments):
        return subprocess.check_output([sys.executable, scorer, *arguments], text=True)

    rows = [json.loads(line) for line in run("texts", treebank, *flags).splitlines()]
    with tempfile.TemporaryDirectory() as folder:
        parsed = Path(folder, "parsed.jsonl")
        parsed.write_text("\n".join(json.dumps(parse.to_json()) for parse in kenmore.parse(rows)))
        return json.loads(run("score", treebank, parsed))["f1"]


def score_prepositions(treebank, flags):
    """F1 of passive agents, and of all prepositional arguments."""
    trees = list(sources.treebank(treebank))
    recase = {"--upper": str.upper, "--lower": str.lower}.get("".join(flags), str)
    texts = ["".join(recase(c) if len(recase(c)) == 1 else c for c in text) for text, _ in trees]
    counts = np.zeros((2, 3))
    for (_, words), parse in zip(trees, kenmore.parse(texts), strict=True):
        key = list(prepositional_key(words))
        guesses = {
            (
                clause.verb.head,
                phrase.head,
                clause.voice == "passive" and phrase.preposition == "by",
            )
            for clause in parse.clauses
            for phrase in clause.prepositional
            if clause.verb.lemma.split()[0] != "be"
        }
        for row, agents_only in enumerate((True, False)):
            wanted = [(verb, heads) for verb, heads, agent in key if agent or not agents_only]
            guessed = {guess[:2] for guess in guesses if guess[2] or not agents_only}
            right = sum(any((verb, head) in guessed for head in heads) for verb, heads in wanted)
            counts[row] += right, len(guessed), len(wanted)
    return [2 * right / (guessed + wanted) for right, guessed, wanted in counts]


def prepositional_key(words):
    """Any word of a name, a compound or a date may be its head."""
    for index, word in enumerate(words):
        parts = [other for other in words if other.head == index]
        heads = {
            word.start,
            *(p.start for p in parts if p.family in ("flat", "compound", "nummod")),
        }
        heads |= {p.start for p in parts if p.relation == "nmod:unmarked"}
        for edge in word.enhanced.split("|"):
            governor, relation, *detail = [*edge.split(":"), ""]
            marked = detail[0] not in ("", "unmarked", "tmod", "npmod")
            if relation == "obl" and marked and governor.isdigit():
                verb = words[int(governor) - 1]
                if verb.upos == "VERB" and verb.lemma != "be":
                    yield verb.start, heads, detail[0] == "agent"


def main():
    parser = common.arguments(__doc__)
    parser.add_argument("--split", choices=("dev", "test"), default="dev")
    options = parser.parse_args()
    scorer = options.data.parent / "tools" / "score_clauses.py"
    print_heading("Treebank", "Case", "Subjects and objects", "Passive agents", "Prepositional")
    for name in sources.TREEBANKS:
        treebank = options.data / name / f"{options.split}.conllu.gz"
        for case, flags in CASES.items():
            figures = score(scorer, treebank, flags), *score_prepositions(treebank, flags)
            print_row(name, case, *(f"{figure:.3f}" for figure in figures))


if __name__ == "__main__":
    main()
