"""Parses in brief, for tests to compare."""

import kenmore


def outline(text):
    """Each clause as "verb: slot=heads", in lower case."""

    def head(phrase):
        word = text[phrase.head : phrase.end].split()[0]
        return f"{phrase.preposition} {word}" if phrase.preposition else word

    def slots(clause):
        filled = clause.slots
        return " ".join(f"{s[:3]}={'+'.join(map(head, getattr(clause, s)))}" for s in filled)

    return [f"{head(c.verb)}: {slots(c)}".lower() for c in kenmore.parse(text).clauses]


def frames(text, domain, **options):
    """Each frame as its concept, with the text of each slot's fillers."""
    return [
        (frame.concept, {slot: [p.text for p in phrases] for slot, phrases in frame.slots.items()})
        for frame in kenmore.parse(text, domain=domain, **options).frames
    ]
