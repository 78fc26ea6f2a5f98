"""A parsed document, indexed by offset, as the rest of this package reads it."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from kenmore.circus.columns import Columns
from kenmore.circus.domains.domain import Domain
from kenmore.circus.phrases import Place
from kenmore.circus.rows import Row, Rows
from kenmore.english.batch import read_batch
from kenmore.english.lexicon import names
from kenmore.english.tags import Tag
from kenmore.extraction.results import Span
from kenmore.kernel.compiler import NONE, Array
from kenmore.resolvers.coreference.entities import Entities, find_entities
from kenmore.resolvers.resolution import analyze
from kenmore.templates.words import Word, describe_tokens


class Story:
    """Noun phrases and frames are rows, as `kenmore parse` writes them.

    A noun also has its `entity`, as the head of the `best` mention, and a frame its `sentence`.
    """

    def __init__(self, rows: Rows, entities: Entities, traits: Array) -> None:
        batch, analysis = rows.columns.batch, rows.columns.analysis
        self.text, self.today, origin = rows.text, rows.today, batch.origins[rows.document]
        own = batch.sentences[rows.sentences.start : rows.sentences.stop]
        span = slice(own["first"][0], own["stop"][-1]) if len(own) else slice(0)
        self._starts = (batch.tokens["start"][span] - origin).tolist()
        self._ends = (batch.tokens["end"][span] - origin).tolist()
        self._traits = traits[span]
        starts, ends = batch.offsets(own["first"], own["stop"])
        self._openings, self._closings = (starts - origin).tolist(), (ends - origin).tolist()

        phrases, _, self.frames = rows.analyse(whole=True)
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
        self.classes: dict[int, set[str]] = defaultdict(set)  # Those of each entity's mentions.
        for noun in self.nouns.values():
            self.classes[noun["entity"]].update(noun["classes"])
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
        """A phrase without its article or any owning pronoun, and a name in full."""
        words = self.words(noun["start"], noun["end"])
        opens = words[0].tag in (Tag.DETERMINER, Tag.PRONOUN) and len(words) > 1
        rest = complement_of(noun)
        whole = rest is not noun and self.is_name(noun) and self.is_name(rest)
        return self.span(words[opens].start, (rest if whole else noun)["end"])

    def is_name(self, noun: Row) -> bool:
        """Whether a noun phrase is a proper name, or ends in one: "Mayor Ortega", "Acme Co"."""
        words = self.words(noun["start"], noun["end"])
        head = next(word for word in words if word.end > noun["head"])
        if head.tag == Tag.NAME:
            return not head.title
        if head.tag != Tag.NOUN or head.title:
            return False
        first, spelling = words[0], self.text[head.start : head.end]
        if spelling.isupper():  # Capitals say nothing, so go by how it opens.
            return first.tag == Tag.NAME or (first.tag == Tag.NOUN and not first.common)
        return head is not first and spelling.istitle()

    def _split_pairs(self) -> None:
        """The analyzer can read "between Acme and Zenith Bank" as one name, but it takes two."""
        pairs: dict[int, list[Row]] = {}
        for nouns in (nouns for frame in self.frames for nouns in frame["slots"].values()):
            if len(nouns) == 1 and nouns[0].get("preposition") == "between":
                head = nouns[0]["head"]
                if head in self.nouns and head not in pairs:
                    pairs[head] = self._split(self.nouns[head])
                nouns[:] = pairs.get(head, nouns)

    def _split(self, whole: Row) -> list[Row]:
        words = self.words(whole["start"], whole["head"] + 1)
        for last, joint, following in zip(words, words[1:], words[2:], strict=False):
            if joint.text == "and":
                first = self._add_name(whole["start"], last)
                whole |= self.span(following.start, whole["end"])._asdict()
                return [first, whole]
        return [whole]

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


def complement_of(noun: Row) -> Row:
    """The phrase that completes it, as in "mayor *of Achi*", or else the phrase itself."""
    first: Row = noun.get("attached", [noun])[0]
    return first if first.get("preposition") == "of" else noun


def read_stories(
    texts: Sequence[str], dates: Sequence[date | None], domain: Domain
) -> Iterator[Story]:
    """One batch of texts, each with its own date if that is known."""
    batch = read_batch(texts)
    analysis = analyze(batch, domain)
    columns, entities = Columns(batch, analysis, domain), find_entities(batch, analysis)
    traits = describe_tokens(batch, analysis)
    for number, (text, today) in enumerate(zip(texts, dates, strict=True)):
        yield Story(Rows(columns, number, text, today), entities, traits)
