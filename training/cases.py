"""The treebanks' answers to the structural tasks, and the bundled case bases that hold them."""

from collections.abc import Hashable, Iterator
from pathlib import Path

import numpy as np

from kenmore.circus.phrases import Relation
from kenmore.english.lexicon import DATA
from kenmore.english.tags import Tag
from kenmore.kernel.compiler import NONE
from kenmore.resolvers.apposition import Apposition
from kenmore.resolvers.attachment import NOUN, VERB, Attachment
from kenmore.resolvers.scene import Scene
from kenmore.resolvers.task import Resolver
from kenmore.resolvers.whirlpool.candidates import Whirlpool
from kenmore.resolvers.whirlpool.thesis import Solution, ThesisWhirlpool
from training.examples import Examples, treebanks


class Key:
    """Sentences as the network parses them, beside their true trees."""

    def __init__(self, examples: Examples) -> None:
        self.scene, self.targets = Scene.of(examples.texts), examples.targets
        self.origins = np.repeat(examples.bounds[:-1], np.diff(examples.bounds))
        self.governors = np.where(
            self.targets["governor"] == NONE, NONE, self.targets["governor"] + self.origins
        )
        self.phrases = self.scene.phrase_of(np.arange(len(self.targets)))

    def head(self, token: int) -> int:
        """The true head of the phrase that holds a token, or NONE."""
        phrase = self.scene.phrases[self.phrases[token]]
        heads = [t for t in range(phrase["body"], phrase["stop"]) if self.governors[t] != NONE]
        return heads[0] if heads and self.phrases[token] != NONE else NONE

    def antecedents(self, token: int) -> list[tuple[int, ...]]:
        """Each acceptable antecedent, as phrases. Joined nouns are one; appositives are several."""
        head, relations = self.head(token), self.targets["relation"]
        if head == NONE:
            return [()]
        # The treebanks do not always tag "where" as relative, but it then hangs on its clause.
        for _ in range(8 if self.targets["tag"][token] == Tag.RELATIVE else 2):
            if relations[head] == Relation.RELATIVE and self.governors[head] < token:
                break
            head = self.governors[head]
        else:
            return [()]
        host = self.governors[head]
        while relations[host] == Relation.APPOSITIVE and self.governors[host] < host:
            host = self.governors[host]
        later = [t for t in range(host + 1, token) if self.governors[t] == host]
        joined = (host, *(t for t in later if relations[t] == Relation.CONJUNCT))
        options = [joined, *((t,) for t in later if relations[t] == Relation.APPOSITIVE)]
        return [tuple(self.phrases[list(option)].tolist()) for option in options]

    def whirlpool(self, token: int) -> int | None:
        first = self.antecedents(token)[0]
        distance = int(self.phrases[token] - first[0]) if first else 0
        return distance if distance in Whirlpool().options(self.scene, token) else None

    def thesis_whirlpool(self, task: ThesisWhirlpool, token: int) -> Solution | None:
        """None if no antecedent is among the phrases that the case describes."""
        named = {phrase: name for name, phrase in task.positions(self.scene, token).items()}
        options = [o for o in self.antecedents(token) if all(phrase in named for phrase in o)]
        return tuple(tuple(named[phrase] for phrase in option) for option in options) or None

    def attachment(self, token: int) -> str | None:
        own, head = self.phrases[token], self.head(token)
        candidates = {own - 1: NOUN, self.scene.phrases["governor"][own - 1]: VERB}
        return None if head == NONE else candidates.get(self.phrases[self.governors[head]])

    def apposition(self, token: int) -> str | None:
        known = {Relation.CONJUNCT: "conjunct", Relation.APPOSITIVE: "appositive"}
        return known.get(self.targets["relation"][self.head(token)])

    def quadruples(self) -> Iterator[list[str]]:
        scene = self.scene

        def word(token: int) -> str:
            spelled = scene.text[slice(*scene.batch.tokens[["start", "end"]][token].tolist())]
            return spelled.title() if scene.readings["tag"][token] == Tag.NAME else spelled.lower()

        for token in Attachment().arises(scene):
            noun, phrase = scene.phrases[self.phrases[token] - 1 :][:2]
            tokens = (
                scene.phrases["head"][noun["governor"]],
                noun["head"],
                phrase["body"] - 1,
                token,
            )
            if solution := self.attachment(token):
                yield [*map(word, tokens), solution]


def taught(resolver: Resolver, scene: Scene, answers: dict[int, Hashable]) -> Resolver:
    known = {token: solution for token, solution in answers.items() if solution is not None}
    resolver.learn(scene, np.array(list(known)), list(known.values()))
    return resolver


def build(data: Path) -> None:
    key = Key(treebanks(data, "train"))
    whirlpool, apposition, scene = Whirlpool(), Apposition(), key.scene
    answers = {
        "whirlpool": (whirlpool, {t: key.whirlpool(t) for t in whirlpool.arises(scene)}),
        "apposition": (apposition, {t: key.apposition(t) for t in apposition.arises(scene)}),
    }
    for name, (task, solutions) in answers.items():
        np.savez_compressed(
            DATA / f"{name}.npz", **taught(Resolver(task), scene, solutions).to_arrays()
        )
    # "Of" all but always goes with the noun, and sorting leaves no trace of the texts.
    lines = sorted("\t".join(row) for row in key.quadruples() if row[2] != "of")
    (DATA / "attachment.tsv").write_text("\n".join(lines) + "\n", "utf-8")
