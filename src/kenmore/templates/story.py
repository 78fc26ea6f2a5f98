"""A parsed document, indexed by offset, as the rest of this package reads it."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

from kenmore.circus.analysis import Analysis
from kenmore.circus.domains.domain import Domain
from kenmore.circus.phrases import Place
from kenmore.circus.rows import Columns, Row, Rows
from kenmore.english.batch import Batch, read_batch
from kenmore.english.lexicon import lexicon, names
from kenmore.english.tags import Tag
from kenmore.extraction.results import Span
from kenmore.kernel.compiler import NONE, Array
from kenmore.resolvers.coreference.entities import Entities, find_entities
from kenmore.resolvers.coreference.words import Role, traits_of
from kenmore.resolvers.resolution import analyze


class Word(NamedTuple):
    start: int
    end: int
    text: str  # In lower case.
    lemma: str
    tag: int
    role: int
    common: bool  # Whether WordNet has it as an ordinary word.
    plural: bool  # Whether it could be a plural noun.

    @property
    def title(self) -> bool:
        """Whether it can stand before a person's name."""
        return self.role in (Role.TITLE, Role.OFFICE)

    @property
    def suffix(self) -> bool:
        """Whether it can end a company's name."""
        return self.role in (Role.BUSINESS, Role.SUFFIX)


class Story:
    """Noun phrases and frames are rows, as `kenmore parse` writes them.

    A noun also has its `entity`, as the head of the `best` mention, and a frame its `sentence`.
    """

    def __init__(self, rows: Rows, entities: Entities, traits: Array) -> None:
        batch, analysis = rows.columns.batch, rows.columns.analysis
        self.text, self.today, origin = rows.text, rows.today, batch.origins[rows.document]
        own = batch.sentences[rows.sentences.start : rows.sentences.stop]
        span = slice(own["first"][0], own["stop"][-1]) if len(own) else slice(0)
        self._starts, self._ends = (
            (batch.tokens[e][span] - origin).tolist() for e in ("start", "end")
        )
        self._traits = traits[span]
        self._openings = (batch.tokens["start"][own["first"]] - origin).tolist()
        self._closings = (batch.tokens["end"][own["stop"] - 1] - origin).tolist()

        phrases, clauses, self.frames = rows.analyse()
        self.verbs = [clause["verb"] for clause in clauses.values()]
        self.nouns: dict[int, Row] = {}  # By their heads.
        self.entities: dict[int, list[Row]] = defaultdict(list)
        first = next(iter(phrases), 0)
        numbers = slice(first, first + len(phrases))
        kinds, bests = analysis.phrases["kind"][numbers].tolist(), entities.best[numbers].tolist()
        for phrase, kind, best in zip(phrases.values(), kinds, bests, strict=True):
            if kind == Place.NOUN or "value" in phrase:
                phrase["entity"] = phrases[best]["head"]
                self.nouns[phrase["head"]] = phrase
                self.entities[phrase["entity"]].append(phrase)
        self._split_pairs()
        self._heads = sorted(self.nouns)
        for frame in self.frames:
            frame["sentence"] = self.sentence_at(frame["trigger"]["head"])

    def span(self, start: int, end: int) -> Span:
        return Span(start, end, self.text[start:end])

    def sentence(self, number: int) -> Span:
        return self.span(self._openings[number], self._closings[number])

    def sentence_at(self, offset: int) -> int:
        return max(bisect_right(self._openings, offset) - 1, 0)

    def sentences_of(self, spans: Iterable[Span]) -> list[int]:
        return list(dict.fromkeys(self.sentence_at(span.start) for span in spans))

    def nouns_in(self, start: int, end: int) -> list[Row]:
        heads = self._heads[bisect_left(self._heads, start) : bisect_left(self._heads, end)]
        return [self.nouns[head] for head in heads]

    def noun_of(self, start: int, end: int) -> Row | None:
        """The first noun phrase whose head is in a span, or else the one that the span modifies."""
        index = bisect_left(self._heads, start)
        noun = self.nouns[self._heads[index]] if index < len(self._heads) else None
        return noun if noun and noun["start"] < end else None

    def words(self, start: int, end: int) -> list[Word]:
        span = slice(bisect_right(self._ends, start), bisect_left(self._starts, end))
        lemmas, words = names("entries"), []
        for start, end, (lemma, *traits) in zip(
            self._starts[span], self._ends[span], self._traits[span].tolist(), strict=True
        ):
            text = self.text[start:end].lower()
            words.append(Word(start, end, text, text if lemma == NONE else lemmas[lemma], *traits))
        return words

    def best(self, noun: Row) -> Row:
        """The fullest mention of what a phrase refers to."""
        own = self.nouns.get(noun["head"])
        return self.nouns.get(own["entity"], own) if own else noun | {"entity": noun["head"]}

    def extent(self, noun: Row) -> Span:
        """A phrase without its article or any owning pronoun."""
        words = self.words(noun["start"], noun["end"])
        opens = words[0].tag in (Tag.DETERMINER, Tag.PRONOUN) and len(words) > 1
        return self.span(words[opens].start, noun["end"])

    def is_name(self, noun: Row) -> bool:
        """Whether a noun phrase is a proper name, or ends in one: "Mayor Ortega", "Acme Co"."""
        words = self.words(noun["start"], noun["end"])
        head = next(word for word in words if word.end > noun["head"])
        if head.tag == Tag.NAME:
            return not head.title
        return head.suffix and any(word.tag == Tag.NAME for word in words)

    def _split_pairs(self) -> None:
        """The analyzer can read "between Acme and Zenith Bank" as one name, but it takes two."""
        for nouns in (nouns for frame in self.frames for nouns in frame["slots"].values()):
            if len(nouns) == 1 and nouns[0].get("preposition") == "between":
                whole = self.nouns[nouns[0]["head"]]
                words = self.words(whole["start"], whole["head"] + 1)
                joints = [i for i, word in enumerate(words[1:-1], 1) if word.text == "and"]
                if joints:
                    last, start = words[joints[0] - 1], words[joints[0] + 1].start
                    nouns[:] = self._add_name(whole["start"], last), whole
                    whole |= {"start": start, "text": self.text[start : whole["end"]]}

    def _add_name(self, start: int, head: Word) -> Row:
        """It is short for the first name that it begins."""
        text = self.text[start : head.end]
        named = (n for n in self.nouns.values() if f"{n['text']} ".startswith(f"{text} "))
        fuller = next((n for n in named if n["start"] != start and self.is_name(n)), None)
        noun = self.nouns[head.start] = {
            **self.span(start, head.end)._asdict(),
            "head": head.start,
            "lemma": head.lemma,
            "classes": ("name",),
            "entity": fuller["entity"] if fuller else head.start,
        }
        self.entities[noun["entity"]].append(noun)
        return noun


def read_stories(
    texts: Sequence[str], dates: Sequence[date | None], domain: Domain
) -> Iterable[Story]:
    """One batch of texts, each with its own date if that is known."""
    batch = read_batch(texts)
    analysis = analyze(batch, domain)
    columns, entities = Columns(batch, analysis, domain), find_entities(batch, analysis)
    traits = _traits(batch, analysis)
    for number, (text, today) in enumerate(zip(texts, dates, strict=True)):
        yield Story(Rows(columns, number, text, today), entities, traits)


def _traits(batch: Batch, analysis: Analysis) -> Array:
    """For each token, the fields of a Word from its lemma on."""
    traits, entries = traits_of(batch.words), batch.words["entry"]
    plural = (entries != NONE) & (lexicon().entries["noun"][entries] != entries)
    by_word = (
        column[batch.tokens["word"]] for column in (traits["role"], traits["common"], plural)
    )
    return np.rec.fromarrays([analysis.readings["lemma"], analysis.readings["tag"], *by_word]).view(
        np.ndarray
    )
