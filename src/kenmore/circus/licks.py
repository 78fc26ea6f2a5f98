"""LICKs: each clause's own buffers, and what passes between a clause and the one inside it.

A verb phrase on the parser's stack is a running LICK. Attaching it spawns it as a child: the parent
initialises the buffers that the child has left empty. When it leaves the stack it is frozen, and
control returns to the parent, where the child stays attached as the content of the LB buffer.
"""

from kenmore.circus.phrases import Mood, Place, Relation, has_preposition, is_verb, leader_of
from kenmore.english.tags import Tag
from kenmore.english.tokens import keys_of
from kenmore.kernel.compiler import NONE, Array, Record, as_int, compiled, inlined
from kenmore.kernel.hashing import key_of
from kenmore.kernel.sets import among

# The words whose predictions differ from the usual ones.
_SUBJECT_CONTROL = keys_of("promise vow pledge swear")  # Even with an object.
_NEEDS_OBJECT = keys_of(  # Before an infinitive.
    "invite persuade convince force compel order instruct tell urge advise encourage allow permit "
    "enable cause hire"
)
_OBJECT_CONTROL = keys_of("of from into")  # "They accused him of lying."
_WHO = keys_of("who whom")
_WHAT = keys_of("what whatever")
_AGO = key_of("ago")


@compiled
def attach(phrases: Array, child: int, governor: int, relation: int) -> None:
    """Put a phrase in its governor's buffer, or spawn it as a child of the governor's LICK."""
    phrase, parent = phrases[child], phrases[governor]
    phrase.governor, phrase.relation = governor, relation
    parent.governs |= 1 << relation
    if _is_stranded(phrase, parent):
        parent.stranded = child
    elif relation == Relation.SUBJECT:
        parent.subject = child
    elif relation == Relation.OBJECT:
        if parent.indirect == NONE and parent.object != parent.gap:
            parent.indirect = parent.object
        parent.object = child
        if child > governor:
            _share_object(phrases, child, governor)
    elif relation == Relation.INDIRECT:
        parent.indirect = child
    elif relation == Relation.PARTICLE:
        parent.particle = child
    elif relation == Relation.GAP:
        parent.gap = child
    elif relation == Relation.RELATIVE:
        _bind_antecedent(phrases, phrase, governor)
    elif relation == Relation.CONJUNCT and _is_relative(phrases, phrase.subject):
        _bind_antecedent(phrases, phrase, as_int(parent.antecedent))
    elif parent.lemma_key == _AGO and child == governor - 1:
        parent.first, parent.body = phrase.body, phrase.body
    else:
        if relation == Relation.PREDICATE:
            parent.predicate = child
        _inherit(phrases, phrase, parent)


@compiled
def freeze(phrases: Array, index: int) -> None:
    """End a LICK: the antecedent keeps the one slot that stayed open, and the clause goes to LB."""
    clause = phrases[index]
    if not is_verb(clause):
        return
    if clause.governor != NONE and clause.relation >= Relation.RELATIVE:
        phrases[clause.governor].lb = index
    gap = clause.gap
    if gap == NONE:
        return
    if clause.stranded != NONE:
        clause.object = NONE if clause.object == gap else clause.object
        return
    clause.gap = NONE
    if clause.subject == NONE:
        clause.subject = gap
    elif clause.kind == Place.PASSIVE:
        return
    elif clause.object == NONE or clause.object == gap:
        clause.object = gap
        if clause.indirect != NONE and phrases[gap].human and not phrases[clause.indirect].human:
            clause.object, clause.indirect = clause.indirect, gap
    elif clause.indirect == NONE and phrases[gap].human:
        clause.indirect = gap


@inlined
def _is_stranded(phrase: Record, parent: Record) -> bool:
    """A bare preposition after a verb that has a gap to give it."""
    bare = phrase.preposition_key != 0 and not has_preposition(phrase)
    return bool(bare and parent.gap != NONE and phrase.head > parent.head)


@inlined
def _share_object(phrases: Array, child: int, governor: int) -> None:
    """Verbs that are joined side by side share what follows: "kidnapped and killed the mayor"."""
    last = child - 1
    while phrases[last].governor == governor and _lacks_object(phrases, last):
        if phrases[last].relation != Relation.CONJUNCT:
            break
        phrases[last].object = child
        last -= 1
    verb = phrases[governor]
    if verb.relation == Relation.CONJUNCT and verb.governor == governor - 1:
        if _lacks_object(phrases, governor - 1):
            phrases[governor - 1].object = child


@inlined
def _lacks_object(phrases: Array, index: int) -> bool:
    return bool(phrases[index].kind == Place.ACTIVE and phrases[index].object == NONE)


@compiled
def _bind_antecedent(phrases: Array, clause: Record, antecedent: int) -> None:
    """The antecedent takes the relative pronoun's buffer. Any but the subject is provisional."""
    if antecedent == NONE:
        return
    pronoun = _pronoun(phrases, clause, antecedent)
    if pronoun != NONE and phrases[pronoun].antecedent != NONE:  # It was taught.
        antecedent = as_int(phrases[pronoun].antecedent)
        if antecedent == pronoun:
            return
    elif pronoun != NONE and among(phrases[pronoun].lemma_key, _WHO):
        antecedent = _nearest_human(phrases, antecedent)
    clause.antecedent, free = antecedent, among(phrases[antecedent].lemma_key, _WHAT)
    if clause.subject == NONE or _is_relative(phrases, clause.subject):
        clause.subject = antecedent
    elif _is_relative(phrases, clause.object):
        clause.object = clause.gap = antecedent
    elif _is_relative(phrases, clause.indirect):
        clause.indirect = antecedent
    elif _is_relative(phrases, clause.gap) or (pronoun == NONE and not free):
        clause.gap = antecedent


@inlined
def _is_relative(phrases: Array, index: int) -> bool:
    return bool(index != NONE and phrases[index].tag == Tag.RELATIVE)


@inlined
def _pronoun(phrases: Array, clause: Record, antecedent: int) -> int:
    """The phrase that stands for the antecedent: "who", "where", "in which", "whose son"."""
    for index in range(clause.subject, antecedent, -1):
        if phrases[index].relative:
            return index
    return NONE


@inlined
def _nearest_human(phrases: Array, antecedent: int) -> int:
    """In "the mayor of Achi, who", look past the place to the noun that it hangs on."""
    index, nearest = antecedent, NONE
    while index != NONE and phrases[index].kind == Place.NOUN:
        phrase = phrases[index]
        if phrase.human and phrase.relation == Relation.APPOSITIVE:
            # A name inside a title is more likely a place than it seems.
            return index if nearest == NONE or phrases[nearest].tag == Tag.NAME else nearest
        if phrase.human and nearest == NONE:
            nearest = index
        index = as_int(phrase.governor) if has_preposition(phrase) else NONE
    return antecedent if nearest == NONE else nearest


@inlined
def _inherit(phrases: Array, clause: Record, parent: Record) -> None:
    """Pass down the understood subject, and a gap that the parent has no use for."""
    relation, subject = clause.relation, NONE
    if relation == Relation.CONTROLLED or relation == Relation.COMPLEMENT:
        _pass_gap(clause, parent)
    if relation == Relation.CONTROLLED or relation == Relation.PREDICATE:
        subject = parent.object if parent.object != NONE else parent.indirect
        if subject == NONE or among(parent.lemma_key, _SUBJECT_CONTROL):
            subject = parent.subject
    elif relation == Relation.CONJUNCT:
        subject = parent.subject
    elif relation == Relation.ADVERBIAL:
        if parent.object != NONE and among(clause.preposition_key, _OBJECT_CONTROL):
            subject = parent.object
        elif clause.tag != Tag.PAST and clause.tag != Tag.PRESENT:
            subject = parent.subject
    elif relation == Relation.REDUCED and not has_preposition(clause):
        host = phrases[leader_of(phrases, as_int(clause.governor))]
        headline = parent.tag == Tag.NAME  # "Acme to buy Borealis"
        if clause.mood != Mood.INFINITIVE or clause.kind == Place.PASSIVE or headline:
            subject = clause.antecedent = clause.governor
        elif host.relation == Relation.OBJECT:  # "It announced plans to buy."
            subject = phrases[host.governor].subject
    if clause.subject == NONE:
        clause.subject = subject


@inlined
def _pass_gap(clause: Record, parent: Record) -> None:
    if parent.gap == NONE or clause.gap != NONE or clause.head < parent.head:
        return
    unfilled = parent.object == NONE and parent.indirect == NONE and parent.kind == Place.ACTIVE
    if unfilled and among(parent.lemma_key, _NEEDS_OBJECT):
        parent.object = parent.gap
    if parent.object != parent.gap:
        clause.gap = parent.gap
    parent.gap = NONE
