import csv
import json

import pytest

import kenmore

ROLES = ["partner", "location"]


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def answers(rows):
    """The example's events as rows of a table with no labels."""
    return [
        {"id": row["id"], "text": row["text"]}
        | {role: "; ".join(thing[0] for thing in event["roles"].get(role, ())) for role in ROLES}
        for row in rows
        for event in row["events"]
    ]


@pytest.fixture(scope="module")
def extractor_file(answers, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "extractor.kenmore"
    kenmore.train(answers).save(path)
    return path


@pytest.fixture
def new_file(example_file):
    return example_file.with_name("new.jsonl")


def test_answers_that_are_not_in_the_text_are_listed(run, answers, tmp_path):
    with (tmp_path / "in.csv").open("w", encoding="utf-8", newline="") as file:
        sheet = csv.DictWriter(file, answers[0])
        sheet.writeheader()
        sheet.writerows(
            r | {"location": "Atlantis"} if n < 23 else r for n, r in enumerate(answers)
        )
    roles = ["--role", "partner", "--role", "location"]
    code, out, _ = run("train", "in.csv", *roles, "-o", "m", "--unaligned", "todo.csv")
    assert code == 0
    assert 'answers from "partner" and "location"' in out
    assert 'in.csv, row 2, location: "Atlantis"' in out
    assert "And 3 more" in out
    assert [row["text"] for row in table(tmp_path / "todo.csv")] == ["Atlantis"] * 23


def test_a_pipe_gets_events_with_offsets_in_order(run, model_file, new_file, new_texts):
    results = [json.loads(line) for line in run("extract", model_file, new_file)[1].splitlines()]
    assert [result["id"] for result in results] == [f"new-{n}" for n in range(1, 7)]
    partners = results[0]["events"][0]["roles"]["partner"]
    assert "Senkawa Chemical" in [new_texts[0][p["start"] : p["end"]] for p in partners]


def test_a_written_spreadsheet_trains_again(run, model, model_file, example_file):
    assert run("extract", model_file, example_file, "-o", "out.xlsx")[0] == 0
    again = kenmore.train("out.xlsx")
    assert ({*again.roles}, again.unaligned) == ({*model.roles}, [])
    assert again.summary.documents == 150


def test_the_page_is_written(run, model_file, new_file, tmp_path):
    _, _, err = run("extract", model_file, new_file, "-o", "out.html")
    assert "Documents: 6." in err
    assert ">Senkawa Chemical</mark>" in (tmp_path / "out.html").read_text("utf-8")


@pytest.mark.usefixtures("on_a_screen")
def test_the_terminal_shows_fillers_as_plain_text(run, model_file, new_texts):
    text = new_texts[0].replace("Monday", "Monday \x1b]0;owned\x07 [/bold]")
    _, out, _ = run("extract", model_file, "-", stdin=text)
    assert "partner" in out
    assert "\x1b]" not in out
    assert "[/bold]" in out


def test_explain_shows_the_parts_that_a_model_has(run, model_file, extractor_file, new_texts):
    both, one = (run("explain", path, new_texts[0])[1] for path in (model_file, extractor_file))
    assert ("bias" in both, "bias" in one) == (True, False)
    assert all('in training were "partner"' in " ".join(out.split()) for out in (both, one))


def test_patterns_are_listed_for_a_role(run, model, model_file):
    assert (
        model.patterns("partner")[0].pattern in run("patterns", model_file, "--for", "partner")[1]
    )
    assert "--for one of" in run("patterns", model_file)[2]


def test_evaluate_scores_by_role(run, model_file, example_file, tmp_path):
    out = run("evaluate", model_file, example_file, "--report", "r.html")[1]
    assert all(words in out for words in ("Precision of accepted", "partner", "All fillers"))
    assert "All fillers" in (tmp_path / "r.html").read_text("utf-8")
    figures = json.loads(run("evaluate", model_file, example_file, "--json")[1])
    assert figures["fillers"]["right"] == sum(role["right"] for role in figures["roles"].values())
    assert figures["fillers"]["f1"] > 0.7


def test_each_part_is_measured_on_what_the_data_has(model, extractor_file, answers, rows):
    extractor = kenmore.load(extractor_file)
    labels = [{"text": row["text"], "label": row["label"]} for row in rows[:20]]
    assert kenmore.evaluate(model, labels).extraction is None
    assert "bands" not in kenmore.evaluate(extractor, rows[:20]).to_json()
    untyped = kenmore.evaluate(model, answers[:10])
    assert untyped.outlook is None
    assert untyped.extraction.templates.recall > 0.7
    with pytest.raises(kenmore.DataError, match="no document has answers"):
        kenmore.evaluate(extractor, labels)


def test_the_report_names_what_was_missed(run, extractor_file, new_texts, tmp_path):
    line = json.dumps({"text": new_texts[0], "Partner": "<i>Nobody</i>"})
    assert run("evaluate", extractor_file, "-", "--report", "r.html", stdin=line)[0] == 0
    page = (tmp_path / "r.html").read_text("utf-8")
    assert "partner</span> &lt;i&gt;Nobody" in page
    assert "so count as missed: 1." in page
    assert "<svg" not in page


def test_a_missing_part_is_named_and_nothing_is_written(
    run, extractor_file, rows, new_file, tmp_path
):
    kenmore.train(rows[:30], role="none").save(tmp_path / "filter")
    assert run("extract", "filter", new_file, "-o", "out.html")[0] == 1
    assert run("classify", extractor_file, new_file, "-o", "out.csv")[0] == 1
    assert [path.name for path in tmp_path.iterdir()] == ["filter"]
