import csv

import pytest

import kenmore
from kenmore.model.summary import Proof


def marked(rows, picked):
    return [row | {"how chosen": "picked" if picked(n) else ""} for n, row in enumerate(rows)]


@pytest.fixture(scope="module")
def all_picked(rows):
    return kenmore.train(marked(rows, lambda _: True), precision=0.6)


def test_the_column_is_never_taken_for_labels_and_survives_a_spreadsheet(tmp_path):
    with (tmp_path / "labels.csv").open("w", newline="") as file:
        table = [
            [f"Story number {n}", "ab"[n % 2], " Picked" if n < 2 else "random"] for n in range(6)
        ]
        csv.writer(file).writerows([["text", "mark", "How Chosen"], *table])
    documents = list(kenmore.read(tmp_path / "labels.csv", labelled=True))
    assert [document.picked for document in documents] == [True] * 2 + [False] * 4
    assert documents[0].columns.labels == ("mark",)


def test_a_document_is_picked_if_any_of_its_rows_is():
    text = "Acme picked Borealis and Cobalt."
    table = marked([{"text": text, "firm": "Acme"}, {"text": text, "firm": "Cobalt"}], bool)
    (document,) = kenmore.read(table, labelled=True)
    assert document.picked and document.columns.roles == ("firm",)


def test_picked_labels_teach_but_claim_nothing(all_picked, new_texts):
    predictions = all_picked.classify(new_texts)
    assert predictions[0].score > 0.5 > predictions[3].score
    assert {prediction.decision for prediction in predictions} == {"review"}
    summary = str(all_picked.summary)
    assert "nothing is accepted until an audit" in summary
    assert "cross-validation" not in summary and "proved" not in summary


def test_picked_answers_vouch_for_no_filler(all_picked, new_texts):
    (event,) = all_picked.extract(new_texts[0]).events
    assert event.review and not event.roles


def test_the_figures_count_only_the_random_labels(rows):
    model = kenmore.train(marked(rows, lambda n: n >= 100), precision=0.6)
    assert 90 < model.filter.summary.outlook.reviewed.whole <= 100
    assert model.filter.policy.accept_from is not None
    assert model.report.fillers.wanted < kenmore.train(rows).report.fillers.wanted


def test_random_labels_of_one_class_claim_nothing(rows):
    for side in {row["label"] for row in rows}:
        table = marked(rows, lambda n, side=side: n > 20 or rows[n]["label"] != side)
        assert kenmore.train(table, role="none").filter.policy.accept_from is None


def test_evaluation_leaves_picked_labels_out_and_says_so(model, rows):
    evaluation = kenmore.evaluate(model, marked(rows, lambda n: n < 30))
    assert evaluation.labelled == len(rows) - 30
    assert any("picked" in note and "30" in note for note in evaluation.notes)
    with pytest.raises(kenmore.DataError, match="All these labels were picked"):
        kenmore.evaluate(model, marked(rows, lambda _: True))


def test_a_proof_sets_the_band_and_is_saved(all_picked, new_texts, tmp_path):
    texts = [*new_texts, ""]
    all_picked.with_proof(Proof(0.6, 0.9129, 400, 60, 59)).save(tmp_path / "proved.kenmore")
    model = kenmore.load(tmp_path / "proved.kenmore")
    accepted = [prediction.decision == "accept" for prediction in model.classify(texts)]
    assert any(accepted) and accepted == all_picked.would_accept(texts, 0.6).tolist()
    assert "proved a precision of at least 91.2%" in str(model.summary)
    assert "nothing is accepted" not in str(model.summary)
