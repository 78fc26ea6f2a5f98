"""Data that is legal but odd gets a sensible result, or a plain message."""

import json
import sys
import zipfile

import pytest

import kenmore

FOREIGN = [
    "Die Regierung hat am Montag beschlossen, dass die Steuern nicht erhöht werden.",
    "Le gouvernement a décidé lundi de ne pas augmenter les impôts cette année.",
    "El gobierno decidió el lunes no subir los impuestos.",
    "政府周一决定明年不加税",
]


@pytest.fixture
def labelled(rows):
    return [{"text": row["text"], "label": row["label"]} for row in rows]


def test_text_that_is_not_english_is_left_for_review(model):
    assert {prediction.decision for prediction in model.classify(FOREIGN)} == {"review"}
    assert (
        model.classify("Ana de la Cruz said that prices fell in El Salvador.").decision == "reject"
    )


def test_training_says_if_its_texts_are_not_english(model):
    summary = str(kenmore.train(FOREIGN * 3, [0, 1] * 6).summary)
    assert "do not seem to be English, the only language that Kenmore knows: 12" in summary
    assert "English" not in str(model.summary)


def test_one_text_under_both_labels_is_named(labelled):
    flipped = {"relevant": "irrelevant", "irrelevant": "relevant"}[labelled[2]["label"]]
    summary = str(kenmore.train([*labelled, labelled[2] | {"label": flipped}]).summary)
    assert 'with another label: 1 (the first: row 3 (id "3") and row 151' in summary


def test_five_positives_in_500_rank_well_and_accept_nothing(labelled, new_texts):
    positives = [row for row in labelled if row["label"] == "relevant"][:5]
    negatives = [row for row in labelled if row["label"] != "relevant"]
    model = kenmore.train(positives + (negatives * 6)[:495])
    venture, *_, other = model.classify(new_texts[:4])
    assert venture.score > other.score and venture.decision == "review"
    assert "more labels may be enough" in str(model.summary)


def test_a_model_does_not_say_where_its_data_lay(tmp_path, example_file):
    (folder := tmp_path / "private-client").mkdir()
    odd = '{"id": "jv-001", "text": "It rained.", "label": "relevant", '
    odd += '"events": [{"roles": {"partner": "Zed"}}]}'
    (folder / "a.jsonl").write_text(example_file.read_text("utf-8") + odd, "utf-8")
    model = kenmore.train(folder / "a.jsonl")
    model.save(tmp_path / "model")
    with zipfile.ZipFile(tmp_path / "model") as file:
        assert b"private-client" not in file.read("kenmore.json")
    assert model.unaligned[-1].place == "a.jsonl, line 151"


def test_a_model_replaces_only_a_model(run, example_file, model_file, tmp_path):
    (tmp_path / "notes.project").write_text("Months of labels")
    assert "would replace" in run("train", example_file, "-o", "notes.project")[2]
    (tmp_path / "old").write_bytes(model_file.read_bytes())
    assert run("train", example_file, "--role", "none", "-o", "old")[0] == 0


def test_the_unaligned_answers_cannot_replace_the_new_model(run, example_file):
    assert "also an input" in run("train", example_file, "-o", "a.csv", "--unaligned", "a.csv")[2]


def test_json_on_a_terminal_has_no_control_characters(run, model_file, monkeypatch):
    text = "A joint venture \x9b2J \u202e \x1b[2J"
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    out = run("classify", model_file, "-", "-o", "-", stdin=text)[1]
    assert out.strip().isprintable() and json.loads(out)["evidence"][0]["text"] == text
