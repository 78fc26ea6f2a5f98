"""A model's operations, from documents as they were sent to each result's JSON."""

from collections.abc import Iterator
from typing import Any

from kenmore.corpus import Document
from kenmore.corpus.output_rows import encoded
from kenmore.errors import DataError
from kenmore.model.model import EVIDENCE, Model
from kenmore.web import schemas

SAMPLE = "Acme Corp, a maker of pumps, said that it paid $5 million for a plant in Peru on Monday."

Numbered = list[tuple[int, schemas.Document]]  # By position in their own request.


class Service:
    """`unable` says why, for each operation that the model cannot do."""

    OPERATIONS = "classify", "extract", "parse"

    def __init__(self, model: Model) -> None:
        self.model, self.unable = model, dict[str, str]()
        for name, need in ("classify", model.require_filter), ("extract", model.require_extractor):
            try:
                need()
            except DataError as error:
                self.unable[name] = str(error)

    def classify(self, sent: Numbered, evidence: int = EVIDENCE) -> Iterator[bytes]:
        return _encoded(sent, self.model.stream(_documents(sent), evidence=evidence))

    def extract(self, sent: Numbered) -> Iterator[bytes]:
        return _encoded(sent, self.model.stream_events(_documents(sent)))

    def parse(self, sent: Numbered) -> Iterator[bytes]:
        return _encoded(sent, self.model.stream_parses(_documents(sent)))

    def warm_up(self) -> None:
        """Load the data and the compiled code. The model's own precedents reach the most of it."""
        patterns = [p for role in (None, *self.model.roles) for p in self.model.patterns(role, 10)]
        texts = [SAMPLE, *(example.text for pattern in patterns for example in pattern.examples)]
        sent = [(1, schemas.Document.model_construct(text=text)) for text in texts]
        for name in self.OPERATIONS:
            if name not in self.unable:
                list(getattr(self, name)(sent))


def _documents(sent: Numbered) -> list[Document]:
    return [Document(str(n), d.text, fields={"date": d.date}) for n, (_, d) in enumerate(sent)]


def _encoded(sent: Numbered, results: Iterator[tuple[Document, Any]]) -> Iterator[bytes]:
    for (number, document), (_, result) in zip(sent, results, strict=True):
        record = result.to_json()
        record["id"] = str(number) if document.id is None else document.id
        yield encoded(record)
