from kenmore.corpus.document import Answer, Mention
from kenmore.extraction.results import Event, Filler, Span
from kenmore.extraction.scoring import Counts, Scores, compare


def answer(type, **roles):
    """Things are parted by semicolons, and a thing's mentions by bars."""
    things = {role: [thing.split("|") for thing in cell.split(";")] for role, cell in roles.items()}
    return Answer(type, {r: [[*map(Mention, thing)] for thing in things[r]] for r in things})


def event(type, **roles):
    def filler(text):
        return Filler(0, len(text), text, 1.0, "", Span(0, 0, ""), 0, 0, (), ())

    fillers = {role: [*map(filler, cell.split(";"))] for role, cell in roles.items()}
    return Event(type, "asserted", 1.0, fillers, [], {})


def test_a_filler_may_be_any_mention_but_a_thing_is_found_once():
    result = compare(
        [answer("deal", buyer="Acme Corp.|Acme", bought="the Mill;Borealis")],
        [event("deal", buyer="ACME CORP;Acme", bought="mill", price="$4")],
    )
    assert result.roles == {"buyer": (1, 2, 1), "bought": (1, 1, 2), "price": (0, 1, 0)}
    assert result.missed == [("bought", "Borealis")]
    assert result.wrong == [("buyer", "Acme"), ("price", "$4")]
    assert result.templates == Counts(right=3, found=5, wanted=4)


def test_fillers_ignore_the_grouping_into_events_and_templates_do_not():
    answers = [answer("attack", by="FMLN", on="bank"), answer("arson", by="FMLN|rebels", on="bus")]
    result = compare(answers, [event("attack", by="rebels", on="bank;bus")])
    assert Scores.of([result]).fillers == Counts(3, 3, 3)
    assert result.templates == Counts(right=2, found=4, wanted=6)


def test_an_answer_may_allow_several_types():
    answers = [answer("attack / bombing", on="bank")]
    assert compare(answers, [event("Bombing", on="bank")]).templates.f1 == 1
    assert compare(answers, [event("arson", on="bank")]).templates.f1 == 0


def test_scores_add_up_over_documents():
    scores = Scores.of(
        [
            compare([answer("deal", buyer="Acme")], [event("deal", buyer="Acme")]),
            compare([], [event("deal", buyer="Borealis")]),
            compare([], []),
        ]
    )
    assert (scores.fillers.precision, scores.fillers.recall) == (0.5, 1)
    assert Scores.of([]).fillers.f1 == 0
