import csv

import openpyxl
import pytest
from newsroom import only, stories, truth

import kenmore

AWKWARD = "=1+1 😀 Acme\r\nCorp bought Borealis."


def as_excel_saves(path):
    """Line ends change, and a CSV file is opened and saved as a workbook."""
    if path.suffix == ".csv":
        book = openpyxl.Workbook()
        with path.open(encoding="utf-8-sig", newline="") as lines:
            for row in csv.reader(lines):
                book.active.append(row)
    else:
        book = openpyxl.load_workbook(path)
    for cell in (cell for row in book.active for cell in row if isinstance(cell.value, str)):
        cell.value = cell.value.replace("_x000D_", "").replace("\r", "")
        cell.data_type = "s"
    book.save(saved := path.with_name("saved.xlsx"))
    return saved


def said(project):
    """Each labelled text with its label and the words of its answers."""
    found = {}
    for number in range(project.size):
        card, events = project.labels.card(number), project.answers.marked.get(number, ())
        roles = [
            {role: things[0][0]["text"].split() for role, things in event["roles"].items()}
            for event in events
        ]
        if card.label:
            found[card.item.id] = card.item.text.split(), card.label, roles
    return found


@pytest.fixture
def taught(project):
    project.imports.add(stories(24))
    project.imports.add([{"id": "odd", "text": AWKWARD, "title": None}], text=["text"])
    project.imports.add([row | {"desk": "City"} for row in only(stories(12, 24))])
    project.labels.answer(24, "yes")
    project.answers.mark(24, [{"roles": {"bought": {"text": "Borealis", "start": 25}}}])
    project.retrain()
    return project


@pytest.mark.parametrize("ending", ["xlsx", "csv"])
def test_exports_saved_again_by_excel_import_unchanged(taught, tmp_path, ending):
    for what in ("results", "events", "labels"):
        getattr(taught.exports, what)(path := tmp_path / f"{what}.{ending}")
        again = taught.imports.preview(saved := as_excel_saves(path))
        assert (again.rows, again.problems) == ([], [])
    copy = kenmore.Project(tmp_path / "copy.project")
    copy.imports.add(saved)
    assert said(copy) == said(taught)
    sheet = copy.answers.sheet(24)
    start, end = sheet.events[0]["roles"]["bought"][0][0]["at"]
    assert sheet.item.text[start:end] == "Borealis"


def test_the_models_guesses_never_come_back_as_answers(taught, tmp_path):
    taught.exports.events(path := tmp_path / "events.xlsx")
    copy = kenmore.Project(tmp_path / "copy.project")
    copy.imports.add(path)
    assert copy.size > len(copy.answers.marked) == len(taught.answers.marked)


def test_results_keep_the_users_columns_and_corrections(taught, tmp_path):
    taught.labels.answer(25, "no")
    taught.exports.results(path := tmp_path / "results.csv")
    with path.open(encoding="utf-8-sig", newline="") as lines:
        rows = list(csv.DictReader(lines))
    assert rows[24]["text"] == "'" + AWKWARD
    cells = [rows[25][name] for name in ("desk", "label", "suggestion", "decision")]
    assert cells == ["City", "no", "yes", "reject"]


def test_picked_labels_support_no_precision_here_or_in_a_later_train(project, tmp_path):
    project.imports.add(only(stories(400)))
    for number in range(300):
        project.labels.answer(number, truth(f"s{number}")["label"])
    project.retrain()
    project.exports.labels(path := tmp_path / "labels.xlsx")
    copy = kenmore.Project(tmp_path / "copy.project")
    copy.imports.add(path)
    copy.retrain()
    models = [project.model, copy.model, kenmore.train(as_excel_saves(path), precision=0.6)]
    assert [model.filter.policy.accept_from for model in models] == [None] * 3


def test_an_export_never_replaces_the_project(trained):
    with pytest.raises(kenmore.OutputError, match="also an input"):
        trained.exports.model(trained.path)


def test_marked_answers_feed_no_figure_and_no_event_survives_excel(rows, tmp_path):
    project = kenmore.Project(tmp_path / "marks.project")
    project.imports.add(
        [row | {"label": row["label"] * (n < 40)} for n, row in enumerate(rows[:60])]
    )
    project.retrain()
    project.exports.labels(tmp_path / "labels.xlsx")
    for model in (project.model, kenmore.train(tmp_path / "labels.xlsx")):
        assert (model.report.documents, model.report.picked) == (60, 60)
        assert "Fillers:" not in str(model.summary)
        assert model.filter.summary.outlook.reviewed.whole == 40
