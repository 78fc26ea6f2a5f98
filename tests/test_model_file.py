import json
import pickle
import zipfile

import pytest

import kenmore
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


def rewritten(source, target, change):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        manifest = json.loads(old.read("kenmore.json"))
        change(manifest)
        for name in old.namelist():
            new.writestr(name, json.dumps(manifest) if name == "kenmore.json" else old.read(name))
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
