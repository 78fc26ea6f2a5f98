"""What taught answers do to other sentences, with the treebanks as the teacher.

Half of the development sentences are taught: the most doubtful questions, or the parser's mistakes.
The parser's choices are then scored on the other half.
"""

import time

import numpy as np

from benchmarks import common
from benchmarks.common import print_heading, print_row
from kenmore.circus.domains.domain import load_domain
from kenmore.english.tags import Tag
from kenmore.resolvers.resolution import analyze
from kenmore.resolvers.taught import TASKS, with_answers
from training.cases import Key
from training.examples import treebanks


def answer_key(key, name):
    """The right solution at each token that has a question and an answer."""
    tokens = TASKS[name].arises(key.scene).tolist()
    if name == "part-of-speech":
        tags = key.targets["tag"]
        return {token: Tag(tags[token]).name.lower() for token in tokens if tags[token] >= 0}
    return {t: solution for t in tokens if (solution := getattr(key, name)(t)) is not None}


def outcomes(key, name, right, domain):
    """Whether each choice is right, and the seconds that the analysis took."""
    analyze(key.scene.batch, domain)
    start = time.perf_counter()
    analysis = analyze(key.scene.batch, domain)
    seconds, taken = time.perf_counter() - start, TASKS[name].taken
    return np.array([taken(key.scene, t, analysis) == right[t] for t in right]), seconds


def answer(key, texts, name, token, solution):
    batch = key.scene.batch
    text = batch.sentences["document"][key.scene.sentences[token]]
    option = next(o for o, own in TASKS[name].named(key.scene, token).items() if own == solution)
    return name, texts[text], int(batch.tokens["start"][token] - batch.origins[text]), option


def main():
    parser = common.arguments(__doc__)
    parser.add_argument("--answers", type=int, default=200, help="the most to teach")
    options = parser.parse_args()
    examples, plain = treebanks(options.data, "dev"), load_domain(None)
    key = Key(examples)
    print_heading("Task", "Taught", "Answers", "Held", "Other choices", "Fixed", "Broken", "Time")
    for name in ("part-of-speech", "attachment", "apposition", "whirlpool"):
        right = answer_key(key, name)
        tokens = np.array(list(right))
        held = key.scene.batch.sentences["document"][key.scene.sentences[tokens]] % 2 == 1
        before, usual = outcomes(key, name, right, plain)
        doubtful = np.argsort(-TASKS[name].doubts(key.scene, tokens), kind="stable")
        for how, places in ("Doubts", doubtful), ("Mistakes", np.flatnonzero(~before)):
            places = places[~held[places]][: options.answers]
            answers = [answer(key, examples.texts, name, t, right[t]) for t in tokens[places]]
            after, seconds = outcomes(key, name, right, with_answers(plain, answers))
            changes = np.sum(held & after & ~before), np.sum(held & before & ~after)
            counts = len(answers), after[places].sum(), held.sum(), *changes
            print_row(name, how, *counts, f"{seconds / usual:.1f}x")


if __name__ == "__main__":
    main()
