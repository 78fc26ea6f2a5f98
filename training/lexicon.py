"""Build the lexicon: inflected forms, lemmas and semantic classes from Open English WordNet."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from kenmore.english.characters import character_table, fold
from kenmore.english.lexicon import CONTINUED, DATA, ENTRY
from kenmore.english.tags import Meaning
from kenmore.kernel.hashing import key_of
from training import sources

CLASS_SIZES = range(25, 1500)  # A synset with this many kinds beneath it is a semantic class.
PARTS = {"n": "noun", "v": "verb", "a": "adjective", "s": "adjective", "r": "adverb"}
UPOS = {"NOUN": "noun", "VERB": "verb", "AUX": "verb", "ADJ": "adjective"}
USES = ("noun", "verb", "adjective", "adverb", "name", "inflected noun", "inflected verb")
FUNCTION_WORDS = {
    word: meaning
    for meaning, words in {
        "person": "i me we us you he him she her who whom someone somebody anyone everyone nobody",
        "": "it they them this that these those which what all some something nothing",
        "possession": "$ £ € ¥",
        "quantity": "% one",
        "time": "may march august",
    }.items()
    for word in words.split()
}


def build(data: Path, pieces: list[str]) -> None:
    wordnet = [e for e in sources.rows(data / "oewn/entries.jsonl.gz") if " " not in e["lemma"]]
    lemmas, uses = _lemmas(wordnet, data)
    broader, meanings = _meanings(wordnet, data)
    classes = {name: row for row, name in enumerate(broader)}
    forms = sorted({*uses, *meanings, *(lemma for of in lemmas.values() for lemma in of.values())})
    rows = {form: row for row, form in enumerate(forms)}
    entries = np.zeros(len(forms), ENTRY)
    entries["key"] = [key_of(form) for form in forms]
    for part in ("noun", "verb", "adjective", "stem"):
        entries[part] = [rows[lemmas[part].get(form, form)] for form in forms]
    entries["meaning"] = [classes[meanings.get(lemmas["noun"].get(f, f), "")] for f in forms]
    entries["profile"] = [sum(1 << USES.index(use) for use in uses[form]) for form in forms]
    np.savez_compressed(
        DATA / "lexicon.npz",
        characters=character_table(),
        entries=entries,
        broader=np.array([classes[name] for name in broader.values()], np.uint16),
        general=np.array([classes[_top(name, broader)] for name in classes], np.uint16),
        class_keys=[key_of(name) for name in classes],
        piece_keys=[key_of(p[2:], CONTINUED) if p[:2] == "##" else key_of(p) for p in pieces],
        names_of_entries=np.frombuffer("\n".join(forms).encode(), np.uint8),
        names_of_classes=np.frombuffer("\n".join(classes).encode(), np.uint8),
    )


def _top(name: str, broader: dict[str, str]) -> str:
    return _top(broader[name], broader) if broader[name] else name


def _inflections(lemma: str, part: str) -> Iterator[str]:
    softened = re.sub(r"(?<=[^aeiou])y$", "i", lemma)
    yield softened + ("es" if softened != lemma or re.search("(s|x|z|ch|sh)$", lemma) else "s")
    if part == "noun" and lemma.endswith("man"):
        yield lemma[:-3] + "men"
    if part == "verb":
        yield softened.removesuffix("e") + "ed"
        yield re.sub(r"(?<=[^eoy])e$", "", re.sub("ie$", "y", lemma)) + "ing"


def _lemmas(
    wordnet: list[dict[str, Any]], data: Path
) -> tuple[dict[str, dict[str, str]], dict[str, set[str]]]:
    """Each form's lemma for each part of speech, and the ways that each form can be used."""
    votes: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    uses: dict[str, set[str]] = defaultdict(set)
    for entry in wordnet:
        lemma, part, senses = fold(entry["lemma"]), PARTS[entry["pos"][0]], len(entry["synsets"])
        if part == "noun" and entry["lemma"][0].isupper():
            uses[lemma].add("name")
        else:
            uses[lemma].add(part)
        votes[part, lemma][lemma] += senses
        inflects = part in ("noun", "verb") and len(lemma) > 1
        for form in {*map(fold, entry["forms"]), *(_inflections(lemma, part) if inflects else ())}:
            votes[part, form][lemma] += senses
            uses[form].add(f"inflected {part}" if inflects else part)
    # A stem is the treebanks' commonest lemma or, failing that, what WordNet says is inflected.
    for (part, form), candidates in list(votes.items()):
        if f"inflected {part}" in uses[form]:
            votes["stem", form][candidates.most_common(1)[0][0]] += 1.5 if part == "verb" else 1
    for name in sources.TREEBANKS:
        for _, words in sources.treebank(data / name / "train.conllu.gz"):
            for word in words:
                if word.upos in UPOS and "Typo" not in word.features and word.lemma.isalpha():
                    votes[UPOS[word.upos], fold(word.form)][fold(word.lemma)] += 10
                    uses[fold(word.form)] |= set()
                if word.lemma.isalpha() and word.upos != "PROPN":
                    stem = word.lemma if word.upos in UPOS else word.form
                    votes["stem", fold(word.form)][fold(stem)] += 1
    lemmas: dict[str, dict[str, str]] = defaultdict(dict)
    for (part, form), candidates in votes.items():
        lemmas[part][form] = candidates.most_common(1)[0][0]
    return lemmas, uses


def _meanings(wordnet: list[dict[str, Any]], data: Path) -> tuple[dict[str, str], dict[str, str]]:
    """Each class with the next broader one ("" for a general class), and each noun's class."""
    synsets = {s["id"]: s for s in sources.rows(data / "oewn/synsets.jsonl.gz")}
    nouns = [s for s in synsets if synsets[s]["lexfile"].startswith("noun.")]
    generals = {synsets[s]["lexfile"].removeprefix("noun.") for s in nouns} - {"Tops"}
    seen = Counter(
        (form.removesuffix("s"), tag.lower().removeprefix("n."))
        for _, words in sources.tagged(data / "semcor/train.tsv.gz")
        for _, form, tag in words
    )

    @cache
    def lineage(synset: str) -> list[str]:
        parents = synsets[synset]["hypernym"] or synsets[synset]["instance_hypernym"]
        return [synset, *(lineage(parents[0]) if parents else [])]

    def general(synset: str) -> str:
        names = [synsets[synset]["lexfile"].removeprefix("noun."), synsets[synset]["members"][0]]
        return next((name for name in names if name in generals), "entity")

    # A common noun takes precedence over a name that is spelled the same.
    senses = {
        fold(e["lemma"]): max(
            e["synsets"], key=lambda s: seen[e["lemma"].removesuffix("s"), general(s)]
        )
        for e in sorted(wordnet, key=lambda entry: entry["lemma"].islower())
        if e["pos"][0] == "n"
    }
    sizes = Counter(above for s in nouns if synsets[s]["hypernym"] for above in lineage(s))
    broader = dict.fromkeys(["", *(m.name.lower() for m in Meaning if m), *sorted(generals)], "")
    broader |= {"entity": "", "organization": "group", "place": "location"}

    @cache
    def class_of(synset: str) -> str:
        parents = [s for s in lineage(synset)[1:2] if general(s) == general(synset)]
        above = class_of(parents[0]) if parents else general(synset)
        # A class is named by a word whose commonest sense it is, so that the name cannot mislead.
        members = [member.lower() for member in synsets[synset]["members"]]
        name = next((m for m in members if senses.get(m, synset) == synset), None)
        if name is None or sizes[synset] not in CLASS_SIZES:
            return above
        return name if broader.setdefault(name, above) == above else above

    return broader, {lemma: class_of(sense) for lemma, sense in senses.items()} | FUNCTION_WORDS
