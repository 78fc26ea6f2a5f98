"""Antecedents of relative pronouns, by 10-fold cross-validation by document over both treebanks.

The thesis's corpus is not public. An answer is right if it is the whole antecedent, with all its
conjuncts, or any one of its appositives, or none where there is none.
"""

from functools import cache
from itertools import product

import numpy as np

from benchmarks import common
from benchmarks.common import print_heading, print_row
from kenmore.cases import Biases, search_biases, split
from kenmore.circus.phrases import Place, Relation
from kenmore.resolvers.task import Resolver
from kenmore.resolvers.whirlpool.candidates import Whirlpool
from kenmore.resolvers.whirlpool.thesis import LATEST, ThesisWhirlpool, right_to_left
from kenmore.triage.curves import Share
from training import sources
from training.cases import Key, taught
from training.examples import treebanks

RECENCY = {"relabel": right_to_left, "recency": True}
TABLE_8_8 = {
    "Baseline without its built-in recency": ThesisWhirlpool(most_recent=False),
    "Baseline": ThesisWhirlpool(),
    "+ recency": ThesisWhirlpool(Biases(**RECENCY)),
    "+ restricted memory (5)": ThesisWhirlpool(Biases(**RECENCY, memory=5)),
    "+ subject accessibility (2)": ThesisWhirlpool(Biases(**RECENCY, memory=5, focus=("s", 2))),
}
CANDIDATES = [
    Biases(relabel=relabel, recency=recency, memory=memory, focus=focus)
    for relabel, recency, memory, focus in product(
        (None, right_to_left), (False, True), (None, 5, 8), (None, ("s", 2))
    )
]


class Trial:
    def __init__(self, data, splits):
        parts = [treebanks(data, name) for name in splits]
        examples = sum(parts[1:], parts[0])
        self.key = Key(examples)
        self.scene, self.tokens = self.key.scene, Whirlpool().arises(self.key.scene)
        owners = {t: d for s in splits for t, d in sources.documents(data, s).items()}
        sentences = examples.bounds.searchsorted(self.tokens, "right") - 1
        self.documents = np.array([owners[examples.texts[s]] for s in sentences])
        self.unseen = sentences >= len(parts[0].texts)  # By the network, in its own training.
        self.who = np.isin(self.tokens, self.scene.occurrences("who"))

    def judge(self, found):
        """`found` has the phrases of each pronoun's antecedent."""
        return np.array([found[t] in map(set, self.key.antecedents(t)) for t in self.tokens])

    def with_conjuncts(self, token, phrase):
        phrases = self.scene.phrases
        later = range(phrase + 1, self.key.phrases[token]) if phrase >= 0 else ()
        joined = (p for p in later if phrases[p]["relation"] == Relation.CONJUNCT)
        return {phrase, *(p for p in joined if phrases[p]["governor"] == phrase)} - {-1}

    def most_recent(self, nouns_only=False):
        previous = self.scene.readings["previous"][self.tokens]
        taken = (previous >= 0) & (
            (self.scene.phrases["kind"][previous] == Place.NOUN) | (not nouns_only)
        )
        return self.judge(
            {t: {p} if ok else set() for t, p, ok in zip(self.tokens, previous, taken, strict=True)}
        )

    @cache  # noqa: B019 (there is one trial)
    def solutions(self, task):
        key, thesis = self.key, isinstance(task, ThesisWhirlpool)
        return {
            t: key.thesis_whirlpool(task, t) if thesis else key.whirlpool(t) for t in self.tokens
        }

    def cross_validate(self, choose):
        """`choose` gives the task for the positions of a fold's training pronouns."""
        found = {}
        for train, test in split(self.documents, 10):
            task = choose(train)
            known = {token: self.solutions(task)[token] for token in self.tokens[train]}
            guesses = taught(Resolver(task), self.scene, known).guesses(
                self.scene, self.tokens[test]
            )
            for token in self.tokens[test]:
                if token not in guesses:
                    found[token] = set()
                elif isinstance(task, ThesisWhirlpool):
                    named = task.positions(self.scene, token)
                    found[token] = {named[name] for name in guesses[token][0]}
                else:
                    phrase = task.antecedent(self.scene, token, guesses[token])
                    found[token] = self.with_conjuncts(token, phrase)
        return self.judge(found)

    def search(self, train):
        """The biases that cross-validate best within one fold's training documents."""
        task = ThesisWhirlpool()
        train = [n for n in train if self.solutions(task)[self.tokens[n]] is not None]
        cases = task.context(self.scene, self.tokens[train])
        solutions = [self.solutions(task)[token] for token in self.tokens[train]]
        options = {"latest": LATEST, "folds": 5, "groups": self.documents[train]}
        return ThesisWhirlpool(search_biases(cases, solutions, CANDIDATES, **options)[0][0])


def main():
    parser = common.arguments(__doc__)
    parser.add_argument("--splits", nargs="+", default=["train", "dev"], help="`train` first")
    options = parser.parse_args()
    trial, default = Trial(options.data, options.splits), Whirlpool()
    recent = trial.most_recent()
    draws = np.random.default_rng(0).integers(len(recent), size=(1000, len(recent)))

    def report(name, right):
        removed = 1 - (~right[draws]).sum(axis=1) / (~recent[draws]).sum(axis=1)
        low, high = np.quantile(removed, [0.025, 0.975])
        errors = f"{1 - (~right).sum() / (~recent).sum():.0%} ({low:.0%} to {high:.0%})"
        parts = (f"{right[part].mean():.1%}" for part in (trial.who, trial.unseen))
        print_row(name, Share.of(right), errors, *parts)

    parts = f"“who” ({trial.who.sum()})", f"Outside `train` ({trial.unseen.sum()})"
    print_heading("Representation", "Right", "Errors removed", *parts)
    report("Most recent phrase", recent)
    report("The same, or none if it is no noun", trial.most_recent(nouns_only=True))
    for name, task in TABLE_8_8.items():
        report(name, trial.cross_validate(lambda _, task=task: task))
    report("Biases by nested search", trial.cross_validate(trial.search))
    report("Default: a case for each candidate", trial.cross_validate(lambda _: default))


if __name__ == "__main__":
    main()
