"""Answer keys as a domain's template reads them."""

from dataclasses import replace

from kenmore.circus.domains.domain import Domain
from kenmore.circus.domains.template import QUOTING, Kind, Template
from kenmore.corpus.document import Answer, Document, Mention, Slots
from kenmore.errors import DataError


def recast(document: Document, domain: Domain) -> Document:
    """Give answers that came from keys the types and roles of the domain's template."""
    template = domain.definitions.template
    if not template or not document.answers:
        return document
    answers = []
    for answer in document.answers:
        if answer.template and not any(slot.name in answer.template for slot in template.slots):
            raise DataError(
                f"{document.place}: its key has none of the slots of {domain.name}, such as "
                f'"{template.slots[0].name}". Name another domain, or train without one.'
            )
        answers.append(_recast(answer, answer.template, template) if answer.template else answer)
    return replace(document, answers=tuple(answers))


def _recast(answer: Answer, key: Slots, template: Template) -> Answer:
    roles: dict[str, list[list[Mention]]] = {}
    for slot in template.slots:
        for fill in key.get(slot.name) or () if slot.kind in QUOTING else ():
            if not fill.referents:  # A named thing's title is not another thing.
                roles.setdefault(slot.roles[0], []).append(list(map(Mention, fill.values)))
    types = [fill for slot in template.slots_of(Kind.TYPE) for fill in key.get(slot.name) or ()]
    return Answer(types[0].values[0].lower() if types else answer.type, roles, key)
