from html.parser import HTMLParser

import pytest
from sklearn.metrics import average_precision_score, f1_score

import kenmore
from kenmore.web.report import write_report


def test_figures_agree_with_scikit_learn(rows):
    model = kenmore.train(rows[:30])
    evaluation, predictions = kenmore.evaluate(model, rows[30:]), model.classify(rows[30:])
    truth = [row["label"] == "relevant" for row in rows[30:]]
    ranking = average_precision_score(truth, [p.score for p in predictions])
    assert evaluation.average_precision == pytest.approx(ranking)
    assert evaluation.macro_f1 == pytest.approx(
        f1_score(truth, [p.label == "relevant" for p in predictions])
    )
    assert not any("trained on" in note for note in evaluation.notes)


def test_scoring_the_training_data_is_pointed_out(model, rows):
    assert "trained on 20 of these" in kenmore.evaluate(model, rows[:20]).notes[-1]


def test_the_report_shows_the_worst_errors_as_text_and_needs_no_other_file(
    model, new_texts, tmp_path
):
    texts = [new_texts[0] + " <script>alert(1)</script>", new_texts[3], new_texts[2]]
    evaluation = kenmore.evaluate(model, texts, ["irrelevant", "relevant", "relevant"])
    found = {kind: [e.document.id for e in errors] for kind, errors in evaluation.errors.items()}
    assert found == {"Wrongly labelled": ["1"], "Missed": ["2"]}
    write_report(evaluation, tmp_path / "report.html")
    tags, attributes, words = set(), set(), []

    class Reader(HTMLParser):
        handle_data = words.append

        def handle_starttag(self, tag, pairs):
            tags.add(tag)
            attributes.update(name for name, _ in pairs)

    Reader().feed((tmp_path / "report.html").read_text("utf-8"))
    assert {"polyline", "mark"} <= tags
    assert "script" not in tags
    assert not {"src", "href"} & attributes
    assert "<script>alert(1)</script>" in "".join(words)
