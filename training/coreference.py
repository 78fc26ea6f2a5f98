"""GUM's entities beside the analyzer's mentions, and the case base that holds their links."""

from pathlib import Path

import numpy as np

from kenmore.cases import CaseBase
from kenmore.circus.domains.domain import load_domain
from kenmore.circus.phrases import Relation
from kenmore.english.batch import read_batch
from kenmore.kernel.compiler import NONE, Array
from kenmore.resolvers.coreference.anaphors import CASES, context_of
from kenmore.resolvers.coreference.candidates import find_candidates
from kenmore.resolvers.coreference.entities import join_by_rule
from kenmore.resolvers.resolution import analyze
from training import sources


class Key:
    """Documents as the analyzer reads them, with each mention's true entity, or NONE."""

    def __init__(self, data: Path, split: str, capitals: bool = False) -> None:
        documents = list(sources.entities(data / "gum_open" / f"{split}.conllu.gz"))
        texts = [_upper(text) if capitals else text for text, _ in documents]
        self.batch = read_batch(texts)
        self.analysis = analyze(self.batch, load_domain(None))
        self.text, self.mentions = join_by_rule(self.batch, self.analysis)
        numbers: dict[tuple[int, str], int] = {}
        starts, ends = self.batch.tokens["start"], self.batch.tokens["end"]
        firsts, lasts = starts[self._openings()], ends[self.mentions["stop"] - 1]
        self.entities = np.full(len(self.mentions), NONE)
        for origin, (_, spans) in zip(self.batch.origins.tolist(), documents, strict=False):
            # A mention takes the shortest true span that holds its end, and whose head it holds.
            for span in sorted(spans, key=lambda span: span.start - span.end):
                held = (firsts <= origin + span.head) & (origin + span.head < lasts)
                number = numbers.setdefault((origin, span.entity), len(numbers))
                self.entities[held & (lasts <= origin + span.end + 1)] = number

    def _openings(self) -> Array:
        """Each mention's first token. To GUM, "the actor Ann Lee" is one mention, not two."""
        phrases = self.analysis.phrases[self.mentions["phrase"]]
        hosts = self.analysis.phrases[phrases["governor"]]
        close = (phrases["relation"] == Relation.APPOSITIVE) & (hosts["stop"] == phrases["first"])
        bodies = np.where(close, hosts["body"], phrases["body"])
        return np.where(self.mentions["phrase"] == NONE, self.mentions["start"], bodies)

    def same(self, mentions: Array, others: Array) -> Array:
        entities = self.entities[mentions]
        return (entities == self.entities[others]) & (entities != NONE)

    def cases(self) -> tuple[Array, Array]:
        """The candidates, and whether each is its anaphor's antecedent."""
        candidates = find_candidates(self.text, self.mentions)
        return candidates, self.same(candidates["anaphor"], candidates["mention"])


def _upper(text: str) -> str:
    return "".join(c.upper() if len(c.upper()) == 1 else c for c in text)


def build(data: Path) -> None:
    candidates, solutions = Key(data, "train").cases()
    base = CaseBase()
    base.extend(context_of(candidates), solutions)
    np.savez_compressed(CASES, **base.to_arrays())
