import json
import pickle
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

import kenmore
from kenmore.model import storage
from kenmore.model.filter_training import METHODS


@pytest.mark.parametrize("method", METHODS)
def test_a_saved_model_gives_the_same_answers(method, example_file, new_texts, tmp_path):
    model = kenmore.train(example_file, method=method)
    model.save(tmp_path / "model")
    again = kenmore.load(tmp_path / "model")
    assert again.classify(new_texts) == model.classify(new_texts)
    assert (again.patterns(), again.summary, again.classes) == (
        model.patterns(),
        model.summary,
        model.classes,
    )


def test_the_file_says_that_it_holds_training_sentences(model_file):
    with zipfile.ZipFile(model_file) as file:
        assert "sentences of the training" in json.loads(file.read("kenmore.json"))["notice"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:-9000] + bytes(40) + data[-8960:],
        lambda data: pickle.dumps({"model": 1}),
    ],
)
def test_a_damaged_file_is_refused(damage, model_file, tmp_path):
    (tmp_path / "bad").write_bytes(damage(model_file.read_bytes()))
    with pytest.raises(kenmore.ModelError, match="damaged"):
        kenmore.load(tmp_path / "bad")


def rewritten(source, target, change, sealed=True):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        manifest = json.loads(old.read("kenmore.json"))
        change(manifest)
        for name in set(old.namelist()) - {storage.SEAL}:
            new.writestr(name, json.dumps(manifest) if name == "kenmore.json" else old.read(name))
        new.writestr(storage.SEAL, storage.seal_of(new if sealed else old))
    return target


def test_a_newer_format_asks_for_an_upgrade(model_file, tmp_path):
    with pytest.raises(kenmore.ModelError, match="Upgrade Kenmore"):
        kenmore.load(rewritten(model_file, tmp_path / "new", lambda m: m.update(format=99)))


def test_arrays_that_do_not_fit_together_are_refused(model_file, tmp_path):
    def shorten(manifest):
        manifest["model"]["filter"]["method"]["scales"] = manifest["model"]["filter"]["method"][
            "biases"
        ]

    with pytest.raises(kenmore.ModelError, match="damaged"):
        kenmore.load(rewritten(model_file, tmp_path / "odd", shorten))


def test_an_edited_file_is_refused(model_file, tmp_path):
    def edit(manifest):
        manifest["model"]["filter"]["policy"]["slope"] = 9

    assert kenmore.load(rewritten(model_file, tmp_path / "own", edit)).filter.policy.slope == 9
    with pytest.raises(kenmore.ModelError, match="damaged"):
        kenmore.load(rewritten(model_file, tmp_path / "edited", edit, sealed=False))


def test_a_pickle_is_never_run(model_file, tmp_path):
    class Trap:
        def __reduce__(self):
            return Path.touch, (tmp_path / "sprung",)

    (tmp_path / "whole").write_bytes(pickle.dumps(Trap()))
    with zipfile.ZipFile(model_file) as old, zipfile.ZipFile(tmp_path / "inside", "w") as new:
        new.writestr("kenmore.json", old.read("kenmore.json"))
        for name in (name for name in old.namelist() if name.endswith(".npy")):
            with new.open(name, "w") as member:
                np.save(member, np.array([Trap()]), allow_pickle=True)
        new.writestr(storage.SEAL, storage.seal_of(new))
    for name in "whole", "inside":
        with pytest.raises(kenmore.ModelError, match="not a Kenmore model"):
            kenmore.load(tmp_path / name)
    assert not (tmp_path / "sprung").exists()


def test_a_kill_during_a_save_leaves_the_earlier_file_whole(model_file, tmp_path):
    script = """
import kenmore, numpy, os, sys
model = kenmore.load(sys.argv[1])
numpy.save = lambda *_, **__: os.kill(os.getpid(), 9)
model.save(sys.argv[1])
"""
    (copy := tmp_path / "model").write_bytes(model_file.read_bytes())
    assert subprocess.run([sys.executable, "-c", script, copy]).returncode == -9
    assert copy.read_bytes() == model_file.read_bytes()
