"""Whether each phrase is asserted, negated or uncertain.

A phrase has a status of its own, from words such as "not", "no", "might" and "if", and a context,
from the phrase that governs it: "denied that", "threatened to", "no evidence of".
"""

from typing import NamedTuple

from kenmore.circus.phrases import Mood, Place, Relation, Status, governs, is_verb
from kenmore.english.tags import Tag
from kenmore.english.tokens import keys_of
from kenmore.kernel.compiler import NONE, Array, Record, as_int, compiled, inlined
from kenmore.kernel.hashing import key_of
from kenmore.kernel.sets import among

_NOT = keys_of("not n't never no neither nor none nobody nothing without")
_NEITHER = keys_of("neither nor")
_ONLY = keys_of("only just merely simply -")
_ALMOST = keys_of("almost nearly")
_ASKS = keys_of("? ??")
_ABLE = keys_of("can could would")  # With "not", these deny; alone, they hedge.
_MAYBE = keys_of(
    "may might should must ought if unless whether perhaps maybe possibly probably allegedly "
    "supposedly presumably possible probable potential alleged suspected rumored rumoured "
    "allege suspect"
)
_DEFINITE = keys_of("the this that these those my your his her its our their 's")

# What a governor makes of the thing that it governs.
_DENIES = keys_of(
    "deny denial refute refuse refusal decline fail failure unable impossible prevent avoid avert "
    "foil thwart exclude absence lack"
)
_INTENDS = keys_of(  # Negated, these deny: "no plans to".
    "plan intend intention aim want wish hope seek try attempt propose proposal offer consider "
    "expect need urge demand threaten threat risk possibility chance possible likely"
)
_SUPPOSES = keys_of(
    "believe think suspect suspicion suppose suggest fear doubt allege allegation accuse rumor "
    "rumour speculate seem appear unlikely unclear"
)
_PRESUPPOSES = keys_of("know realize realise regret notice aware")
_ABOUT = keys_of("of from")  # "accused of killing", "prevented from leaving"
_RULE, _OUT, _OF, _FROM, _THAN = map(key_of, "rule out of from than".split())
_BUT, _BE, _ONE, _DOUBT = map(key_of, "but be one doubt".split())

ASSERTED, NEGATED, UNCERTAIN = map(int, Status)
_UNSET = len(Status)


class Sentence(NamedTuple):
    """The batch's columns, cut off at the sentence's end, and where the sentence starts in them."""

    readings: Array
    phrases: Array
    first_token: int
    first_phrase: int


@compiled
def mark_status(sentence: Sentence) -> None:
    """Set the status of one sentence's phrases, each after its governor's."""
    phrases, asked, waiting = sentence.phrases, _question(sentence), True
    for phrase in phrases[sentence.first_phrase :]:
        phrase.status = _UNSET
    while waiting:
        waiting = False
        for index in range(sentence.first_phrase, len(phrases)):
            phrase = phrases[index]
            if phrase.governor != NONE and phrases[phrase.governor].status == _UNSET:
                waiting = True
            elif phrase.status == _UNSET:
                own = UNCERTAIN if index == asked else _own(sentence, index)
                cancels = is_verb(phrase) and phrase.relation != Relation.CONJUNCT
                phrase.status = _within(own, _context(sentence, index), cancels)


@inlined
def _question(sentence: Sentence) -> int:
    """If the sentence ends in a question mark, its last clause that is not embedded."""
    readings, phrases, asks = sentence.readings, sentence.phrases, False
    if len(phrases) > sentence.first_phrase:
        for reading in readings[phrases[-1].stop :]:
            asks |= among(reading.lemma_key, _ASKS)
    for index in range(len(phrases) - 1, sentence.first_phrase - 1, -1) if asks else range(0):
        phrase = phrases[index]
        joined = phrase.relation == Relation.CONJUNCT and governs(phrase, Relation.SUBJECT)
        if is_verb(phrase) and (joined or phrase.governor == NONE):
            return index
    return NONE


@inlined
def _within(own: int, context: int, cancels: bool) -> int:
    """A denied denial is left uncertain; a repeated one, as in "neither ... nor", is not."""
    if own == ASSERTED:
        return context
    return own if context == ASSERTED or not cancels else UNCERTAIN


@compiled
def _own(sentence: Sentence, index: int) -> int:
    """From the phrase's own words and, for a verb, its markers, adverbs and negative arguments."""
    phrase = sentence.phrases[index]
    negated, able, hedged = _cues(sentence, phrase)
    for other in (
        sentence.phrases[sentence.first_phrase :] if is_verb(phrase) else sentence.phrases[:0]
    ):
        if other.governor != index:
            continue
        if other.kind >= Place.ADVERB and other.relation <= Relation.MARKER:
            cues = _cues(sentence, other)
            comments = other.first == sentence.first_token and other.head > other.body
            aside = comments and other.kind == Place.ADVERB  # "Not surprisingly"
            negated |= cues[0] and not aside
            able, hedged = able | cues[1], hedged | cues[2]
        elif other.relation <= Relation.PREDICATE:
            negated |= _cues(sentence, other)[0]
    if hedged or (able and not negated):
        return UNCERTAIN
    return NEGATED if negated else ASSERTED


@compiled
def _cues(sentence: Sentence, phrase: Record) -> tuple[bool, bool, bool]:
    readings, before = sentence.readings, phrase.first - 1
    negated = before >= sentence.first_token and among(readings[before].lemma_key, _NEITHER)
    able = hedged = False
    for token in range(phrase.first, phrase.stop):
        key, tag = readings[token].lemma_key, readings[token].tag
        if tag == Tag.NAME or tag == Tag.NUMBER:
            continue
        if among(key, _NOT):
            negated |= not _is_idiom(readings, token)
        elif is_verb(phrase) and among(key, _ALMOST):
            negated = True
        elif tag != Tag.NOUN:
            able |= tag == Tag.MODAL and among(key, _ABLE)
            hedged |= among(key, _MAYBE) and (token != phrase.head or phrase.kind >= Place.ADVERB)
    return negated, able, hedged


@inlined
def _is_idiom(readings: Array, token: int) -> bool:
    """Whether a negative word denies nothing: "not only", "no fewer than", "no-fly", "No. 2"."""
    if token + 1 == len(readings):
        return False
    compared = token + 2 < len(readings) and readings[token + 2].lemma_key == _THAN
    following = readings[token + 1]
    numbered = following.tag == Tag.NUMBER and following.lemma_key != _ONE
    return bool(compared or numbered or among(following.lemma_key, _ONLY))


@inlined
def _is_conditional(sentence: Sentence, index: int) -> bool:
    found = False
    for other in sentence.phrases[sentence.first_phrase : index]:
        if other.governor == index and other.relation == Relation.MARKER:
            found |= _cues(sentence, other)[2]
    return found


@compiled
def _context(sentence: Sentence, index: int) -> int:
    readings, phrases = sentence.readings, sentence.phrases
    while phrases[index].relation == Relation.CONJUNCT and _stands_alone(sentence, index):
        index = as_int(phrases[index].governor)
        if _is_conditional(sentence, index):
            return UNCERTAIN
    phrase = phrases[index]
    if phrase.governor == NONE:
        return ASSERTED
    parent, relation = phrases[phrase.governor], phrase.relation
    if relation == Relation.CONJUNCT:
        return as_int(parent.status)
    if not _is_content(phrase, parent):
        return UNCERTAIN if _is_purpose(phrase) else ASSERTED
    negated, key = parent.status == NEGATED, parent.lemma_key
    hindered = is_verb(phrase) and phrase.preposition_key == _FROM and parent.object != NONE
    if negated and key == _DOUBT:
        return ASSERTED
    if hindered or among(key, _DENIES) or _rules_out(readings, phrases, parent):
        return NEGATED if parent.status == ASSERTED else UNCERTAIN
    if among(key, _INTENDS):
        return NEGATED if negated else UNCERTAIN
    if among(key, _SUPPOSES) or (_is_purpose(phrase) and not negated):
        return UNCERTAIN
    if parent.status == ASSERTED or among(key, _PRESUPPOSES):
        return ASSERTED
    if phrase.kind == Place.NOUN and _is_definite(readings, phrase):
        return ASSERTED  # "Nobody claimed the attack" takes the attack for granted.
    reported = is_verb(phrase) and relation != Relation.CONTROLLED
    return NEGATED if negated and not reported else UNCERTAIN


@inlined
def _is_content(phrase: Record, parent: Record) -> bool:
    """Whether a phrase is what its governor denies, plans, reports or does."""
    relation = phrase.relation
    if relation == Relation.SUBJECT:
        existential = parent.lemma_key == _BE and phrase.head > parent.head
        return bool((parent.kind == Place.PASSIVE and parent.lb == NONE) or existential)
    if relation == Relation.ADJUNCT:
        return bool(phrase.preposition_key == _OF)
    if relation == Relation.REDUCED:
        return bool(phrase.antecedent == NONE or among(parent.lemma_key, _SUPPOSES))
    if relation == Relation.ADVERBIAL:
        return bool(phrase.mood == Mood.GERUND and among(phrase.preposition_key, _ABOUT))
    if relation == Relation.CONTROLLED or relation == Relation.COMPLEMENT:
        return True
    return bool(relation == Relation.OBJECT or relation == Relation.PREDICATE)


@inlined
def _is_purpose(phrase: Record) -> bool:
    """An aim, which may not have been reached: "came to kill", "a venture to make steel"."""
    hangs = phrase.relation == Relation.ADVERBIAL or phrase.relation == Relation.REDUCED
    return bool(hangs and phrase.mood == Mood.INFINITIVE and phrase.antecedent == NONE)


@inlined
def _stands_alone(sentence: Sentence, index: int) -> bool:
    """Whether a conjunct escapes its partner's own words: "not killed *but wounded*"."""
    readings, phrase = sentence.readings, sentence.phrases[index]
    for token in range(sentence.phrases[max(index - 1, sentence.first_phrase)].stop, phrase.first):
        if readings[token].lemma_key == _BUT:
            return True
    finite = phrase.head > phrase.body or phrase.tag == Tag.PAST or phrase.tag == Tag.PRESENT
    return bool(is_verb(phrase) and (finite or governs(phrase, Relation.SUBJECT)))


@inlined
def _rules_out(readings: Array, phrases: Array, verb: Record) -> bool:
    if verb.lemma_key != _RULE:
        return False
    particle = verb.head + 1 if verb.particle == NONE else phrases[verb.particle].head
    return bool(particle < len(readings) and readings[particle].lemma_key == _OUT)


@inlined
def _is_definite(readings: Array, phrase: Record) -> bool:
    definite = phrase.tag != Tag.NOUN
    for token in range(phrase.body, phrase.head):
        definite |= among(readings[token].lemma_key, _DEFINITE)
    return bool(definite)
