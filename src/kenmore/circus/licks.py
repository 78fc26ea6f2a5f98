"""LICKs: each clause's own buffers, and what passes between a clause and the one inside it.

A verb phrase on the parser's stack is a running LICK. Attaching it spawns it as a child: the parent
initialises the buffers that the child has left empty. When it leaves the stack it is frozen, and
control returns to the parent, where the child stays attached as the content of the LB buffer.
"""

from kenmore.circus.phrases import Place, Relation, has_preposition, is_verb
from kenmore.english.tags import Tag
from kenmore.english.tokens import among, keys_of
from kenmore.kernel.compiler import NONE, Array, Record, compiled, inlined

_OBJECT_CONTROL = keys_of("of from into")  # "They accused him of lying."


@compiled
def attach(phrases: Array, child: int, governor: int, relation: int) -> None:
    """Put a phrase in its governor's buffer, or spawn it as a child of the governor's LICK."""
    phrase, parent = phrases[child], phrases[governor]
    phrase.governor, phrase.relation = governor, relation
    parent.governs |= 1 << relation
    if relation == Relation.SUBJECT:
        parent.subject = child
    elif relation == Relation.OBJECT:
        if parent.indirect == NONE:
            parent.indirect = parent.object
        parent.object = child
        _share_object(phrases, child, governor)
    elif relation == Relation.INDIRECT:
        parent.indirect = child
    elif relation == Relation.PREDICATE:
        parent.predicate = child
        _inherit(phrases, phrase, parent)
    elif relation == Relation.PARTICLE:
        parent.particle = child
    elif relation == Relation.GAP:
        parent.gap = child
    elif relation == Relation.ADJUNCT and phrase.tag == Tag.PREPOSITION:
        parent.stranded = child
    elif relation == Relation.RELATIVE:
        _bind_antecedent(phrases, phrase, governor)
    elif relation == Relation.CONJUNCT and _is_relative(phrases, phrase.subject):
        _bind_antecedent(phrases, phrase, parent.governor)
    else:
        _inherit(phrases, phrase, parent)


@compiled
def freeze(clause: Record) -> None:
    """End a LICK. Unless a preposition awaits it, the antecedent takes the slot left empty."""
    if clause.gap == NONE or clause.stranded != NONE or not is_verb(clause):
        return
    if clause.subject == NONE:
        clause.subject, clause.gap = clause.gap, NONE
    elif clause.object == NONE and clause.kind == Place.ACTIVE:
        clause.object, clause.gap = clause.gap, NONE


@inlined
def _share_object(phrases: Array, child: int, governor: int) -> None:
    """Verbs that are joined side by side share what follows: "kidnapped and killed the mayor"."""
    last = child - 1
    while last > 0 and phrases[last].relation == Relation.CONJUNCT and _lacks_object(phrases, last):
        phrases[last].object = child
        last -= 1
    if (
        phrases[governor].relation == Relation.CONJUNCT
        and phrases[governor].governor == governor - 1
    ):
        if _lacks_object(phrases, governor - 1):
            phrases[governor - 1].object = child


@inlined
def _lacks_object(phrases: Array, index: int) -> bool:
    return bool(phrases[index].kind == Place.ACTIVE and phrases[index].object == NONE)


@compiled
def _bind_antecedent(phrases: Array, clause: Record, antecedent: int) -> None:
    """The antecedent takes the relative pronoun's buffer, or waits for the gap if there is none."""
    if antecedent == NONE:
        return
    if clause.subject == NONE or _is_relative(phrases, clause.subject):
        clause.subject = antecedent
    elif _is_relative(phrases, clause.object):
        clause.object = antecedent
    elif _is_relative(phrases, clause.gap) or not _is_spoken_for(phrases, clause, antecedent):
        clause.gap = antecedent


@inlined
def _is_relative(phrases: Array, index: int) -> bool:
    return bool(index != NONE and phrases[index].tag == Tag.RELATIVE)


@inlined
def _is_spoken_for(phrases: Array, clause: Record, antecedent: int) -> bool:
    """Whether "where", "in which" or "whose son" stands for the antecedent."""
    found = False
    for index in range(antecedent + 1, clause.subject + 1):
        found |= phrases[index].relative
    return found


@inlined
def _inherit(phrases: Array, clause: Record, parent: Record) -> None:
    """Pass down the understood subject, and a gap that the parent has not filled."""
    relation, subject = clause.relation, NONE
    if relation == Relation.CONTROLLED or relation == Relation.PREDICATE:
        controller = parent.object if parent.object != NONE else parent.indirect
        subject = controller if controller != NONE else parent.subject
    elif relation == Relation.CONJUNCT:
        subject = parent.subject
    elif relation == Relation.ADVERBIAL:
        if parent.object != NONE and among(clause.preposition_key, _OBJECT_CONTROL):
            subject = parent.object
        elif clause.tag != Tag.PAST and clause.tag != Tag.PRESENT:
            subject = parent.subject
    elif relation == Relation.REDUCED and not has_preposition(clause):
        if clause.tag != Tag.VERB:
            subject = clause.governor
        elif parent.relation == Relation.OBJECT:  # "It announced plans to buy."
            subject = phrases[parent.governor].subject
    if clause.subject == NONE:
        clause.subject = subject
    if relation == Relation.CONTROLLED or relation == Relation.COMPLEMENT:
        if clause.gap == NONE and clause.head > parent.head:
            clause.gap, parent.gap = parent.gap, NONE
