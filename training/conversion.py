"""From a dependency tree to the analyzer's terms: tags, places in phrases, and governors."""

import re
from dataclasses import replace

import numpy as np

from kenmore.circus.phrases import Place, Relation
from kenmore.english.tags import Meaning, Tag
from kenmore.kernel.compiler import NONE, Array
from training.sources import Word

# What a token should be; NONE where the source does not say. `governor` is the position of a head
# in the sentence, and a root's own position.
TARGET = np.dtype([(field, np.int16) for field in ("tag", "place", "name", "governor", "relation")])

NAME_TYPES = {
    **dict.fromkeys(("person", "PER", "n.PERSON"), Meaning.PERSON),
    **dict.fromkeys(("organization", "ORG", "n.GROUP"), Meaning.ORGANIZATION),
    **dict.fromkeys(("place", "LOC", "n.LOCATION"), Meaning.PLACE),
    **dict.fromkeys(("abstract", "event", "object", "substance", "MISC"), Meaning.NAME),
}
_VERB_TAGS = {"VB": Tag.VERB, "VBD": Tag.PAST, "VBN": Tag.PARTICIPLE, "VBG": Tag.GERUND}
_TAGS = {
    "NOUN": Tag.NOUN,
    "PROPN": Tag.NAME,
    "PRON": Tag.PRONOUN,
    "DET": Tag.DETERMINER,
    "NUM": Tag.NUMBER,
    "ADJ": Tag.ADJECTIVE,
    "ADV": Tag.ADVERB,
    "PART": Tag.ADVERB,
    "ADP": Tag.PREPOSITION,
    "SCONJ": Tag.CONNECTIVE,
    "CCONJ": Tag.CONJUNCTION,
    "PUNCT": Tag.PUNCTUATION,
    "SYM": Tag.SYMBOL,
}
_RELATIONS = {
    "nsubj": Relation.SUBJECT,
    "obj": Relation.OBJECT,
    "iobj": Relation.INDIRECT,
    "predicate": Relation.PREDICATE,
    "compound:prt": Relation.PARTICLE,
    "mark": Relation.MARKER,
    "aux": Relation.MARKER,
    "conj": Relation.CONJUNCT,
    "appos": Relation.APPOSITIVE,
    "gap": Relation.GAP,
    "acl:relcl": Relation.RELATIVE,
    "acl": Relation.REDUCED,
    "xcomp": Relation.CONTROLLED,
    "ccomp": Relation.COMPLEMENT,
    "csubj": Relation.COMPLEMENT,
    "advcl": Relation.ADVERBIAL,
}
_CLAUSAL = {"nsubj", "csubj", "aux", "mark", "advcl", "parataxis", "expl", "discourse", "vocative"}
_BEFORE_NOUN = {"det", "amod", "compound", "nummod", "nmod:poss", "nmod:desc", "det:predet", "case"}
_AFTER_HEAD = {"flat", "fixed", "goeswith", "nmod:desc"}
_NOMINAL = {"NOUN", "PROPN", "PRON", "NUM", "SYM", "X", "DET"}


def convert(words: list[Word]) -> Array:
    """A TARGET for each of the treebank's words."""
    targets = np.full(len(words), NONE, TARGET)
    targets["tag"] = [_tag(word) for word in words]
    targets["name"] = _name_types(words)
    words = [replace(word) for word in words]
    _promote_copulas(words)
    _open_gaps(words)
    heads = _find_phrases(words, targets["place"])
    for index, word in enumerate(words):
        if word.head == NONE or heads[word.head] != heads[index]:
            if (head := heads[index]) != NONE:
                governor = head if word.head == NONE else heads[word.head]
                relation = Relation.ROOT if word.head == NONE else _relation(words, index)
                targets["governor"][head], targets["relation"][head] = governor, relation
    return targets


def project(words: list[Word], targets: Array, starts: Array, ends: Array) -> Array:
    """Carry targets over to Kenmore's tokens, which now and then split or join the treebank's."""
    offsets = np.array([word.start for word in words])
    within = np.maximum(np.searchsorted(offsets, starts, "right") - 1, 0)
    tokens = np.minimum(np.searchsorted(ends, offsets, "right"), len(starts) - 1)
    result = targets[within]
    result["governor"] = result["relation"] = NONE
    result["place"][result["place"] >= Place.NOUN] = Place.TAIL
    for index in np.flatnonzero(targets["place"] >= Place.NOUN)[::-1]:
        result[tokens[index]] = targets[index]
    linked = result["governor"] != NONE
    result["governor"][linked] = tokens[result["governor"][linked]]
    return result


def _tag(word: Word) -> Tag:
    if "PronType=Rel" in word.features:
        return Tag.RELATIVE
    if word.relation == "compound:prt":
        return Tag.PARTICLE
    special = {"TO": Tag.INFINITIVE, "POS": Tag.POSSESSIVE, "MD": Tag.MODAL, "NNP": Tag.NAME}
    if word.xpos in special:
        return special[word.xpos]
    if word.family == "aux":
        return Tag.AUXILIARY
    if word.upos in ("VERB", "AUX"):
        return _VERB_TAGS.get(word.xpos, Tag.PRESENT)
    return _TAGS.get(word.upos, Tag.OTHER)


def _name_types(words: list[Word]) -> list[int]:
    """Each proper noun gets the type of the smallest entity around the head of its name."""
    types: list[str | None] = [None] * len(words)
    opened: list[str] = []
    for index, word in enumerate(words):
        marks = "".join(re.findall(r"Entity=([^|]*)", word.notes))
        opened += re.findall(r"\(\d+-(\w+)", marks)
        types[index] = opened[-1] if opened else None
        del opened[max(len(opened) - marks.count(")"), 0) :]
    tops = (w.head if w.family == "flat" else index for index, w in enumerate(words))
    return [
        NAME_TYPES.get(types[top] or "", NONE) if word.upos == "PROPN" else NONE
        for word, top in zip(words, tops, strict=True)
    ]


def _children(words: list[Word], index: int) -> list[int]:
    return [child for child, word in enumerate(words) if word.head == index]


def _subtree(words: list[Word], index: int) -> list[int]:
    return [index, *(d for child in _children(words, index) for d in _subtree(words, child))]


def _is_verb(word: Word) -> bool:
    return word.upos in ("VERB", "AUX") and word.xpos != "NNP"


def _promote_copulas(words: list[Word]) -> None:
    """Make "be" the head of its clause, as every other verb is."""
    clauses = {word.head for word in words if word.relation == "cop"}
    for index, copula in enumerate(words):
        if copula.relation != "cop":
            continue
        position, predicate = copula.head, words[copula.head]
        for child in _children(words, position):
            word = words[child]
            clause = _is_verb(word) or child in clauses
            if _is_verb(predicate):
                moves = child < index
            elif child < index < position or position < index < child:
                moves = word.relation != "case" or child > index
            else:
                moves = word.family in _CLAUSAL or word.lemma == "not"
                moves |= word.family == "conj" and clause
                moves |= word.family in ("obl", "ccomp") and predicate.upos != "ADJ"
            if moves and child != index:
                word.head = index
        copula.head, copula.relation = predicate.head, predicate.relation
        predicate.head, predicate.relation = index, "predicate"


def _open_gaps(words: list[Word]) -> None:
    """A fronted phrase attaches to the first verb, and its stranded preposition stays behind."""
    for index, word in enumerate(words):
        fronted = words[word.head]
        if word.relation == "case" and word.upos == "ADP" and word.head < fronted.head < index:
            word.head, word.relation = fronted.head, "obl"
            fronted.relation = "gap" if fronted.family != "nsubj" else fronted.relation
    for index, word in enumerate(words):
        while word.head != NONE and index < words[word.head].head < word.head:
            word.head = words[word.head].head
            word.relation = "gap" if word.family in ("obj", "nsubj", "gap") else word.relation


def _find_phrases(words: list[Word], places: Array) -> list[int]:
    """Fill `places`, and return the head of each word's phrase."""
    heads = [NONE] * len(words)
    places[:] = Place.OUTSIDE
    for index in _subtree(words, _children(words, NONE)[0]):
        word = words[index]
        if heads[index] != NONE or word.family in ("punct", "cc"):
            continue
        first, stop = _extent(words, index, heads)
        parts = [c for c in _children(words, index) if index < c < stop]
        parts = [c for c in parts if words[c].family == "flat" or word.upos == "NUM"]
        head = max([index, *(c for c in parts if words[c].upos == "PROPN" and words[c].form[1:])])
        heads[first:stop] = [head] * (stop - first)
        places[first:head], places[head + 1 : stop] = Place.MODIFIER, Place.TAIL
        places[head] = _kind(words, index)
        for child in _children(words, index):
            marks_gerund = words[child].family == "mark" and words[child].xpos != "TO"
            if first <= child < index and (words[child].relation == "case" or marks_gerund):
                places[first : min(max(_subtree(words, child)) + 1, index)] = Place.PREPOSITION
    return heads


def _extent(words: list[Word], index: int, heads: list[int]) -> tuple[int, int]:
    word, children = words[index], _children(words, index)
    first, stop = index, index + 1
    for child in reversed([c for c in children if c < index and words[c].family != "punct"]):
        other, span = words[child], _subtree(words, child)
        if _is_verb(word):
            joins = other.family in ("aux", "compound") or other.xpos in ("TO", "RB")
            joins |= other.family == "mark" and word.xpos == "VBG" and other.lemma != "if"
            joins &= other.family != "cc" and len(span) <= 3
        else:
            further = any(words[c].relation in _BEFORE_NOUN for c in children if c <= child)
            joins = further or (other.family == "advmod" and other.xpos != "WRB" and len(span) <= 2)
        between = (i for i in range(min(span), first) if i not in span)
        taken = any(head != NONE for head in heads[min(span) : first])
        if (
            not joins
            or taken
            or max(span) >= first
            or any(words[i].upos != "PUNCT" for i in between)
        ):
            break
        first = min(i for i in span if words[i].family != "punct" or i == child)
    for child in (c for c in children if c > index and words[c].family != "punct"):
        other, span = words[child], _subtree(words, child)
        amount = word.upos == "SYM" and other.family in ("nummod", "compound")
        negates = _is_verb(word) and other.lemma == "not"
        joins = other.relation in _AFTER_HEAD or other.family == "flat" or amount or negates
        joins |= _completes_date(word, other) and len(span) <= 4
        if not joins or any(words[i].upos != "PUNCT" for i in range(stop, min(span))):
            break
        stop = max(i for i in span if words[i].family != "punct") + 1
    return first, stop


def _completes_date(word: Word, other: Word) -> bool:
    """As in "5 *January*", "January *5*, *1990*", and labels such as "Article *3*"."""
    bare = other.relation in ("nummod", "nmod:unmarked", "nmod:tmod")
    numbered = "NUM" in (word.upos, other.upos) or word.form[0].isdigit()
    return bare and numbered and other.upos in ("NUM", "PROPN") and not _is_verb(word)


def _kind(words: list[Word], index: int) -> Place:
    word = words[index]
    relations = {words[child].relation for child in _children(words, index)}
    if word.family in ("mark", "aux", "case") or word.upos == "ADP":
        return Place.FUNCTION
    if _is_verb(word):
        passive = "Voice=Pass" in word.features or "aux:pass" in relations
        return Place.PASSIVE if passive else Place.ACTIVE
    if word.upos in _NOMINAL or word.family in ("nsubj", "obj") or relations & {"det", "case"}:
        return Place.NOUN
    return Place.ADJECTIVE if word.upos == "ADJ" else Place.ADVERB


def _relation(words: list[Word], index: int) -> Relation:
    word = words[index]
    relation = _RELATIONS.get(word.relation, _RELATIONS.get(word.family, Relation.ADJUNCT))
    if relation == Relation.CONTROLLED and not _is_verb(word):
        return Relation.PREDICATE
    if relation == Relation.RELATIVE and f"{index + 1}:obl" in words[word.head].enhanced:
        inside = [words[i] for i in _subtree(words, index)]
        stranded = any(w.upos == "ADP" and w.family == "obl" for w in inside)
        if not stranded and not any("PronType=Rel" in w.features for w in inside):
            return Relation.REDUCED  # "the day he left" has no gap to fill.
    return relation
