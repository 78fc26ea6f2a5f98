"""Filled templates: for a model's events, or for those that a domain finds with no training."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress
from typing import Any, overload

from kenmore.circus.domains.domain import Domain, DomainName, load_domain
from kenmore.corpus import Document
from kenmore.english.batch import batches_of
from kenmore.errors import DataError
from kenmore.extraction.results import Event, Extraction
from kenmore.model.inputs import unlabelled
from kenmore.model.parsing import date_of
from kenmore.templates.filling import Clerk
from kenmore.templates.frames import events_in
from kenmore.templates.revising import revise
from kenmore.templates.story import Story, read_stories


@dataclass(frozen=True)
class DomainExtractor:
    """Stands in for a model, and takes its events from the domain's frames."""

    clerk: Clerk
    columns = None

    @classmethod
    def load(cls, name: DomainName) -> "DomainExtractor":
        if name is None:
            raise DataError(
                'No domain is given. Name a TOML file, or one such as "joint-ventures".'
            )
        domain = load_domain(name)
        if not domain.template.events:
            raise DataError(
                f"{domain.name} does not say which concepts start an event. "
                "Add [template.events], or train a model on answers."
            )
        return cls(Clerk.learn(domain, []))

    @property
    def roles(self) -> list[str]:
        return list(self.clerk.domain.template.roles)

    @property
    def slots(self) -> list[str]:
        return self.clerk.slots

    def stream_events(self, data: Any) -> Iterator[tuple[Document, Extraction]]:
        domain = self.clerk.domain
        for documents in batches_of(unlabelled(data)):
            for document, story in zip(documents, _stories(documents, domain), strict=True):
                events = self.clerk.fill(story, events_in(story, domain.template))
                yield document, Extraction(document.id, events)


@overload
def extract(data: str, *, domain: DomainName) -> Extraction: ...
@overload
def extract(data: Any, *, domain: DomainName) -> list[Extraction]: ...
def extract(data: Any, *, domain: DomainName) -> Extraction | list[Extraction]:
    """The events of one text or of many, with their templates, from a domain and no training."""
    found = [extraction for _, extraction in DomainExtractor.load(domain).stream_events(data)]
    return found[0] if isinstance(data, str) else found


def with_templates(
    clerk: Clerk, documents: list[Document], found: list[list[Event]]
) -> list[list[Event]]:
    """Each document's events. Only the documents that have some are read again."""
    stories = _stories(list(compress(documents, found)), clerk.domain)

    def filled(story: Story, events: list[Event]) -> list[Event]:
        return clerk.fill(story, list(revise(story, clerk.domain.template, events)))

    return [filled(next(stories), events) if events else [] for events in found]


def _stories(documents: list[Document], domain: Domain) -> Iterator[Story]:
    dates = [date_of(document, None) for document in documents]
    return read_stories([document.text for document in documents], dates, domain)
