"""The parsers that we wrote give a result or a clear error for any input.

The runs are seeded and short. For a longer one, set KENMORE_FUZZ to a multiple, such as 50. To
check the compiled loops' bounds too, set NUMBA_BOUNDSCHECK=1.
"""

import io
import json
import os
import random
import re
import zipfile
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

import kenmore
from kenmore.circus.domains.domain import BUNDLED
from kenmore.corpus.words import read_words
from kenmore.model import storage
from kenmore.model.cases import read_cases

TIMES = int(os.environ.get("KENMORE_FUZZ", 1))
TEXT = (
    "Acme Steel, which is in Lima, formed a venture with Borealis on 5 May. Rebels killed two men."
)
ODD = [
    *"\"'[]{}()=,;:*-/?|.\\#\t\n\r\0 \ufeff\u0301🙂İ",
    *(
        "",
        "\n\n",
        "0",
        "-1",
        "9" * 30,
        "1e999",
        "true",
        '""',
        "[]",
        "{}",
        "[[node]]",
        "pp:",
        "x" * 300,
    ),
]
MUC_TEXTS = (
    "DEV-MUC3-0001 (NOSC)\n\n  LIMA, 3 JAN 90 -- REBELS KILLED\nTHE MAYOR.\n\n"
    "DEV-MUC3-0002\n\nRAIN.\n"
)
MUC_KEYS = """0.  MESSAGE: ID                     DEV-MUC3-0001 (NOSC)
1.  MESSAGE: TEMPLATE               1 (OPTIONAL)
4.  INCIDENT: TYPE                  ATTACK / BOMBING
9.  PERP: INDIVIDUAL ID             ? "REBELS" / "THE \\"REBELS\\""
; A comment.
23. HUM TGT: EFFECT OF INCIDENT     DEATH: "MAYOR"
                                    INJURY: -

0.  MESSAGE: ID                     DEV-MUC3-0002
1.  MESSAGE: TEMPLATE               *
"""


def mutants(text, count):
    """Copies with a few pieces dropped, repeated, swapped or replaced."""
    dice, pieces = random.Random(text), re.findall(r"\w+|\s+|.", text)
    for _ in range(count * TIMES):
        copy = pieces.copy()
        for _ in range(dice.randint(1, 3)):
            first = dice.randrange(len(copy) + 1)
            stop = first + dice.choice([0, 1, 1, 1, 3, 20])
            new = (
                [],
                [dice.choice(ODD)],
                [dice.choice(pieces)],
                copy[first:stop] * dice.choice([2, 40]),
            )
            copy[first:stop] = dice.choice(new)
        yield "".join(copy)


def survives(attempt, inputs):
    """Both outcomes must occur, or the inputs test too little."""
    outcomes = set()
    for given in inputs:
        try:
            attempt(given)
            outcomes.add("result")
        except kenmore.KenmoreError:
            outcomes.add("error")
        except Exception as error:
            error.add_note(f"The input was {given!r:.600}")
            raise
    assert outcomes == {"result", "error"}


def saved(folder, name, text):
    (folder / name).write_text(text, "utf-8", newline="")
    return folder / name


def test_muc_files(tmp_path):
    def read(pair):
        paths = [saved(tmp_path, name, text) for name, text in zip("ab", pair, strict=True)]
        list(kenmore.read(paths, labelled=True))

    survives(read, ((MUC_TEXTS, keys) for keys in mutants(MUC_KEYS, 300)))
    survives(read, ((texts, MUC_KEYS) for texts in mutants(MUC_TEXTS, 100)))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.csv",
            'News,,\nid,text,label,buyer\n1,"Acme, Inc. won",yes,Acme\n2,It rained hard,no,\n',
        ),
        (
            "a.jsonl",
            '{"text": "Acme won", "events": [{"roles": {"a": [[{"text": "Acme", "start": 0}]]}}]}',
        ),
        ("a.ris", "TY  - JOUR\nTI  - Rats\nAB  - They\nslept.\nN1  - ASReview_relevant\nER  - \n"),
    ],
    ids=["csv", "jsonl", "ris"],
)
def test_tables(tmp_path, name, text):
    survives(
        lambda t: list(kenmore.read(saved(tmp_path, name, t), labelled=True)), mutants(text, 300)
    )


def test_token_and_case_files(tmp_path):
    tokens = "word\tpos\tgeneral\nHe\tpron\tO\ntook\tverb\tO\n\naspirin\tnoun\tB-drug\n"
    survives(lambda text: read_words(saved(tmp_path, "a.tsv", text)), mutants(tokens, 200))
    survives(lambda text: read_cases(saved(tmp_path, "a", text)), mutants("a,b,x.\nc,d,y.\n", 200))


@pytest.mark.parametrize("name", ["terrorism", "joint-ventures"])
def test_domain_files(tmp_path, name):
    def use(source):
        kenmore.extract(TEXT, domain=saved(tmp_path, "a.toml", source)).to_json()

    survives(use, mutants((BUNDLED / f"{name}.toml").read_text("utf-8"), 40))


def test_the_analyzer(model):
    texts = list(mutants(TEXT, 300))
    for results in (
        model.classify(texts),
        model.extract(texts),
        kenmore.extract(texts, domain="terrorism"),
    ):
        assert len([result.to_json() for result in results]) == len(texts)
    for parse in kenmore.parse(texts, domain="terrorism", date="2020-02-29"):
        tokens = [token for sentence in parse.sentences for token in sentence.tokens]
        assert all(a.end <= b.start for a, b in pairwise(tokens))


def test_a_damaged_model_is_refused_or_answers_as_before(model, model_file):
    data, dice, expected = model_file.read_bytes(), random.Random(0), model.classify(TEXT)
    for _ in range(40 * TIMES):
        copy, place = bytearray(data), -dice.randint(1, dice.choice([len(data), 4000]))
        copy[place] ^= 1 << dice.randrange(8)
        with suppress(kenmore.ModelError):
            assert storage.load(kenmore.Model, io.BytesIO(copy)).classify(TEXT) == expected


def forgeries(path, count):
    """Well-formed model files, each with one array or one field that no training would give."""
    with zipfile.ZipFile(path) as file:
        members = {name: file.read(name) for name in file.namelist() if name != storage.SEAL}
    dice = random.Random(0)
    for _ in range(count * TIMES):
        if dice.random() < 0.5:
            name = dice.choice([name for name in members if name != storage.MANIFEST])
            array = np.load(io.BytesIO(members[name]))
            odd = (
                array[:0],
                array[1:],
                array[None],
                array.ravel(),
                array[..., :1],
                np.ones(array.shape, "f2"),
            )
            np.save(buffer := io.BytesIO(), change := dice.choice(odd))
            yield (name, change.shape, change.dtype), members | {name: buffer.getvalue()}
        else:
            holder = manifest = json.loads(members[storage.MANIFEST])
            key = "model"
            while isinstance(holder[key], dict):
                holder, key = holder[key], dice.choice(list(holder[key]))
            holder[key] = dice.choice([None, -1, "x", [], [[]], {}, {"type": "Popen"}])
            yield (key, holder[key]), members | {storage.MANIFEST: json.dumps(manifest)}


def test_the_model_loader(model_file, tmp_path):
    def load(forgery):
        with zipfile.ZipFile(tmp_path / "forged", "w") as file:
            for name, content in forgery[1].items():
                file.writestr(name, content)
            file.writestr(storage.SEAL, storage.seal_of(file))
        for command in "classify", "extract":
            kenmore.run(command, tmp_path / "forged", [{"text": TEXT}], Path(tmp_path, "out.csv"))

    survives(load, forgeries(model_file, 40))
