import json

import pytest

import kenmore
from kenmore import Lessons
from kenmore.english.tags import Meaning

STORY = (
    "It rained 😀.\r\nZorblat, the leader, torched a bus with petrol. "
    "We met the son of the mayor who fled."
)
TASKS = ["part-of-speech", "class", "concept", "attachment", "apposition", "whirlpool"]


def question(lessons, task, text, word):
    return next(q for q in lessons.questions(task, text) if text[q.start : q.end] == word)


def teach(lessons, task, text, word, label):
    asked = question(lessons, task, text, word)
    option = next(o for o in asked.options if label in (o.value, o.label))
    return lessons.teach(task, text, asked.start, option.value)


def test_concepts_need_a_domain():
    assert list(Lessons("terrorism").tasks) == TASKS
    assert list(Lessons().tasks) == [task for task in TASKS if task != "concept"]


@pytest.mark.parametrize("task", TASKS)
def test_questions_have_a_menu_and_a_guess_and_the_doubtful_come_first(task):
    lessons = Lessons("terrorism")
    questions = lessons.questions(task, STORY)
    assert questions
    for asked in questions:
        assert STORY[asked.start : asked.end] in asked.prompt
        assert asked.sentence[0] <= asked.start < asked.end <= asked.sentence[1]
        assert asked.guess in [option.value for option in asked.options]
    doubts = [asked.doubt for asked in questions]
    assert doubts == sorted(doubts, reverse=True)
    assert lessons.questions(task, "") == []


@pytest.mark.parametrize("task", TASKS)
def test_every_option_can_be_taught_and_the_last_answer_holds(task):
    lessons = Lessons("terrorism")
    asked = lessons.questions(task, STORY)[0]
    for option in asked.options:
        lessons.teach(task, STORY, asked.start, option.value)
        last = lessons.questions(task, STORY)[-1]
        assert (last.start, last.guess, last.answered) == (asked.start, option.value, True)
        assert lessons.parse(STORY).clauses
    stored = json.loads(json.dumps(lessons.answers))
    assert Lessons("terrorism", stored).questions(task, STORY) == lessons.questions(task, STORY)


def test_a_class_carries_over_to_the_same_word_only():
    lessons, other = Lessons("terrorism"), "The mayor feared Zorblat."
    teach(lessons, "class", STORY, "Zorblat", "terrorist")
    (clause,) = lessons.parse(other).clauses
    assert "terrorist" in clause.object[0].classes
    assert "terrorist" not in clause.subject[0].classes
    asked = question(lessons, "class", other, "Zorblat")
    assert (asked.guess, asked.answered) == ("terrorist", False)
    assert asked.precedents == [
        ("Zorblat, the leader, torched a bus with petrol.", 0, 7, "terrorist")
    ]


def test_context_chooses_between_the_senses_of_a_word():
    lessons = Lessons()
    teach(lessons, "class", "The bank raised its rates.", "bank", "group")
    teach(lessons, "class", "They camped on the bank of the river.", "bank", "location")
    texts = "The bank cut its fees.", "We sat on the bank of a stream."
    assert [question(lessons, "class", t, "bank").guess for t in texts] == ["group", "location"]


def test_confirming_a_class_keeps_the_narrower_one():
    lessons, text = Lessons(), "The mayor fled."
    teach(lessons, "class", text, "mayor", "person")
    assert lessons.parse(text).to_json() == kenmore.parse(text).to_json()


def test_a_tag_carries_over_only_to_a_like_context():
    lessons = Lessons()
    teach(lessons, "part-of-speech", "The army patrols in the north.", "army", "adjective")
    texts = "The army patrols in the hills.", "They joined the army."
    tags = [{t.text: t.tag for t in lessons.parse(text).sentences[0].tokens} for text in texts]
    assert [tag["army"] for tag in tags] == ["adjective", "noun"]


def test_a_tag_changes_the_phrases_and_the_clause():
    lessons, text = Lessons(), "Three fine police reports."
    assert not lessons.parse(text).clauses
    teach(lessons, "part-of-speech", text, "reports", "present")
    (clause,) = lessons.parse(text).clauses
    assert (clause.verb.text, clause.subject[0].text) == ("reports", "Three fine police")


def test_a_concept_makes_a_new_trigger_or_silences_one():
    lessons, text = Lessons("terrorism"), "Rebels zapped the mayor and kidnapped a judge."
    teach(lessons, "concept", "Gunmen zapped a priest.", "zapped", "murder")
    teach(lessons, "concept", "They kidnapped the debate.", "kidnapped", "none")
    assert [frame.concept for frame in lessons.parse(text).frames] == ["murder"]


def test_a_clause_answer_improves_the_next_guess():
    lessons, other = Lessons(), "Students torched a truck with petrol."
    assert question(lessons, "attachment", other, "petrol").guess == "noun"
    teach(lessons, "attachment", STORY, "petrol", "torched")
    asked = question(lessons, "attachment", other, "petrol")
    assert (asked.guess, asked.precedents[0].label) == ("verb", "torched")
    assert [p.text for p in lessons.parse(other).clauses[0].prepositional] == ["petrol"]


def test_an_antecedent_outlasts_a_tag_that_changes_the_phrases():
    lessons, text = Lessons(), "We met the son of the city mayor who fled."
    teach(lessons, "whirlpool", text, "who", "the son")
    before = len(lessons.parse(text).sentences[0].phrases)
    teach(lessons, "part-of-speech", text, "city", "past")
    assert len(lessons.parse(text).sentences[0].phrases) != before
    asked = question(lessons, "whirlpool", text, "who")
    assert dict(asked.options)[asked.guess] == "the son"


def test_answers_leave_unlike_sentences_and_other_parsers_alone(new_texts):
    lessons, before = Lessons(), kenmore.parse(STORY).to_json()
    teach(lessons, "attachment", STORY, "petrol", "torched")
    teach(lessons, "whirlpool", STORY, "who", "the son")
    teach(lessons, "part-of-speech", STORY, "rained", "noun")
    assert lessons.parse(STORY).to_json() != before == kenmore.parse(STORY).to_json()
    assert all(lessons.parse(t).to_json() == kenmore.parse(t).to_json() for t in new_texts)


def test_a_task_of_your_own_needs_only_three_methods(topics):
    class Bank(kenmore.Task):
        def arises(self, scene):
            return scene.occurrences("bank")

        def options(self, scene, token):
            return {Meaning.ORGANIZATION: "a company", Meaning.PLACE: "a riverside"}

        def apply(self, scene, token, solution, answers):
            answers["meaning"][token] = solution

    lessons = Lessons(tasks={"bank": Bank()})
    assert question(lessons, "bank", "The bank fell.", "bank").guess is None
    teach(lessons, "bank", "The bank fell.", "bank", "a riverside")
    assert "location" in lessons.parse("A bank rose.").clauses[0].subject[0].classes
    with pytest.raises(kenmore.DataError, match="a model file cannot hold"):
        kenmore.train(*topics, taught=lessons.answers)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (("colour", "Rain fell.", 0, "noun"), 'no task "colour"'),
        (("class", "Rain fell.", 5, "person"), "No question starts at offset 5"),
        (("class", "Rain fell.", 0, "wet"), "'wet' is not an option"),
    ],
)
def test_a_wrong_answer_is_refused(answer, message):
    lessons = Lessons()
    with pytest.raises(kenmore.DataError, match=message):
        lessons.teach(*answer)
    assert lessons.answers == []


def test_stored_answers_that_no_longer_fit_are_set_aside():
    stale = "class", "Zorblat fled.", 0, "terrorist"
    assert (Lessons(None, [stale]).unused, Lessons("terrorism", [stale]).unused) == ([stale], [])
    with pytest.raises(kenmore.DataError, match="not a taught answer"):
        Lessons(None, [("class", "Rain fell.", 99, "person")])


def test_a_saved_model_classifies_and_parses_by_what_was_taught(tmp_path):
    places = "Lima Oslo Cairo Quito Hanoi Perth Turin Dakar".split()
    texts = [f"Rebels {verb} the mayor of {p}." for verb in ("zapped", "met") for p in places]
    lessons, labels = Lessons("terrorism"), ["yes"] * 8 + ["no"] * 8
    teach(lessons, "concept", "This is private. Gunmen zapped a priest.", "zapped", "murder")
    untaught, taught = (
        kenmore.train(texts, labels, method="signatures", domain="terrorism", taught=answers)
        for answers in ([], lessons.answers)
    )
    taught.save(tmp_path / "taught.kenmore")
    loaded, text = kenmore.load(tmp_path / "taught.kenmore"), "Soldiers zapped a judge."
    assert loaded.domain.answers == (("concept", "Gunmen zapped a priest.", 7, "murder"),)
    assert [frame.concept for frame in loaded.parse(text).frames] == ["murder"]
    assert (untaught.classify(text).label, loaded.classify(text).label) == ("no", "yes")


def test_an_extractor_reads_by_what_was_taught(tmp_path):
    names = "Ana Ben Carla Dev Elif Femi Gus Hana Ivo Jun Kai Lena".split()
    rows = [{"text": f"Rebels zapped {name}.", "victim": name} for name in names]
    answers = [("part-of-speech", "Rebels zapped Omar.", 7, "adjective")]
    kenmore.train(rows, role=["victim"], taught=answers).save(tmp_path / "taught.kenmore")
    models = kenmore.train(rows, role=["victim"]), kenmore.load(tmp_path / "taught.kenmore")
    plain, taught = (model.extract("Rebels zapped Omar.").to_json() for model in models)
    assert plain["events"]
    assert plain != taught
