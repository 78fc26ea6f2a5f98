"""The case base of words, and retrieval from it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self, TypeAlias

import numpy as np

from kenmore.cases import CaseBase, Feature, Neighbours
from kenmore.cases.selection import Tree, gain_ratios
from kenmore.cases.voting import Scheme
from kenmore.corpus.words import COLUMNS, Words
from kenmore.errors import DataError
from kenmore.kernel.compiler import NONE, Array
from kenmore.kernel.ranges import places_within
from kenmore.resolvers.maytag.function_words import is_function_word
from kenmore.resolvers.maytag.likeness import Likeness, pooled
from kenmore.resolvers.maytag.passage import Passage
from kenmore.resolvers.maytag.taxonomy import Taxonomy
from kenmore.resolvers.maytag.traits import Traits, traits_of
from kenmore.resolvers.scene import Context, Definitions, Scene

Codes: TypeAlias = dict[str, Array]  # For each solution feature, each token's code or NONE.

_CONTEXT = 0.3  # What the 33 features weigh together, beside a likeness of at most 1.
_SAME_WORD = 0.05


@dataclass(frozen=True)
class Setting:
    k: int = 10
    vectors: bool = True  # Without them, it is the paper's MayTag.
    analyzer: bool = True  # Whether the analyzer's tags and phrases are among the traits.


SETTINGS = {"default": Setting(), "paper": Setting(vectors=False, analyzer=False)}


class Retrieval(NamedTuple):
    """The answers to one solution feature for some tokens."""

    solution: str
    tokens: Array
    codes: Array
    neighbours: Neighbours
    same: Array  # Whether each neighbour is the same word. If any is, only those voted.


@dataclass
class MayTag:
    """It holds its training words, from which the cases are made again when they are needed."""

    words: Words
    setting: Setting
    likeness: Likeness | None = None
    weights: dict[str, dict[str, float]] = field(default_factory=dict)  # For each solution feature.

    @classmethod
    def train(cls, words: Words, setting: Setting) -> Self:
        self = cls(words, setting)
        if not words.tags or not len(self.tokens):
            raise DataError(
                f"{words.name} has no tagged words to learn from. Put a tab and a tag after each."
            )
        if setting.vectors:
            targets = [
                (taxonomy.taught[:, None] == np.arange(len(taxonomy.tags))).astype(np.float32)
                for taxonomy in self.taxonomies.values()
            ]
            self.likeness = Likeness.fit(self._traits(self.passage.scene), targets)
        self.weights = {name: self._select(name) for name in words.tags}
        return self

    @cached_property
    def passage(self) -> Passage:
        return Passage.read(self.words, self.words.sentences())

    @cached_property
    def taxonomies(self) -> dict[str, Taxonomy]:
        owners, keys = self.passage.owners, self.passage.scene.batch.tokens["key"]
        return {n: Taxonomy(tags, owners, keys, n == "pos") for n, tags in self.words.tags.items()}

    @cached_property
    def tokens(self) -> Array:
        """The token of each case."""
        tagged = np.all([t.taught != NONE for t in self.taxonomies.values()], axis=0)
        return np.flatnonzero(tagged & ~self._looked_up(self.passage.scene))

    @cached_property
    def base(self) -> CaseBase:
        return self.cases(Feature())

    @cached_property
    def _relaxed_base(self) -> CaseBase:
        """From scratch, any overlap on a following word is a full match (5.5.2)."""
        return self.cases(Feature(partial=1))

    def cases(self, following: Feature) -> CaseBase:
        scene, taught = self.passage.scene, {n: t.taught for n, t in self.taxonomies.items()}
        context = scene.describe(self.tokens, self.definitions(scene, taught))
        context |= {name: rows[self.tokens] for name, rows in self.vectors(scene).items()}
        base = CaseBase({n: following if n.startswith("fol") else Feature() for n in context})
        # Codes are stored one up, because to the engine 0 is no answer.
        base.extend(context, {name: codes[self.tokens] + 1 for name, codes in taught.items()})
        return base

    def definitions(self, scene: Scene, codes: Codes) -> Definitions:
        keys = scene.batch.tokens["key"]
        known = {name: self.taxonomies[name].known(codes[name], keys) for name in codes}
        return Definitions(*(known.get(name, np.zeros_like(keys)) for name in COLUMNS))

    def tag(self, scene: Scene, given: Codes | None = None) -> tuple[Codes, list[Retrieval]]:
        """Tag the parsed words that have no code in `given`, or all of them from scratch."""
        keys, closed = scene.batch.tokens["key"], self._looked_up(scene)
        codes = {}
        for name, taxonomy in self.taxonomies.items():
            codes[name] = (given or {}).get(name, np.full(len(keys), NONE)).copy()
            listed = closed & (codes[name] == NONE)
            codes[name][listed] = taxonomy.usual(keys[listed])
        unknown = np.any([c == NONE for c in codes.values()], axis=0)
        tokens = np.flatnonzero(unknown & scene.chosen[scene.sentences])
        if not len(tokens):
            return codes, []
        vectors, known = self.vectors(scene), self.definitions(scene, codes)
        # From scratch the neighbours' tags are guesses, which add too little to wait for.
        alone = self.setting.vectors and given is None
        base, retrievals = self._relaxed_base if given is None else self.base, []
        for wave in [tokens] if alone else _waves(tokens, scene.sentences[tokens]):
            context = {"word": keys[wave]} if alone else scene.describe(wave, known)
            context |= {name: rows[wave] for name, rows in vectors.items()}
            for name, column in codes.items():
                retrievals.append(found := self.solve(base, name, wave, context))
                column[wave] = np.where(column[wave] == NONE, found.codes, column[wave])
                getattr(known, name)[wave] = self.taxonomies[name].symbols[column[wave]]
        return codes, retrievals

    def solve(self, base: CaseBase, solution: str, tokens: Array, context: Context) -> Retrieval:
        """One retrieval for each solution feature, with a preference for the same word (5.4)."""
        weights = {name: w for name, w in self.weights[solution].items() if name in context}
        found = base.retrieve({n: context[n] for n in weights}, self.setting.k, weights=weights)
        same = base.column("word")[found.ids] == context["word"].view(np.int64)[found.queries]
        scheme: Scheme = "similarity" if self.setting.vectors else "majority"
        codes = base.vote(found, solution, scheme=scheme, mask=same).winners - 1
        return Retrieval(solution, tokens, codes, found, same)

    def _select(self, solution: str) -> dict[str, float]:
        """Words are kept out of the trees, which would split on them and learn nothing else."""
        features = [name for name in self.base.features if not name.endswith("word")]
        if not self.setting.vectors:
            return Tree.grow(self.base, solution, features=features).weights or {"word": 1.0}
        ratios = gain_ratios(self.base, solution, features=features)
        scale = _CONTEXT / (sum(ratios.values()) or 1)
        return {n: scale * r for n, r in ratios.items() if r} | {solution: 1, "word": _SAME_WORD}

    def _looked_up(self, scene: Scene) -> Array:
        """The default has cases for function words too, since a name can hold one."""
        return is_function_word(scene.batch.tokens) & (not self.setting.vectors)

    def _traits(self, scene: Scene) -> Traits:
        tokens = np.flatnonzero(scene.chosen[scene.sentences])
        return traits_of(scene, tokens, self.setting.analyzer)

    def vectors(self, scene: Scene) -> Context:
        """Each token's likeness, under the name of its solution feature."""
        if self.likeness is None:
            return {}
        traits, vectors = self._traits(scene), {}
        sizes = [len(taxonomy.tags) for taxonomy in self.taxonomies.values()]
        for name, shares in zip(self.taxonomies, self.likeness.shares(traits, sizes), strict=True):
            if name in ("general", "specific"):
                shares = pooled(shares, traits)
            vectors[name] = np.zeros((len(scene.sentences), shares.shape[1]), np.float32)
            vectors[name][scene.chosen[scene.sentences]] = np.sqrt(shares)
        return vectors


def _waves(tokens: Array, sentences: Array) -> Iterator[Array]:
    """The first of these tokens in every sentence, then the second, and so on."""
    places = places_within(sentences)
    return (tokens[places == place] for place in range(places.max() + 1))
