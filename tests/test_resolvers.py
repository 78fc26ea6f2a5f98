import numpy as np
import pytest

import kenmore
from kenmore.cases import Biases
from kenmore.english.tags import Tag
from kenmore.resolvers import bundled
from kenmore.resolvers.apposition import Apposition
from kenmore.resolvers.attachment import Attachment
from kenmore.resolvers.scene import Scene
from kenmore.resolvers.whirlpool.candidates import Whirlpool
from kenmore.resolvers.whirlpool.thesis import ThesisWhirlpool, right_to_left

NOUNS = """
[[node]]
concept = "thing"
triggers = ["venture", "company", "plant", "percent", "million", "deal", "market"]
part = "noun"
slots.where = ["pp:in", "pp:with", "pp:for", "pp:by", "pp:at", "pp:on", "pp:to"]
"""


def chosen(resolver, text):
    return [question.options[question.guess] for question in resolver.questions(text)]


def teach(resolver, text, option):
    (question,) = resolver.questions(text)
    (solution,) = (solution for solution, words in question.options.items() if words == option)
    resolver.teach(text, question.start, solution)
    return resolver


def test_the_shared_description_has_the_thesiss_33_features_as_of_the_word():
    scene = Scene.of(["The firm bought a hotel in Lima."])
    context = scene.describe(np.array([1, 3, 6]))
    assert len(context) == 33
    assert context["subject-general"].any(axis=1).tolist() == [False, True, True]
    assert context["object-general"].any(axis=1).tolist() == [False, False, True]
    assert (context["prev2-word"][0], context["fol2-word"][2]) == (0, 0)


@pytest.mark.parametrize(
    ("text", "antecedent"),
    [
        ("We met the mayor who was kidnapped.", "the mayor"),
        ("We met the owners of the hotel who were away.", "the owners"),
        ("We sold the cars in the garage that was closed.", "the garage"),
        ("I do not know who left.", "none"),
        ("Where is the hotel?", "none"),
    ],
)
def test_the_bundled_whirlpool_finds_antecedents(text, antecedent):
    assert chosen(kenmore.bundled_resolver("whirlpool"), text) == [antecedent]


@pytest.mark.parametrize(
    "task", [Whirlpool(), ThesisWhirlpool(), ThesisWhirlpool(Biases(relabel=right_to_left))]
)
@pytest.mark.parametrize(
    ("option", "subject"), [("the son", "the son"), ("the mayor", "the mayor"), ("none", "who")]
)
def test_a_taught_antecedent_reaches_the_lick(task, option, subject):
    text = "We met the son of the mayor who was kidnapped."
    resolver = teach(kenmore.Resolver(task), text, option)
    assert kenmore.parse(text, resolvers=[resolver]).clauses[1].subject[0].text == subject


def test_the_thesiss_case_names_phrases_by_position_or_from_the_right():
    scene = Scene.of(["It was a message from the hardliners in Congress, who objected."])
    (token,) = ThesisWhirlpool().arises(scene)
    names = [
        list(ThesisWhirlpool(b).positions(scene, token))
        for b in (Biases(), Biases(relabel=right_to_left))
    ]
    assert names[0] == ["s", "v", "v-np1", "v-pp2", "v-pp3", "mr-phrase"]
    assert names[1] == ["s", "v", "np3", "pp2", "pp1", "mr-phrase"]


def test_the_adaptation_heuristics():
    scene, task = Scene.of(["Police held the men in Lima, who fled."]), ThesisWhirlpool()
    (token,) = task.arises(scene)
    assert task.adapt(scene, token, (("do", "do-np1"), ("do",))) == (("do",),)
    assert task.adapt(scene, token, (("do-np1", "do-pp2", "mr-phrase"),)) == (("mr-phrase",),)
    assert task.adapt(scene, token, (("s-pp1",),)) is None


@pytest.mark.parametrize(
    ("text", "governor"),
    [
        ("She put the book on the table.", "put"),
        ("She noticed an increase in prices.", "an increase"),
    ],
)
def test_the_bundled_attachment(text, governor):
    assert chosen(kenmore.bundled_resolver("attachment"), text) == [governor]


@pytest.mark.parametrize(("option", "count"), [("saw", 1), ("a man", 0)])
def test_a_taught_attachment_moves_the_phrase(option, count):
    text = "She saw a man with a telescope."
    (clause,) = kenmore.parse(
        text, resolvers=[teach(kenmore.Resolver(Attachment()), text, option)]
    ).clauses
    assert (len(clause.prepositional), len(clause.object[0].attached)) == (count, 1 - count)


@pytest.mark.parametrize(
    ("option", "count"), [("as well as Mary Ford", 2), ("the same as Mary Ford", 1)]
)
def test_a_taught_apposition_changes_the_members(option, count):
    text = "I saw Mary Ford, the mayor."
    (clause,) = kenmore.parse(
        text, resolvers=[teach(kenmore.Resolver(Apposition()), text, option)]
    ).clauses
    assert len(clause.object) == count


def test_the_bundled_apposition():
    resolver = kenmore.bundled_resolver("apposition")
    assert chosen(resolver, "I saw Mary Ford, the mayor.") == ["the same as Mary Ford"]
    assert chosen(resolver, "We sell cars, trucks and buses.") == ["as well as cars"]


def test_the_analyzer_asks_only_in_doubt_and_about_attachment_only_for_frames(
    rows, domain, monkeypatch
):
    texts, asked, answer = [row["text"] for row in rows], [], kenmore.Resolver.answer

    def spy(self, scene, answers, tokens):
        asked.append((type(self.task), len(tokens) < len(self.task.arises(scene))))
        return answer(self, scene, answers, tokens)

    monkeypatch.setattr(kenmore.Resolver, "answer", spy)
    kenmore.parse(texts)
    assert asked == [(Apposition, True), (Whirlpool, True)]
    kenmore.parse(texts, domain=domain(NOUNS))
    assert asked[2:] == [(task, True) for task in bundled.TASKS.values()]


class Duck(kenmore.Task):
    def arises(self, scene):
        return scene.occurrences("duck")

    def options(self, scene, token):
        return {"NOUN": "a bird", "VERB": "to stoop"}

    def apply(self, scene, token, solution, answers):
        answers["tag"][token] = Tag[solution]


def test_a_new_task_learns_at_once_shows_its_neighbours_and_can_be_stored():
    resolver = kenmore.Resolver(Duck())
    assert resolver.questions("I saw her duck.")[0].guess is None
    for option, tag in (("to stoop", "verb"), ("a bird", "noun")):
        text = f"{'I saw' if tag == 'verb' else 'We cooked'} her duck."
        teach(resolver, text, option)
        stored = kenmore.Resolver.from_arrays(Duck(), resolver.to_arrays())
        first, second = kenmore.parse([text, "It rained."], resolvers=[stored])
        assert (first.sentences[0].tokens[3].tag, second.clauses[0].verb.text) == (tag, "rained")
    assert [n.solution for n in resolver.questions("I saw his duck.")[0].neighbours] == ["VERB"]


def test_a_wrong_offset_or_option_is_refused():
    with pytest.raises(kenmore.DataError, match=r"Choose from \[2\]"):
        kenmore.Resolver(Duck()).teach("A duck.", 0, "NOUN")
    with pytest.raises(kenmore.DataError, match="not an option"):
        kenmore.Resolver(Duck()).teach("A duck.", 2, "noun")


def test_the_trace_follows_the_taught_parse():
    text = "We met the son of the mayor who was kidnapped."
    for option in ("the son", "the mayor"):
        resolvers = [teach(kenmore.Resolver(Whirlpool()), text, option)]
        (steps,) = kenmore.parse(["It rained.", text], resolvers=resolvers)[1].trace()
        assert steps[-1].licks[-1].buffers["S"] == option


def test_a_task_sees_the_text_in_a_parse_as_it_did_when_taught():
    class Spelled(Duck):
        def context(self, scene, tokens):
            return [{"first": scene.spell(0)} for _ in tokens]

    resolver, taught = kenmore.Resolver(Spelled()), {"I": "VERB", "We": "NOUN"}
    for who, solution in taught.items():
        resolver.teach(f"{who} saw her duck.", len(who) + 9, solution)
    for who, solution in taught.items():
        parse = kenmore.parse(f"{who} saw her duck.", resolvers=[resolver])
        assert parse.sentences[0].tokens[3].tag == solution.lower()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("apposition", "We met Bob, the mayor, and Sue."),
        ("attachment", "He ate pizza with a fork."),
        ("whirlpool", "We met the son of the mayor who was kidnapped."),
    ],
)
def test_the_latest_answer_taught_wins_on_its_own_sentence(name, text):
    resolver = kenmore.bundled_resolver(name)
    question = resolver.questions(text)[0]
    for option in [*question.options] * 2:
        resolver.teach(text, question.start, option)
        assert resolver.questions(text)[0].guess == option
