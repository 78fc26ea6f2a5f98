"""Results as the cells of a spreadsheet."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from kenmore.autoslog.records import Precedent
    from kenmore.circus.views import Parse, Phrase
    from kenmore.extraction.results import Event, Extraction, Filler
    from kenmore.model.results import Pattern, Prediction
    from kenmore.triage.evidence import Evidence

Cells = list[dict[str, Any]]


def describe_label(label: Any) -> Any:
    return "; ".join(map(str, label)) if isinstance(label, list) else label


def describe_record(evidence: Evidence | Pattern, label: Any) -> str:
    return f'{evidence.relevant} of {evidence.total} in training were "{label}"'


def describe_pattern(filler: Filler, role: str) -> str:
    record = f': {filler.right} of {filler.total} in training were "{role}"'
    return filler.pattern + record if filler.total else filler.pattern


def describe_lead(prediction: Prediction) -> str:
    """The record of the first evidence, with a warning if all of it points the other way."""
    best, asked = prediction.evidence[0], prediction.explanations[0].label
    labels = prediction.label if isinstance(prediction.label, list) else [prediction.label]
    record, agrees = describe_record(best, asked), (best.weight > 0) == (asked in labels)
    return record if agrees else f"{record}, but that is too little to decide it"


def describe_reader(prediction: Prediction) -> str:
    """Its share beside the patterns', and the nearest training sentence."""
    assert prediction.reader
    patterns = prediction.remainder + sum(item.weight for item in prediction.evidence)
    nearest = [_describe_precedent(found.precedent) for found in prediction.reader.neighbours[:1]]
    shares = f"weighs {prediction.reader.weight:+.2f}, and the patterns {patterns:+.2f}"
    return "; like ".join([shares, *nearest])


def prediction_cells(prediction: Prediction) -> Cells:
    label, score, decision = describe_label(prediction.label), prediction.score, prediction.decision
    cells = {"label": label, "score": round(score, 6), "decision": decision}
    cells |= dict.fromkeys(("evidence", "pattern", "record", "precedents"), "")
    for best in prediction.evidence[:1]:
        cells["evidence"], cells["pattern"] = _one_line(best.text), best.pattern
        cells["record"] = describe_lead(prediction)
        cells["precedents"] = "\n".join(map(_describe_precedent, best.precedents))
    if prediction.reader:
        cells["close reader"] = describe_reader(prediction)
    if len(prediction.scores) > 1:
        cells |= {f"score: {name}": round(value, 6) for name, value in prediction.scores.items()}
    return [cells]


def event_cells(extraction: Extraction, roles: Sequence[str], slots: Sequence[str] = ()) -> Cells:
    """A row for each event, or one blank row. Once corrected, the table can be trained on."""
    from kenmore.corpus.names import AFTER_ROLES, BEFORE_ROLES, SLOT, column_for

    columns = {role: column_for(role) for role in roles}
    blank = dict.fromkeys([*BEFORE_ROLES, *columns.values(), *AFTER_ROLES], "")
    blank |= {SLOT + slot: "" for slot in slots}
    return [blank | _event_row(event, columns) for event in extraction.events] or [blank]


def _event_row(event: Event, columns: dict[str, str]) -> dict[str, Any]:
    from kenmore.corpus.names import FOR_REVIEW, SLOT

    fillers, template = event.fillers(), (event.template or {}).items()
    surest = sorted((filler for _, filler, _ in fillers), key=lambda filler: -filler.score)
    precedents = [precedent for filler in surest for precedent in filler.precedents]
    doubts = [f"{role}: {_one_line(f.text)} ({f.score:.2f})" for role, f, doubt in fillers if doubt]
    return {
        "type": event.type,
        "status": event.status,
        "score": round(event.score, 6),
        **{columns[role]: _things(found) for role, found in event.roles.items()},
        "sentence": " … ".join(_one_line(sentence.text) for sentence in event.evidence),
        "patterns": "\n".join(describe_pattern(filler, role) for role, filler, _ in fillers),
        "precedent": "".join(map(_describe_precedent, precedents[:1])),
        **{SLOT + slot: "; ".join(map(str, fills or ())) for slot, fills in template},
        **({FOR_REVIEW: "\n".join(doubts)} if doubts else {}),
    }


def _things(fillers: Iterable[Filler]) -> str:
    return "; ".join(_one_line(filler.text) for filler in fillers)


def clause_cells(parse: Parse) -> Cells:
    from kenmore.circus.rows import SLOTS

    return [
        {
            "sentence": _one_line(sentence.text),
            "verb": clause.verb.describe(),
            "voice": clause.voice,
            "status": clause.status,
            **{slot: _joined(getattr(clause, slot)) for slot in SLOTS},
            "values": _values([phrase for slot in clause.slots.values() for phrase in slot]),
        }
        for sentence in parse.sentences
        for clause in sentence.clauses
    ]


def frame_cells(parse: Parse) -> Cells:
    """Every slot of the domain has a column, and one for its values, whatever was found."""
    rows, fixed = [], ("id", "sentence", "concept", "trigger", "status")
    columns = {slot: f"slot: {slot}" if slot in fixed else slot for slot in parse.slot_names}
    blank = dict.fromkeys(
        [*fixed[1:], *(c + end for c in columns.values() for end in ("", " (value)"))], ""
    )
    for sentence in parse.sentences:
        for frame in sentence.frames:
            cells = blank | {"sentence": _one_line(sentence.text), "concept": frame.concept}
            cells |= {"trigger": frame.trigger.describe(), "status": frame.status}
            for slot, phrases in frame.slots.items():
                cells[columns[slot]] = _joined([p._replace(preposition=None) for p in phrases])
                cells[f"{columns[slot]} (value)"] = _values(phrases)
            rows.append(cells)
    return rows or [blank]


def _joined(phrases: list[Phrase]) -> str:
    return "; ".join(phrase.describe() for phrase in phrases)


def _values(phrases: list[Phrase]) -> str:
    return "; ".join(phrase.canonical for phrase in phrases if phrase.value)


def pattern_cells(entry: Pattern) -> Cells:
    names = "pattern", "label", "relevant", "total", "score"
    cells = {name: getattr(entry, name) for name in names}
    return [cells | {"examples": "\n".join(map(_describe_precedent, entry.examples))}]


def _describe_precedent(precedent: Precedent) -> str:
    return f"{precedent.id} ({describe_label(precedent.label)}): {_one_line(precedent.text)}"


def _one_line(text: str) -> str:
    return " ".join(text.split())
