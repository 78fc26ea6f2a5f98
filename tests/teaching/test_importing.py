import pytest
from newsroom import only, stories, write_sheet

from kenmore import DataError


def test_a_preview_reports_bad_rows_and_duplicates_and_changes_nothing(project, tmp_path):
    rows = [[s["id"], s["text"], s["label"].title()] for s in stories(30)]
    rows += [["a", "", "No"], ["b", rows[0][1] + " ", "No"], ["c", "Rain fell all day.", "maybe"]]
    rows += [["d", "Snow fell all night.", ""]]
    sheet = write_sheet(tmp_path / "news.xlsx", ["Ref", "Story", "Relevant?"], rows)
    preview = project.imports.preview(sheet)
    assert (preview.columns.text, preview.columns.labels) == (("Story",), ("Relevant?",))
    assert (preview.documents, preview.duplicates) == (32, 1)
    assert (preview.classes, preview.labels) == (["No", "Yes"], {"Yes": 8, "No": 22})
    problems = [f"{place[-6:]} {problem}" for place, problem in preview.problems]
    assert problems == [
        "row 32 It has no text, so it is left out.",
        'row 33 It repeats the text of "s0", and counts once.',
        'row 33 It says "No", but the earlier "Yes" stays.',
        'row 34 Its label "maybe" is not one of "No" and "Yes", so it counts as unlabelled.',
    ]
    assert project.size == 0


def test_tomorrows_file_skips_what_was_seen_and_keeps_corrections(project):
    project.imports.add(only(stories(8), "label") + only(stories(2, 8)))
    project.labels.answer(0, "no")
    added = project.imports.add(only(stories(12), "label"))
    assert (added.seen, added.documents, project.size) == (10, 2, 12)
    assert [project.labels.card(n).label for n in (0, 4, 8)] == ["no", "yes", "yes"]


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        (["fraud"], ["not fraud", "fraud"]),
        (["irrelevant"], ["irrelevant", "yes"]),
        (["Yes"], ["no", "Yes"]),
        ([0, 1], ["0", "1"]),
        (["fire", "flood", "strike"], ["fire", "flood", "strike"]),
    ],
)
def test_the_first_labels_name_the_classes(project, labels, classes):
    rows = [row | {"label": labels[n % len(labels)]} for n, row in enumerate(only(stories(12)))]
    project.imports.add(rows)
    assert (project.labels.classes, project.labels.tally.total()) == (classes, 12)


def test_the_label_to_look_for_can_be_chosen(project):
    rows = [row | {"label": "ab"[n % 4 == 0]} for n, row in enumerate(only(stories(12)))]
    assert project.imports.preview(rows).classes == ["a", "b"]
    assert project.imports.preview(rows, positive="a").classes == ["b", "a"]


def test_a_row_with_several_labels_is_reported(project):
    rows = [*only(stories(8), "label"), {"id": "x", "text": "It rained.", "label": "yes; no"}]
    ((_, problem),) = project.imports.add(rows).problems
    assert "several labels" in problem


def test_rows_with_no_ids_are_numbered_across_files(project):
    for start in 0, 2:
        project.imports.add([{"text": story["text"]} for story in stories(3, start)])
    assert [project.labels.card(n).item.id for n in range(5)] == [*"12345"]


def test_a_folder_of_texts_needs_no_labels(project, tmp_path):
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts" / "a.txt").write_text("Rain fell all day.")
    assert project.imports.add(tmp_path / "texts").documents == 1


def test_half_an_emoji_is_stored_without_moving_the_rest(project):
    project.imports.add([{"text": "Half \ud83d of an emoji", "note": "\ud83d"}])
    assert project.labels.card().item.text == "Half \ufffd of an emoji"


def test_a_label_in_use_cannot_be_taken_away(project):
    project.imports.add(only(stories(8), "label"))
    with pytest.raises(DataError, match='labelled "no"'):
        project.labels.name_classes(["other", "yes"])


def test_labels_for_what_the_loop_left_over_support_no_precision(project, tmp_path):
    project.imports.add(only(stories(20)))
    assert not any(row.picked for row in project.imports.preview(only(stories(30), "label")).rows)
    project.labels.answer(0, "yes")
    rows = project.imports.add(only(stories(30), "label")).rows
    assert [row.picked for row in rows] == [True] * 19 + [False] * 10


def test_a_file_answers_a_skipped_document_and_undo_still_works(project):
    project.imports.add(only(stories(8)))
    project.labels.answer(1, "no")
    project.labels.answer(0, None)
    project.answers.mark(0, None)
    project.imports.add(stories(8))
    assert [*project.answers.marked[0][0]["roles"]] == ["buyer", "bought"]
    assert project.answers.last() is None
    assert project.labels.undo(project.labels.last().step) == 1


def test_chosen_columns_are_used_again_so_that_documents_are_known(project, tmp_path):
    def sheet(count):
        rows = [[f"News of the day {s['id']}", s["text"]] for s in stories(count)]
        return write_sheet(tmp_path / "news.xlsx", ["title", "body"], rows)

    assert project.imports.preview(sheet(5)).columns.text == ("title", "body")
    project.imports.add(sheet(5), text=["body"])
    again = project.imports.preview(sheet(7))
    assert (again.seen, again.documents) == (5, 2)


def test_only_notes_that_the_preview_does_not_show_are_kept(project, tmp_path):
    rows = [[s["text"], s["label"], s["label"]] for s in stories(12)]
    header = ["text", "first", "second"]
    sheet = write_sheet(tmp_path / "text from --role.xlsx", ["News"], [header, *rows, ["", "no"]])
    doubt, title = project.imports.preview(sheet).notes
    assert doubt.endswith('could be in "first" and "second". None was taken, so choose one.')
    assert "the header is in row 2" in title
