"""What the HTTP API takes and gives. The results are described here, and made by `to_json`."""

import datetime
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import BaseModel, BeforeValidator, ConfigDict, Discriminator, Field, Tag

from kenmore.english.specialists import read_date

MOST_DOCUMENTS = 10_000

Id: TypeAlias = Annotated[str, Field(strict=True)] | Annotated[int, Field(strict=True)]
Date: TypeAlias = Annotated[datetime.date, BeforeValidator(read_date)]
Label: TypeAlias = str | bool | int | float
Status: TypeAlias = Literal["asserted", "negated", "uncertain"]


class Shape(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Document(Shape):
    text: str
    id: Id | None = Field(None, description="Returned as given. Without one, the position from 1.")
    date: Date | None = Field(None, description="What “yesterday” counts from.")


Documents: TypeAlias = Annotated[
    Annotated[Document, Tag("one")]
    | Annotated[list[Document], Field(max_length=MOST_DOCUMENTS, fail_fast=True), Tag("batch")],
    Discriminator(lambda body: "batch" if isinstance(body, list) else "one"),
]


class Offsets(Shape):
    """They count code points of the text, not UTF-16 units."""

    start: int
    end: int


class Span(Offsets):
    text: str


class Record(Shape):
    """`relevant` of the `total` training texts with the pattern had the label."""

    relevant: int
    total: int


class Precedent(Shape):
    """A training sentence, with its document's id and label."""

    id: str
    label: Label | list[Label]
    text: str


class Evidence(Span):
    """A sentence, what it adds to the logit, and the pattern that leads it."""

    weight: float
    pattern: str
    match: Offsets
    record: Record
    precedents: list[Precedent]


class Explanation(Shape):
    """logit(score) = bias + the evidence's weights + remainder."""

    label: Label | list[Label]
    score: float
    evidence: list[Evidence]
    bias: float
    remainder: float


class Prediction(Explanation):
    id: Id
    decision: Literal["accept", "review", "reject"]
    scores: dict[str, float] = Field({}, description="By label, if there are more than two.")
    further_labels: list[Explanation] = []


class RoleRecord(Shape):
    """In training, the pattern found this role `right` times of `total`."""

    right: int
    total: int


class RolePrecedent(Shape):
    id: str
    answer: str
    text: str


class Filler(Span):
    score: float
    pattern: str
    match: Span
    record: RoleRecord
    precedents: list[RolePrecedent]
    mentions: list[Span]


class Fill(Shape):
    value: str
    of: str = ""


class Event(Shape):
    type: str
    status: Status
    score: float
    roles: dict[str, list[Filler]]
    evidence: list[Span]
    template: dict[str, list[Fill] | None] = Field({}, description="If the domain has one.")
    review: dict[str, list[Filler]] = Field({}, description="Those short of the precision asked.")


class Extraction(Shape):
    id: Id
    events: list[Event]


class Phrase(Span):
    head: int = Field(description="The offset of the head word.")
    lemma: str
    classes: list[str] = []
    preposition: str = ""
    value: dict[str, Any] = Field({}, description="A date, amount or place in canonical form.")
    attached: list["Phrase"] = []
    apposed: list["Phrase"] = []


class Clause(Shape):
    verb: Phrase
    voice: Literal["active", "passive"]
    status: Status
    role: str
    antecedent: int | None
    subject: list[Phrase]
    object: list[Phrase]
    indirect: list[Phrase]
    predicate: list[Phrase]
    prepositional: list[Phrase]
    time: list[Phrase]


class Frame(Shape):
    concept: str
    node: str
    trigger: Phrase
    status: Status
    antecedent: int | None
    slots: dict[str, list[Phrase]]


class Parse(Shape):
    id: Id
    clauses: list[Clause]
    frames: list[Frame]


class Health(Shape):
    status: Literal["ok"]
    version: str
    operations: list[str] = Field(description="Those that this model can do.")
    labels: list[Label]
    roles: list[str]
    most_bytes: int = Field(description="In a request's body.")
    most_documents: int = Field(description="In a batch.")


class Problem(Shape):
    error: str = Field(description="The cause, and what to do about it.")
