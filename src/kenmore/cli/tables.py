"""Results as the cells of a spreadsheet."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from kenmore.autoslog.records import Precedent
    from kenmore.circus.views import Parse, Phrase
    from kenmore.model.results import Pattern, Prediction
    from kenmore.triage.evidence import Evidence

Cells = list[dict[str, Any]]


def describe_label(label: Any) -> Any:
    return "; ".join(map(str, label)) if isinstance(label, list) else label


def describe_record(evidence: Evidence | Pattern, label: Any) -> str:
    return f'{evidence.relevant} of {evidence.total} in training were "{label}"'


def describe_phrase(phrase: Phrase, classed: bool = False) -> str:
    mark = f"[{phrase.classes[0]}]" if classed and phrase.classes else None
    attached = (describe_phrase(other, classed) for other in phrase.attached)
    return " ".join(filter(None, [phrase.preposition, *phrase.text.split(), mark, *attached]))


def prediction_cells(prediction: Prediction) -> Cells:
    label, score, decision = describe_label(prediction.label), prediction.score, prediction.decision
    cells = {"label": label, "score": round(score, 6), "decision": decision}
    cells |= dict.fromkeys(("evidence", "pattern", "record", "precedents"), "")
    for best in prediction.evidence[:1]:
        cells["evidence"], cells["pattern"] = " ".join(best.text.split()), best.pattern
        cells["record"] = describe_record(best, prediction.explanations[0].label)
        cells["precedents"] = "\n".join(map(_describe_precedent, best.precedents))
    if len(prediction.scores) > 1:
        cells |= {f"score: {name}": round(value, 6) for name, value in prediction.scores.items()}
    return [cells]


def clause_cells(parse: Parse) -> Cells:
    return [
        {
            "sentence": " ".join(sentence.text.split()),
            "verb": describe_phrase(clause.verb),
            "voice": clause.voice,
            **{s: "; ".join(map(describe_phrase, getattr(clause, s))) for s in clause._fields[2:]},
        }
        for sentence in parse.sentences
        for clause in sentence.clauses
    ]


def pattern_cells(entry: Pattern) -> Cells:
    return [{**entry._asdict(), "examples": "\n".join(map(_describe_precedent, entry.examples))}]


def _describe_precedent(precedent: Precedent) -> str:
    return f"{precedent.id} ({describe_label(precedent.label)}): {' '.join(precedent.text.split())}"
