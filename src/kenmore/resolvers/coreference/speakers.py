"""Reported speech keeps its speaker: "Acme said *it* would sell. The price is fair, *it* added."

An organisation that speaks is all over the news, and too rare in GUM for cases to settle.
"""

from kenmore.circus.phrases import Place, Relation, clause_of
from kenmore.english.tokens import keys_of
from kenmore.kernel.compiler import NONE, Array, Record, as_int, compiled, inlined
from kenmore.kernel.sets import among
from kenmore.resolvers.coreference.mentions import Form, is_listed
from kenmore.resolvers.coreference.partition import entity_of, join_unless_both_named, root_of
from kenmore.resolvers.coreference.text import Text
from kenmore.resolvers.coreference.words import Role, Sort

_SAYING = keys_of("say tell announce add state disclose report confirm deny note")
_REACH = 5  # Sentences.


@compiled
def join_speakers(text: Text, mentions: Array) -> None:
    for index, mention in enumerate(mentions):
        if not mention.subject or mention.plural or root_of(mentions, index) != index:
            continue
        verb, speaker = clause_of(text.phrases, as_int(mention.phrase)), NONE
        it = mention.form == Form.PRONOUN and not mention.gender
        if it and verb != NONE:
            speaker = _reporter(text, mentions, as_int(mention.phrase), verb)
        if speaker == NONE and (it or _is_generic(mention)) and _speaks(text, mention):
            speaker = _last_speaker(text, mentions, index)
        if speaker >= mention.opening and (it or entity_of(mentions, speaker).company):
            join_unless_both_named(mentions, speaker, index)


@inlined
def _is_generic(mention: Record) -> bool:
    alone = mention.form == Form.DEFINITE and mention.stop - mention.start == 1
    generic = mention.role == Role.GENERIC or mention.role == Role.SUFFIX
    return bool(alone and generic and mention.sort == Sort.GROUP and not mention.restricted)


@inlined
def _says(verb: Record) -> bool:
    return bool(verb.kind == Place.ACTIVE and among(verb.lemma_key, _SAYING))


@inlined
def _speaks(text: Text, mention: Record) -> bool:
    return bool(mention.subject and _says(text.phrases[text.phrases[mention.phrase].governor]))


@inlined
def _is_one_body(text: Text, mentions: Array, index: int) -> bool:
    several = mentions[index].plural or is_listed(text, mentions[index])
    return bool(not several and entity_of(mentions, index).sort != Sort.PERSON)


@inlined
def _reporter(text: Text, mentions: Array, subject: int, verb: int) -> int:
    """The organisation whose words a clause reports, or NONE."""
    clause = text.phrases[verb]
    above = text.phrases[max(subject - 1, 0)]  # The parser can miss "said it".
    if clause.relation == Relation.COMPLEMENT and 0 <= clause.governor < verb:
        above = text.phrases[clause.governor]
    elif above.stop != text.phrases[subject].first:
        return NONE
    if not _says(above) or above.subject == NONE or text.mention_of[above.subject] == NONE:
        return NONE
    speaker = as_int(text.mention_of[above.subject])
    entity = entity_of(mentions, speaker)
    acts = entity.named or entity.sort == Sort.GROUP or mentions[speaker].form == Form.PRONOUN
    return speaker if acts and _is_one_body(text, mentions, speaker) else NONE


@inlined
def _last_speaker(text: Text, mentions: Array, index: int) -> int:
    """The last body to speak, unless a sentence since then was about another organisation."""
    anaphor, topic = mentions[index], NONE
    for other in range(index - 1, anaphor.opening - 1, -1):
        mention = mentions[other]
        if anaphor.sentence - mention.sentence > _REACH:
            break
        if not mention.subject or not _is_one_body(text, mentions, other):
            continue
        if _speaks(text, mention):
            return other if topic == NONE or topic == root_of(mentions, other) else NONE
        main = text.phrases[text.phrases[mention.phrase].governor].relation == Relation.ROOT
        if main and mention.sentence < anaphor.sentence and entity_of(mentions, other).company:
            topic = root_of(mentions, other) if topic == NONE else topic
    return NONE
