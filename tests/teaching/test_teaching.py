from pathlib import Path

import pytest
from newsroom import only, stories, truth

import kenmore
from kenmore import DataError
from kenmore.errors import ConflictError


def answer_next(project, count):
    for _ in range(count):
        card = project.labels.card()
        project.labels.answer(card.item.number, truth(card.item.id)["label"], drawn=card.drawn)


def test_a_card_has_a_suggestion_with_precedents(trained):
    prediction = trained.labels.card(60).prediction
    assert prediction.label == "yes"
    assert prediction.evidence[0].precedents[0].label == "yes"


def test_a_skipped_document_is_not_asked_again_unless_that_is_undone(trained):
    first = trained.labels.card().item.number
    trained.labels.answer(first, None)
    assert trained.labels.card().item.number != first
    assert trained.labels.undo(trained.labels.last().step) == first
    assert trained.labels.card().item.number == first
    assert trained.labels.last() is None


def test_undoing_a_correction_brings_back_the_imported_label(trained):
    trained.labels.answer(0, "no")
    trained.labels.undo(trained.labels.last().step)
    assert trained.labels.card(0).label == "yes"


def test_a_keyword_finds_the_first_positives_before_any_training(project):
    project.imports.add(only(stories(200)))
    assert project.labels.start_from("takeovers") > 5
    answer_next(project, 5)
    assert project.labels.tally == {"yes": 5}


@pytest.mark.parametrize("words", ['"', "NEAR(", "a OR", "text:*", "'; DROP TABLE words", "\0", ""])
def test_search_words_are_never_operators(trained, words):
    count, hits = trained.labels.search(words)
    assert len(hits) == min(count, 50)


def test_search_finds_phrases(trained):
    count, hits = trained.labels.search('"agreed to buy"')
    assert count == sum("agreed to buy" in story["text"] for story in stories(600))
    assert hits[0].excerpt[1] == "agreed to buy"


def test_progress_shows_a_curve_and_what_corrections_changed(trained):
    answer_next(trained, 20)
    for story in stories(60):
        if "suing" in story["text"]:
            trained.labels.answer(int(story["id"][1:]), "yes")
    trained.retrain()
    progress = trained.progress()
    assert [point.answers for point in progress.curve] == [20]
    assert progress.advice.text
    assert {("suing" in item.text, old, new) for item, old, new in progress.changes} == {
        (True, "no", "yes")
    }


def test_many_classes_are_suggested_and_audited(project):
    rows = stories(200)
    labels = ["lawsuit" if "suing" in row["text"] else row["label"] for row in rows]
    project.imports.add([row | {"label": labels[n]} for n, row in enumerate(only(rows[:120]))])
    project.imports.add(only(rows[120:]))
    assert len(project.labels.classes) == 3
    project.retrain()
    card = project.labels.card()
    assert card.prediction.label == labels[card.item.number]
    project.audits.start(0.6)
    while not (audit := project.audits.all()[0]).proved:
        project.audits.check(audit.next.number, labels[audit.next.number])
    assert audit.standing.right == audit.standing.checked
    assert project.progress().missed is None


def test_suggested_fillers_can_be_corrected_and_a_role_added(trained):
    sheet = trained.answers.sheet(60)
    (event,) = sheet.events
    assert sheet.suggested
    assert event["roles"]["buyer"][0][0]["text"] == truth("s60")["buyer"]
    event["roles"]["price"] = [[{"text": "$62", "start": sheet.item.text.index("$")}]]
    trained.answers.mark(60, [event], seen=sheet.seen)
    assert not trained.answers.sheet(60).suggested
    trained.retrain()
    assert {*trained.model.roles} == {*trained.answers.roles} == {"buyer", "bought", "price"}


def test_one_marked_document_with_no_labels_gives_a_model(project):
    project.imports.add(only(stories(20)))
    project.answers.mark(0, [{"roles": {"buyer": truth("s0")["buyer"]}}])
    project.retrain()
    assert project.model.roles == ["buyer"]
    assert project.labels.card().prediction is None


def test_a_shifted_selection_is_refused(trained):
    with pytest.raises(DataError, match="not at offset 1"):
        trained.answers.mark(
            60, [{"roles": {"buyer": {"text": truth("s60")["buyer"], "start": 1}}}]
        )


@pytest.mark.parametrize("subject", ["yes", "buyer"])
def test_pattern_decisions_outlast_retraining(trained, subject):
    kept, dropped, *_ = trained.patterns.undecided(subject)
    trained.patterns.decide(subject, kept.key, True)
    trained.patterns.decide(subject, dropped.key, False)
    trained.retrain()
    again = kenmore.Project(trained.path)
    keys = {pattern.key for pattern in again.model.patterns(subject)}
    assert (kept.key in keys, dropped.key in keys) == (True, False)
    assert [review.keep for review in again.patterns.decided()] == [False, True]


def test_every_task_takes_an_answer_and_gives_it_to_the_model(project):
    text = "The mayor of the town, a baker, who bought a mill in Lima with cash, resigned."
    project.imports.add([{"text": text}, *only(stories(12), "label")])
    for task in project.lessons.tasks:
        lesson = project.lessons.lesson(task)
        question, number = lesson.question, lesson.item.number
        other = next(option.value for option in question.options if option.value != question.guess)
        project.lessons.teach(task, number, question.start, other)
        assert project.lessons.lesson(task, number, question.start).question.guess == other
        if task != [*project.lessons.tasks][-1]:
            project.lessons.undo(project.lessons.last().step)
    project.retrain()
    assert (
        [*map(tuple, project.model.filter.method.domain.answers)] == project.lessons.answers != []
    )


def test_an_audit_freezes_its_model_and_proves_what_it_accepts(trained):
    trained.audits.start(0.9)
    while not (audit := trained.audits.all()[0]).proved:
        assert audit.next.number >= 60
        trained.audits.check(audit.next.number, truth(audit.next.id)["label"])
        if audit.standing.checked == 5:
            trained.retrain()
    frozen = trained.audits.model(1)
    decisions = [p.decision for p in frozen.classify(only(stories(540, 60)))]
    assert decisions.count("accept") == audit.accepted
    assert frozen.summary.documents == 60
    assert "proved" in str(frozen.summary)


def test_correcting_checks_takes_a_proof_away(trained):
    trained.audits.start(0.8)
    checked = []
    while not (audit := trained.audits.all()[0]).proved:
        checked.append(audit.next.number)
        trained.audits.check(audit.next.number, "yes")
    for number in checked[:3]:
        trained.labels.answer(number, "no")
    with pytest.raises(DataError, match="proved nothing"):
        trained.audits.model(1)


def test_audits_share_one_budget_and_take_checks_only_in_order(trained):
    for _ in range(4):
        trained.audits.start()
    audits = trained.audits.all()
    assert sum(audit.risk for audit in audits) < 0.05
    with pytest.raises(ConflictError):
        trained.audits.check(0, "yes")


def test_a_missing_domain_file_stops_training_and_keeps_the_model(trained, domain):
    bundled = Path(kenmore.__file__).parent / "data" / "domains" / "joint-ventures.toml"
    project = kenmore.Project(trained.path, domain=(file := domain(bundled.read_text("utf-8"))))
    file.unlink()
    with pytest.raises(DataError, match="cannot be opened"):
        project.retrain()
    assert project.model.summary.documents == 60


def test_the_latest_decision_on_a_pattern_comes_first(trained):
    first, second, *_ = (review.key for review in trained.patterns.undecided("yes"))
    for key, keep in (first, True), (second, True), (first, None), (first, False):
        trained.patterns.decide("yes", key, keep)
    assert [review.key for review in trained.patterns.decided()] == [first, second]


def test_the_budget_is_not_spent_by_a_second_tab_or_on_a_model_of_other_labels(trained):
    trained.audits.start(seen=0)
    with pytest.raises(ConflictError):
        trained.audits.start(seen=0)
    trained.labels.name_classes(["yes", "no"])
    with pytest.raises(DataError, match="labels have changed"):
        trained.audits.start(seen=1)
    assert len(trained.audits.all()) == 1
