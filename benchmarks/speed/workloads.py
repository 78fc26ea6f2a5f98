"""Documents of four shapes, and models for them, from text on which no speed was tuned.

The text is SemCor's. Its sense tags give the labels and the answers by rule: an event is a person
just before a verb of communication, and a relevant document is one that is rich in such verbs.
"""

import gzip
import json
import pickle
import random
import re
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path

import kenmore
from benchmarks import common

# Documents, and the sentences in each.
SHAPES = {
    "One sentence": (1, 1),
    "One long document": (1, 10_000),
    "100,000 short": (100_000, 1),
    "10,000 long": (10_000, 25),
}
SENTENCE, _, SHORT, LONG = SHAPES
DOMAIN = "joint-ventures"
_TIGHT = re.compile(r" (?=[,.;:?!)%]|n't|'\w)|(?<=[($]) | (-) ")


@dataclass
class Bench:
    data: Path
    folder: Path
    spacy: str | None
    scale: float
    repeats: int

    def size(self, shape):
        documents, sentences = SHAPES[shape]
        if documents > 1:
            return round(documents * self.scale), sentences
        return 1, max(round(sentences * self.scale), 1)

    def tagged(self, documents, sentences, split="test"):
        """Runs of sentences, each a list of words with their tags."""
        pool, dice = self._sentences[split], random.Random(f"{documents} {sentences}")
        starts = (dice.randrange(len(pool)) for _ in range(documents))
        return [[pool[(start + n) % len(pool)] for n in range(sentences)] for start in starts]

    def rows(self, documents, sentences, split="test"):
        return [_row(n, run) for n, run in enumerate(self.tagged(documents, sentences, split))]

    def file(self, documents, sentences, fields=("id", "text"), split="test"):
        path = self.folder / f"{split}-{documents}-{sentences}-{len(fields)}.jsonl"
        if not path.exists():
            rows = self.rows(documents, sentences, split)
            save_rows(path, ({field: row[field] for field in fields} for row in rows))
        return path

    def labelled(self, documents, sentences):
        return self.file(documents, sentences, ("id", "text", "label"), "train")

    def answered(self, documents, sentences):
        return self.file(documents, sentences, ("id", "text", "label", "events"), "train")

    def words(self, documents, sentences, split="test"):
        """As a token file."""
        path = self.folder / f"{split}-{documents}-{sentences}.tsv"
        runs = self.tagged(documents, sentences, split)
        lines = ("".join(f"{w}\t{_noun(tag)}\n" for w, tag in s) for run in runs for s in run)
        path.write_text("\n".join(lines), "utf-8")
        return path

    def cases(self, documents, sentences, split="test"):
        """A case for each sentence: its first words, and the tag of the one that follows."""
        path = self.folder / f"{split}-{documents}-{sentences}.cases"
        padded = (
            [*s, *[("_", "O")] * 7] for run in self.tagged(documents, sentences, split) for s in run
        )
        path.write_text(
            "".join(f"{' '.join(w for w, _ in s[:6])} {s[5][1]}\n" for s in padded), "utf-8"
        )
        return path

    @cached_property
    def warming(self):
        return self.labelled(200, 25)

    @cached_property
    def filter(self):
        return self._saved(kenmore.train(self.labelled(600, 25)), "filter")

    @cached_property
    def extractor(self):
        return self._saved(kenmore.train(self.answered(300, 25)), "extractor")

    @cached_property
    def tagger(self):
        return self._saved(kenmore.train_tagger(self.words(200, 1, "train")), "tagger")

    @cached_property
    def tfidf(self):
        return save_tfidf(self.folder / "tfidf", self.rows(600, 25, "train"))

    def _saved(self, model, name):
        model.save(self.folder / name)
        return self.folder / name

    @cached_property
    def _sentences(self):
        def read(split):
            with gzip.open(
                self.data / "semcor" / f"{split}.tsv.gz", "rt", encoding="utf-8"
            ) as file:
                runs = groupby(file.read().splitlines(), bool)
                return [[line.split("\t") for line in run] for filled, run in runs if filled]

        return {"train": read("train"), "test": read("test") + read("verbs_only")}


def save_rows(path, rows):
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f"{json.dumps(row)}\n" for row in rows)


def save_tfidf(path, rows):
    path.write_bytes(pickle.dumps(common.tfidf().fit(common.texts(rows), common.labels(rows))))
    return path


def _noun(tag):
    return tag if tag.endswith(("PERSON", "GROUP", "LOCATION", "ARTIFACT", "TIME")) else "O"


def _row(number, run):
    pairs = [pair for sentence in run for pair in sentence]
    verbs = [n for n, (_, tag) in enumerate(pairs) if tag == "B-v.communication"]
    events = [
        {"type": "statement", "roles": {"speaker": [[pairs[n - 1][0]]], "act": [[pairs[n][0]]]}}
        for n in verbs
        if n and pairs[n - 1][1].endswith("n.PERSON")
    ]
    text = _TIGHT.sub(lambda match: match[1] or "", " ".join(word for word, _ in pairs))
    label = int(len(verbs) > 0.4 * len(run))
    return {"id": str(number), "text": text, "label": label, "events": events}
