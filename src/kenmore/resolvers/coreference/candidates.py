"""What a pronoun or a definite description could refer to. Each candidate makes one case."""

from enum import IntEnum

import numpy as np

from kenmore.circus.phrases import Place, Relation, clause_of, has_preposition
from kenmore.english.tokens import keys_of
from kenmore.kernel.compiler import NONE, Array, Record, as_int, compiled, inlined
from kenmore.kernel.hashing import key_of
from kenmore.kernel.sets import among
from kenmore.resolvers.coreference.mentions import Form, holds_in_order, is_listed
from kenmore.resolvers.coreference.partition import entity_of, genders_agree, root_of
from kenmore.resolvers.coreference.text import Text
from kenmore.resolvers.coreference.words import Role, Sort


class Match(IntEnum):
    """Why a mention is a candidate. For descriptions, the later reasons are the weaker."""

    NONE = 0
    PERSONAL = 1  # he, she
    IT = 2
    THEY = 3
    WORDS = 4  # "the red car" after "a red car"
    HEAD = 5  # "the car" after "a red car", "the bank" after "First Bank"
    KIND = 6  # "the company" after "Acme"
    ROLE = 7  # "the minister" after "Ann Lee"


# Each is below 16.
FEATURES = (
    "match",
    "sort",  # The entity's, and whether it is named or a company.
    "rank",  # Among the candidates, from the nearest.
    "distance",  # In sentences.
    "form",  # Of the entity's nearest mention,
    "position",  # and its place in its clause.
    "salience",  # How many other candidates were subjects more recently.
    "mentions",
    "rivals",
    "topic",  # Whether the entity is in the first sentence, and its subject.
    "length",  # The anaphor's, in words,
    "use",  # and its place in its clause.
)
CANDIDATE = np.dtype(
    [
        ("anaphor", np.int32),
        ("mention", np.int32),  # The entity's nearest.
        ("root", np.int32),
        *((feature, np.uint8) for feature in FEATURES),
    ],
    align=True,
)

_MOST = 4  # Candidates for one anaphor.
_REACH = 60  # Mentions to look back over,
_PRONOUN_REACH = 2  # and for a pronoun, sentences.
_REFLEXIVES = keys_of("himself herself itself themselves")
_BE = key_of("be")


class _Position(IntEnum):
    COMMANDING = 0  # The subject of a clause that the anaphor's own hangs on: "*Acme* said it".
    MAIN_SUBJECT = 1
    SUBJECT = 2
    OBJECT = 3
    OWNER = 4
    OTHER = 5
    COPULAR = 6  # For an anaphor, the subject of "be", which is often empty: "*it* is clear".


def find_candidates(text: Text, mentions: Array) -> Array:
    """In the order of their anaphors."""
    out = np.zeros(_MOST * len(mentions), CANDIDATE)
    return out[: _collect(text, mentions, out)]


@compiled
def _collect(text: Text, mentions: Array, out: Array) -> int:
    count = as_int(0)
    for index, mention in enumerate(mentions):
        describes = mention.form == Form.DEFINITE and not mention.restricted
        if mention.form == Form.PRONOUN or describes:
            if root_of(mentions, index) == index and not mention.named:
                count += _look_back(text, mentions, index, out[count : count + _MOST])
    return count


@inlined
def _look_back(text: Text, mentions: Array, index: int, out: Array) -> int:
    anaphor, count, subjects = mentions[index], 0, 0
    for other in range(index - 1, max(anaphor.opening, index - _REACH) - 1, -1):
        mention = mentions[other]
        if anaphor.form == Form.PRONOUN:
            if anaphor.sentence - mention.sentence > _PRONOUN_REACH:
                break
            match = _pronoun_match(text, anaphor, mention, entity_of(mentions, other))
        else:
            match = _description_match(text, anaphor, mention, entity_of(mentions, other))
        if match == Match.NONE:
            continue
        root, rank = root_of(mentions, other), 0
        while rank < count and out[rank].root != root:
            rank += 1
        if rank == count:
            # The last place is kept for a subject, however far.
            if count >= _MOST - (not mention.subject) or _share_a_verb(text, anaphor, mention):
                continue
            _describe(text, mentions, index, other, out[rank])
            out[rank].root, out[rank].rank, out[rank].match = root, rank, match
            count += 1
        candidate = out[rank]
        candidate.match = min(candidate.match, match)
        candidate.mentions = min(candidate.mentions + 1, 3)
        if mention.subject and not candidate.salience:
            subjects += 1
            candidate.salience = min(subjects, 3)
    for rank in range(count):
        out[rank].rivals = min(count, 3)
    return count


@inlined
def _pronoun_match(text: Text, pronoun: Record, mention: Record, entity: Record) -> int:
    if pronoun.plural:
        agrees = mention.plural or is_listed(text, mention) or entity.company
        return Match.THEY.value * agrees
    if mention.plural:
        return Match.NONE.value
    if pronoun.gender:
        possible = entity.sort == Sort.PERSON or (mention.phrase == NONE and not entity.company)
        return Match.PERSONAL.value * (possible and genders_agree(pronoun, entity))
    return Match.IT.value * bool(entity.sort != Sort.PERSON)


@inlined
def _description_match(text: Text, anaphor: Record, mention: Record, entity: Record) -> int:
    if anaphor.plural != mention.plural or mention.form == Form.PRONOUN:
        return Match.NONE.value
    if anaphor.key == mention.key:
        return Match.WORDS.value
    if anaphor.lemma_key == mention.lemma_key and anaphor.role != Role.SUFFIX:
        return Match.HEAD.value * holds_in_order(text, anaphor, mention)
    if not entity.named or anaphor.sort != entity.sort:
        return Match.NONE.value
    if anaphor.role == Role.GENERIC or anaphor.role == Role.SUFFIX:
        return Match.KIND.value
    return Match.ROLE.value * bool(anaphor.sort == Sort.PERSON)


@inlined
def _share_a_verb(text: Text, anaphor: Record, mention: Record) -> bool:
    """In "Lee saw him", he is someone else."""
    if mention.phrase == NONE or anaphor.sentence != mention.sentence:
        return False
    verb = clause_of(text.phrases, as_int(anaphor.phrase))
    if verb == NONE or among(text.tokens[anaphor.stop - 1].key, _REFLEXIVES):
        return False
    return bool(mention.subject and verb == clause_of(text.phrases, as_int(mention.phrase)))


@compiled
def _describe(text: Text, mentions: Array, index: int, other: int, out: Record) -> None:
    anaphor, mention, entity = mentions[index], mentions[other], entity_of(mentions, other)
    out.anaphor, out.mention = index, other
    out.sort = 3 * entity.sort + entity.named + entity.company
    opens = entity.sentence == mentions[entity.opening].sentence
    out.topic, out.length = opens * (1 + entity.subject), min(anaphor.end - anaphor.core, 2)
    out.distance = min(anaphor.sentence - mention.sentence, 3)
    out.form, out.position = mention.form, _position(text, mention)
    if entity.named and mention.form != Form.PRONOUN:
        out.form = Form.NAME
    out.use = max(_position(text, anaphor), _Position.SUBJECT.value)
    verb = clause_of(text.phrases, as_int(anaphor.phrase))
    if verb != NONE and anaphor.subject and text.phrases[verb].lemma_key == _BE:
        out.use = _Position.COPULAR
    if out.distance == 0 and _commands(text, mentions, root_of(mentions, other), verb):
        out.position = _Position.COMMANDING


@inlined
def _position(text: Text, mention: Record) -> int:
    if mention.phrase == NONE:
        return _Position.OWNER.value
    phrase = text.phrases[mention.phrase]
    if phrase.relation == Relation.APPOSITIVE:
        phrase = text.phrases[phrase.governor]
    if phrase.relation == Relation.SUBJECT:
        main = text.phrases[phrase.governor].relation == Relation.ROOT
        return _Position.MAIN_SUBJECT.value if main else _Position.SUBJECT.value
    direct = phrase.relation == Relation.OBJECT and not has_preposition(phrase)
    return _Position.OBJECT.value if direct else _Position.OTHER.value


@inlined
def _commands(text: Text, mentions: Array, root: int, verb: int) -> bool:
    """Whether an entity is the subject of the clause that another hangs on."""
    if verb == NONE or text.phrases[verb].governor == NONE:
        return False
    above = text.phrases[text.phrases[verb].governor]
    if above.kind == Place.NOUN or above.subject == NONE:
        return False
    subject = as_int(text.mention_of[above.subject])
    return subject != NONE and root_of(mentions, subject) == root
