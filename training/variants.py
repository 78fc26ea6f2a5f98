"""Rewrite parsed sentences into forms that real text has and the treebanks mostly lack."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random

import numpy as np

from kenmore.circus.phrases import Place, Relation
from kenmore.english.batch import join, read_batch
from kenmore.english.tags import Meaning, Tag
from kenmore.kernel.compiler import NONE
from training.conversion import TARGET
from training.examples import Examples, collect

ARTICLES = ("a", "an", "the")
BE = ("is", "are", "was", "were", "been", "has", "have")
CLUTTER = (
    "🙂",
    "🔥 👍",
    "https://t.co/x7Kq",
    "www.example.com/a",
    "#news",
    "[12]",
    "[sic]",
    "<ACM>",
)
CARRIERS = (("We", "saw"), ("She", "mentioned"), ("Police", "found"), ("That", "was"))
ENDINGS = ("disappeared", "failed", "arrived", "changed")


@dataclass(eq=False)
class Token:
    text: str  # With the space before it, if there is one.
    tag: int
    place: int = Place.OUTSIDE
    name: int = NONE
    governor: "Token | None" = None
    relation: int = NONE

    @property
    def word(self) -> str:
        return self.text.strip().lower()


Sentence = list[Token]


def variants(examples: Examples) -> Examples:
    random, made = Random(0), []
    for sentence in _sentences(examples):
        if len(sentence) <= 20 and random.random() < 0.4:
            made.append(_headline(_copy(sentence), random))
        if random.random() < 0.04:
            made.append(_cluttered(sentence, random))
        if len(sentence) <= 20 and sentence[-1].word == ".":
            made.append(_relativised(_copy(sentence), random))
    pairs = [_example(sentence) for sentence in made if sentence]
    return collect(
        [(t, targets) for t, targets in pairs if len(read_batch([t]).tokens) == len(targets)]
    )


def _headline(sentence: Sentence, random: Random) -> Sentence:
    """No articles, no "was" before a passive, "to" for "will", and often title case."""
    root = _root(sentence)
    if root is None or any(token.tag == Tag.PRONOUN for token in sentence):
        return []
    dropped = [t for t in sentence if t.word in ARTICLES and t.place == Place.MODIFIER]
    for token in _phrase(sentence, root):
        if token.word in BE and token is not root and root.place == Place.PASSIVE:
            dropped.append(token)
        if token.word == "will" and token is not root:
            token.text, token.tag = " to", Tag.INFINITIVE
    kept = [token for token in _unstopped(sentence) if token not in dropped]
    for token in kept if random.random() < 0.6 else kept[:1]:
        token.text = (
            token.text.title() if token.text.islower() and "'" not in token.text else token.text
        )
    return kept


def _cluttered(sentence: Sentence, random: Random) -> Sentence:
    ends = [n + 1 for n, token in enumerate(sentence[:-1]) if token.place >= Place.TAIL]
    spaces = [n for n in ends if sentence[n].text[0] == " " and sentence[n].place != Place.TAIL]
    at = random.choice([0, len(sentence), len(_unstopped(sentence)), *spaces[:3]])
    text = " " + random.choice(CLUTTER)
    ends = [0, *read_batch([text]).tokens["end"]]
    clutter = [Token(text[start:end], Tag.SYMBOL) for start, end in pairwise(ends)]
    return sentence[:at] + clutter + sentence[at:]


def _relativised(sentence: Sentence, random: Random) -> Sentence:
    """From "Ann spoke to the boy", "We saw the boy that Ann spoke to"."""
    root, sentence = _root(sentence), _unstopped(sentence)
    heads = [token for token in sentence if token.place >= Place.NOUN]
    if (
        root is None
        or root.place != Place.ACTIVE
        or root.word in BE
        or heads[0].governor is not root
    ):
        return []
    verbs = [root, *(h for h in heads if h.governor is root and h.relation == Relation.CONTROLLED)]
    governors = [head.governor for head in heads]
    options = [
        head
        for head in heads
        if head.governor in verbs
        and head not in governors
        and head.tag in (Tag.NOUN, Tag.NAME)
        and head.relation in (Relation.OBJECT, Relation.INDIRECT, Relation.ADJUNCT)
    ]
    clauses = sum(head.place in (Place.ACTIVE, Place.PASSIVE) for head in heads)
    if heads[0].relation != Relation.SUBJECT or clauses > len(verbs) or not options:
        return []
    gap = random.choice(options)
    moved = _phrase(sentence, gap)
    stranded = [token for token in moved if token.place == Place.PREPOSITION]
    if len(stranded) != (gap.relation == Relation.ADJUNCT):
        return []
    for token in stranded:
        moved.remove(token)
        token.place, token.governor, token.relation = Place.FUNCTION, gap.governor, gap.relation
    relation = (
        Relation.OBJECT
        if gap.relation == Relation.OBJECT and gap.governor is root
        else Relation.GAP
    )
    person = gap.name == Meaning.PERSON or gap.relation == Relation.INDIRECT
    word = random.choice([" that", " who" if person else " which", ""])
    pronoun = [Token(word, Tag.RELATIVE, Place.NOUN, NONE, root, relation)] if word else []
    if sentence[0].tag != Tag.NAME and sentence[0].word != "i":
        sentence[0].text = sentence[0].text.lower()
    root.governor, root.relation = gap, Relation.RELATIVE
    return _carried([*moved, *pronoun, *(t for t in sentence if t not in moved)], gap, random)


def _carried(tokens: Sentence, head: Token, random: Random) -> Sentence:
    """Make a noun phrase the subject or the object of a short sentence."""
    verb = head.governor = Token(" " + random.choice(ENDINGS), Tag.PAST, Place.ACTIVE)
    verb.governor, verb.relation, stop = verb, Relation.ROOT, Token(".", Tag.PUNCTUATION)
    if random.random() < 0.3:
        head.relation = Relation.SUBJECT
        return [*tokens, verb, stop]
    subject, word = random.choice(CARRIERS)
    verb.text, head.relation = " " + word, Relation.PREDICATE if word in BE else Relation.OBJECT
    tag = Tag.NOUN if subject == "Police" else Tag.PRONOUN
    return [Token(subject, tag, Place.NOUN, NONE, verb, Relation.SUBJECT), verb, *tokens, stop]


def _root(sentence: Sentence) -> Token | None:
    roots = [token for token in sentence if token.governor is token]
    return roots[0] if len(roots) == 1 and roots[0].place in (Place.ACTIVE, Place.PASSIVE) else None


def _phrase(sentence: Sentence, head: Token) -> Sentence:
    first = last = sentence.index(head)
    while first and sentence[first - 1].place in (Place.PREPOSITION, Place.MODIFIER):
        first -= 1
    while last + 1 < len(sentence) and sentence[last + 1].place == Place.TAIL:
        last += 1
    return sentence[first : last + 1]


def _unstopped(sentence: Sentence) -> Sentence:
    return sentence[:-1] if sentence[-1].word == "." else sentence


def _copy(sentence: Sentence) -> Sentence:
    copies = {token: replace(token) for token in sentence}
    for copy in copies.values():
        copy.governor = copies.get(copy.governor)
    return list(copies.values())


def _sentences(examples: Examples) -> Iterator[Sentence]:
    text, tokens = join(examples.texts), read_batch(examples.texts).tokens
    words = [" " * bool(gap) + text[a:b] for a, b, gap in tokens[["start", "end", "gap"]].tolist()]
    for first, stop in pairwise(examples.bounds):
        rows = examples.targets[first:stop].tolist()
        sentence = [
            Token(w, *row[:3], None, row[4]) for w, row in zip(words[first:stop], rows, strict=True)
        ]
        for token, row in zip(sentence, rows, strict=True):
            token.governor = None if row[3] == NONE else sentence[row[3]]
        yield sentence


def _example(sentence: Sentence) -> tuple[str, np.ndarray]:
    positions = {token: position for position, token in enumerate(sentence)}
    rows = [(t.tag, t.place, t.name, positions.get(t.governor, NONE), t.relation) for t in sentence]
    return "".join(token.text for token in sentence).strip(), np.array(rows, TARGET)
