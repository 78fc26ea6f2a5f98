"""What a story says of one filler: its name, its description, its other names and its number."""

from functools import cached_property
from itertools import dropwhile

from kenmore.circus.rows import Row
from kenmore.english.specialists.nationalities import nations_of
from kenmore.english.specialists.places import Place
from kenmore.english.tags import Tag
from kenmore.extraction.results import Filler
from kenmore.templates.story import Story, complement_of
from kenmore.templates.words import Word

_BOUNDS = {"about": "~{}", "at least": "{}-", "at most": "-{}", None: "{}"}
_COLLECTIVES = ("people", "police", "personnel", "dead", "wounded", "injured")
_OUTSIDE_NAMES = Tag.NOUN, Tag.DETERMINER, Tag.POSSESSIVE, Tag.PREPOSITION, Tag.NUMBER
_OPENERS = Tag.DETERMINER, Tag.PRONOUN, Tag.NUMBER, Tag.PUNCTUATION, Tag.POSSESSIVE


class Thing:
    def __init__(self, story: Story, filler: Filler) -> None:
        span = story.span(filler.start, filler.end)
        self.story, self.span, self.text = story, span, " ".join(span.text.split())
        self.spans = list(dict.fromkeys([span, *filler.mentions]))
        self.noun = story.noun_of(span.start, span.end)

    @cached_property
    def nouns(self) -> list[Row]:
        """Its own noun phrase first, then the others that mention it."""
        given = [n for span in self.spans if (n := self.story.noun_of(span.start, span.end))]
        joined = [other for noun in given for other in self.story.entities[noun["entity"]]]
        return list({noun["head"]: noun for noun in given + joined}.values())

    @cached_property
    def words(self) -> list[Word]:
        return self.story.words(self.span.start, self.span.end)

    @cached_property
    def wording(self) -> list[Word]:
        """The words of all its mentions."""
        return self.words + [word for noun in self.nouns for word in self._in_full(noun)]

    @cached_property
    def frames(self) -> list[Row]:
        """Those that it fills."""
        heads = {noun["head"] for noun in self.nouns}
        return [
            frame
            for frame in self.story.frames
            if any(noun["head"] in heads for nouns in frame["slots"].values() for noun in nouns)
        ]

    @cached_property
    def name(self) -> str:
        """A person's name without its titles. It is empty for a group, and if there is none."""
        others = (self.story.words(noun["start"], noun["end"]) for noun in self.nouns)
        mentions = [self.words] if self._is_plural else [self.words, *others]
        return self._joined(next(filter(None, map(_name_in, mentions)), []))

    @cached_property
    def description(self) -> str:
        """Its own words or, if they are a name, its title or appositive."""
        if not _name_in(self.words):
            return self.text
        for noun in self.nouns:
            words = self.story.words(noun["start"], noun["end"])
            if name := _name_in(words):
                words = words[: words.index(name[0])]
            else:
                words = self._in_full(noun)
            if words := list(dropwhile(lambda word: word.tag in _OPENERS, words)):
                return self._joined(words)
        return ""

    @property
    def aliases(self) -> list[str]:
        spans = map(self.story.extent, filter(self.story.is_name, self.nouns))
        names = {name.casefold(): name for name in (" ".join(s.text.split()) for s in spans)}
        return [name for folded, name in names.items() if folded != self.text.casefold()]

    @property
    def count(self) -> str:
        """Such as 3, ~50, 6- (at least six) or PLURAL."""
        if self.name:
            return "1"
        for noun in self.nouns:
            if "count" in (value := noun.get("value", {})):
                return _BOUNDS[value.get("bound")].format(value["count"])
        return "PLURAL" if self._is_plural else "1"

    @property
    def nation(self) -> Place | None:
        """The country that one of its modifiers names."""
        return next(filter(None, nations_of([word.text for word in self.wording])), None)

    @property
    def _is_plural(self) -> bool:
        heads = self.story.words(self.noun["head"], self.noun["head"] + 1) if self.noun else []
        return any(head.plural or head.text in _COLLECTIVES for head in heads)

    def _in_full(self, noun: Row) -> list[Word]:
        return self.story.words(noun["start"], complement_of(noun)["end"])

    def _joined(self, words: list[Word]) -> str:
        return " ".join(self.story.text[words[0].start : words[-1].end].split()) if words else ""


def _name_in(words: list[Word]) -> list[Word]:
    """The person's name that ends a phrase, if one does: not "Jesuits" or "National Police"."""
    if not words or words[-1].tag != Tag.NAME:
        return []
    nations = nations_of([word.text for word in words])
    outside = [
        index + 1
        for index, (word, nation) in enumerate(zip(words, nations, strict=True))
        if word.title or nation or word.tag in _OUTSIDE_NAMES
    ]
    name = words[max(outside, default=0) :]
    return [] if all(word.common or word.plural for word in name) else name
