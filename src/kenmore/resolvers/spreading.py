"""Analyse training documents a batch at a time, on any workers, as if they were one batch."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from kenmore.circus.analysis import Analysis
from kenmore.circus.domains.domain import Domain
from kenmore.corpus import Document
from kenmore.english.batch import batches_of, read_batch
from kenmore.kernel.compiler import NONE
from kenmore.resolvers.resolution import analyze
from kenmore.workers import Team

SAMPLE = Document(
    "",
    "Acme Corp, a maker of pumps, said on Monday that it paid $5 million for the plant of a firm "
    "in Peru, which the mayor, Ana Ruiz, who was killed in an attack by rebels, had opened.",
)
_BUFFERS = "subject object indirect predicate particle lb antecedent gap stranded"
# For each table of an analysis, its fields that number the rows of another.
_REFERENCES = {
    "readings": {"phrases": "lick waiting previous"},
    "phrases": {"readings": "first body head stop", "phrases": f"governor {_BUFFERS}"},
    "links": {"phrases": "trigger filler preposition"},
    "frames": {
        "sentences": "sentence",
        "phrases": "phrase",
        "readings": "token first last",
        "fills": "first_fill stop_fill",
    },
    "fills": {"phrases": "filler preposition"},
    "answers": {"readings": "governor antecedent"},
}


def analyze_all(documents: Sequence[Document], domain: Domain, team: Team) -> Analysis:
    bare = (Document(document.id, document.text, place=document.place) for document in documents)
    parts, before = [], dict.fromkeys([*_REFERENCES, "sentences"], 0)
    for part in team.map(
        partial(_analyze, domain), batches_of(bare), lambda: _analyze(domain, [SAMPLE])
    ):
        parts.append(_renumbered(part, before))
        before["sentences"] += len(part.phrase_openings) - 1
        for table in _REFERENCES:
            before[table] += len(getattr(part, table))
    whole = Analysis(
        *(np.concatenate(columns, dtype=columns[0].dtype) for columns in zip(*parts, strict=True))
    )
    return whole._replace(
        phrase_openings=np.append(0, whole.phrase_openings),
        link_openings=np.append(0, whole.link_openings),
    )


def _analyze(domain: Domain, documents: Sequence[Document]) -> Analysis:
    return analyze(read_batch([document.text for document in documents]), domain)


def _renumbered(part: Analysis, before: dict[str, int]) -> Analysis:
    """A copy that follows so many rows of each table. Its openings lack the first."""
    tables = {table: getattr(part, table).copy() for table in _REFERENCES}
    for table, references in _REFERENCES.items():
        for target, fields in references.items():
            for field in fields.split():
                column = tables[table][field]
                column += (column != NONE) * np.int32(before[target])
    return Analysis(
        phrase_openings=part.phrase_openings[1:] + before["phrases"],
        link_openings=part.link_openings[1:] + before["links"],
        **tables,
    )
