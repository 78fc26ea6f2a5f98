"""Settle each noun phrase's class once its words are all in: by WordNet, then by the domain."""

from kenmore.circus.domains.dictionary import CLASS_WORDS, Dictionary, longest_phrase
from kenmore.circus.phrases import Place, Relation, has_preposition, term_start
from kenmore.english.batch import Batch
from kenmore.english.lexicon import Lexicon, stem_key
from kenmore.english.specialists import Hint
from kenmore.english.tags import Meaning, Tag
from kenmore.english.tokens import keys_of
from kenmore.kernel.compiler import NONE, Array, Record, as_int, compiled, inlined
from kenmore.kernel.hashing import key_of
from kenmore.kernel.sets import among

_PORTIONS = keys_of(
    "group number couple pair lot dozen score handful total series rest majority most some all "
    "both each several many few any none"
)
_YEARS = keys_of(" ".join(map(str, range(1900, 2100))))
_OF, _AGO = key_of("of"), key_of("ago")


@compiled
def settle_meanings(
    known: Lexicon,
    domain: Dictionary,
    batch: Batch,
    readings: Array,
    phrases: Array,
    answers: Array,
) -> None:
    for index, phrase in enumerate(phrases):
        if phrase.kind == Place.NOUN or phrase.lemma_key == _AGO:
            phrase.hint = _hint(known, batch, readings, phrase)
            if phrase.hint == Hint.TIME and known.general[phrase.meaning] != Meaning.TIME:
                phrase.meaning = Meaning.TIME
            if len(domain.features) > len(known.general):
                phrase.meaning = _domain_class(known, domain, batch, phrase)
                meaning, start = _listed(
                    known, domain, batch, term_start(phrases, index), as_int(phrase.head)
                )
                if start < phrase.first:
                    phrases[index - 1].meaning = meaning
            if len(answers) and answers[phrase.head].meaning != NONE:
                phrase.meaning = answers[phrase.head].meaning
    # "A group of soldiers" and "two of the soldiers" are soldiers.
    for phrase in phrases[::-1]:
        if phrase.preposition_key == _OF and phrase.relation == Relation.ADJUNCT and phrase.meaning:
            whole = phrases[phrase.governor]
            counts = whole.tag == Tag.NUMBER and whole.hint != Hint.TIME
            if whole.stop == phrase.first and (counts or among(whole.lemma_key, _PORTIONS)):
                whole.meaning = phrase.meaning


@inlined
def _hint(known: Lexicon, batch: Batch, readings: Array, phrase: Record) -> int:
    if known.general[phrase.meaning] == Meaning.TIME or phrase.lemma_key == _AGO:
        return Hint.TIME.value
    numbered = dated = False
    for token in range(phrase.body, phrase.stop):
        numbered |= readings[token].tag == Tag.NUMBER
        if phrase.tag == Tag.NUMBER and readings[token].tag == Tag.NAME:
            entry = batch.words[batch.tokens[token].word].entry
            dated |= entry != NONE and known.general[known.entries[entry].meaning] == Meaning.TIME
    alone = phrase.tag == Tag.NUMBER and phrase.stop - phrase.body == 1 and has_preposition(phrase)
    if dated or (alone and among(phrase.lemma_key, _YEARS)):
        return Hint.TIME.value
    if numbered:
        return Hint.NUMBER.value
    if phrase.tag != Tag.NAME:
        return 0
    return Hint.PLACE.value if phrase.meaning == Meaning.PLACE else Hint.NAME.value


@inlined
def _domain_class(known: Lexicon, domain: Dictionary, batch: Batch, phrase: Record) -> int:
    """The head's listed class, or the one that covers its own. A modifier can narrow that."""
    meaning, token = _listed(known, domain, batch, as_int(phrase.body), as_int(phrase.head))
    guessed = meaning == NONE and (phrase.tag == Tag.NAME or phrase.meaning == Meaning.UNKNOWN)
    if meaning == NONE:
        meaning = as_int(
            domain.covering[phrase.meaning] if len(domain.covering) else phrase.meaning
        )
    token, last = phrase.stop - 1, token
    while token >= phrase.body:
        if token == phrase.head:
            token = last - 1
            continue
        narrower, start = _listed(known, domain, batch, as_int(phrase.body), token)
        if narrower != NONE and (guessed or _is_a(domain, narrower, meaning)):
            meaning, guessed = narrower, False
        token = phrase.head if start <= phrase.head < token else start - 1
    return meaning


@inlined
def _listed(
    known: Lexicon, domain: Dictionary, batch: Batch, first: int, token: int
) -> tuple[int, int]:
    """The class of the longest listed phrase that ends at a token, and where that starts."""
    word, meaning, start = batch.words[batch.tokens[token].word], NONE, token
    for key in (stem_key(known, word), word.key):
        entry, end = longest_phrase(domain, CLASS_WORDS, key, batch.tokens, token, first - 1)
        if entry != NONE and end <= start:
            meaning, start = domain.values[domain.openings[entry]], end
    return meaning, start


@inlined
def _is_a(domain: Dictionary, meaning: int, ancestor: int) -> bool:
    while meaning and meaning != ancestor:
        meaning = as_int(domain.broader[meaning])
    return meaning == ancestor
