"""Whether each phrase is asserted, negated or uncertain.

A phrase has a status of its own, from words such as "not", "no", "might" and "if", and a context,
from the phrase that governs it: "denied that", "threatened to", "no evidence of".
"""

from kenmore.circus.phrases import Mood, Place, Relation, Status, governs, is_verb
from kenmore.english.tags import Tag
from kenmore.english.tokens import among, keys_of
from kenmore.kernel.compiler import NONE, Array, Record, as_int, compiled, inlined
from kenmore.kernel.hashing import key_of

_NOT = keys_of("not n't never no neither nor none nobody nothing without")
_ONLY = keys_of("only just merely simply")  # "Not only" denies nothing.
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
_RULE, _OUT, _OF, _BUT, _BE, _ASKS = map(key_of, ("rule", "out", "of", "but", "be", "?"))

ASSERTED, NEGATED, UNCERTAIN, _UNSET = *map(int, Status), len(Status)


@compiled
def mark_status(readings: Array, phrases: Array, first: int, stop: int, last_token: int) -> None:
    """Set the status of one sentence's phrases, each after its governor's."""
    for index in range(first, stop):
        phrases[index].status = _UNSET
    waiting = True
    while waiting:
        waiting = False
        for index in range(first, stop):
            phrase = phrases[index]
            if phrase.status != _UNSET:
                continue
            if phrase.governor != NONE and phrases[phrase.governor].status == _UNSET:
                waiting = True
                continue
            own = _own(readings, phrases, first, stop, index)
            if phrase.governor != NONE:
                cancels = is_verb(phrase) and phrase.relation != Relation.CONJUNCT
                phrase.status = _within(own, _context(readings, phrases, index), cancels)
            elif readings[last_token].lemma_key == _ASKS:
                phrase.status = UNCERTAIN
            else:
                phrase.status = own


@inlined
def _within(own: int, context: int, cancels: bool) -> int:
    """A denied denial is left uncertain; a repeated one, as in "neither ... nor", is not."""
    if own == ASSERTED:
        return context
    return own if context == ASSERTED or not cancels else UNCERTAIN


@compiled
def _own(readings: Array, phrases: Array, first: int, stop: int, index: int) -> int:
    """From the phrase's own words and, for a verb, its markers, adverbs and negative arguments."""
    phrase = phrases[index]
    negated, able, hedged = _cues(readings, phrase, max(phrase.first - 1, 0))
    for other in phrases[first:stop] if is_verb(phrase) else phrases[:0]:
        if other.governor != index:
            continue
        if other.kind >= Place.ADVERB and other.relation <= Relation.MARKER:
            cues = _cues(readings, other, as_int(other.first))
            negated, able, hedged = negated | cues[0], able | cues[1], hedged | cues[2]
        elif other.relation <= Relation.PREDICATE:
            negated |= _cues(readings, other, as_int(other.first))[0]
    if hedged or (able and not negated):
        return UNCERTAIN
    return NEGATED if negated else ASSERTED


@inlined
def _cues(readings: Array, phrase: Record, start: int) -> tuple[bool, bool, bool]:
    """`start` may be the word before the phrase, which counts if it is "neither" or "nor"."""
    negated = able = hedged = False
    for token in range(start, phrase.stop):
        key, tag = readings[token].lemma_key, readings[token].tag
        if (
            tag == Tag.NAME
            or tag == Tag.NUMBER
            or (token < phrase.first and tag != Tag.CONJUNCTION)
        ):
            continue
        if among(key, _NOT):
            negated |= token + 1 == len(readings) or not among(readings[token + 1].lemma_key, _ONLY)
        elif tag != Tag.NOUN:
            able |= tag == Tag.MODAL and among(key, _ABLE)
            hedged |= among(key, _MAYBE) and (token != phrase.head or phrase.kind >= Place.ADVERB)
    return negated, able, hedged


@compiled
def _context(readings: Array, phrases: Array, index: int) -> int:
    while phrases[index].relation == Relation.CONJUNCT and _stands_alone(readings, phrases, index):
        index = as_int(phrases[index].governor)
    phrase = phrases[index]
    if phrase.governor == NONE:
        return ASSERTED
    parent, relation = phrases[phrase.governor], phrase.relation
    if relation == Relation.CONJUNCT:
        return as_int(parent.status)
    if not _is_content(phrase, parent):
        return UNCERTAIN if _is_purpose(phrase) else ASSERTED
    negated, key = parent.status == NEGATED, parent.lemma_key
    if among(key, _DENIES) or _rules_out(readings, phrases, parent):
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
def _stands_alone(readings: Array, phrases: Array, index: int) -> bool:
    """Whether a conjunct escapes its partner's own words: "not killed *but wounded*"."""
    phrase = phrases[index]
    for token in range(phrases[max(index - 1, 0)].stop, phrase.first):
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
