import pytest

from kenmore.corpus import Classes, from_texts
from kenmore.errors import DataError


def labelled(*labels):
    return list(from_texts(["text"] * len(labels), labels))


@pytest.mark.parametrize(
    ("labels", "kind", "names"),
    [
        (["Yes", "Yes ", "y", "TRUE", 1.0, "no", None], "binary", ("no", "Yes")),
        ([1, 1, "1.0", 0], "binary", (0, 1)),
        ([True, False], "binary", (False, True)),
        (["relevant", "relevant", "Not relevant"], "binary", ("Not relevant", "relevant")),
        (["fraud", "fraud", "non-fraud"], "binary", ("non-fraud", "fraud")),
        (["spam", "ham", "ham"], "binary", ("ham", "spam")),
        (["b", "a"], "binary", ("a", "b")),
        ([1, 1, -1], "binary", (-1, 1)),
        ([1, 1, 2], "binary", (1, 2)),
        ([["fire"], []], "binary", ("not fire", "fire")),
        ([10, 2, 1, 0] * 2, "multiclass", (0, 1, 2, 10)),
        (
            ["positive", "negative", "neutral"] * 2,
            "multiclass",
            ("negative", "neutral", "positive"),
        ),
        ([["b", "a"], ["A"], ["a"], []], "multilabel", ("a", "b")),
    ],
)
def test_classes_are_inferred_and_survive_json(labels, kind, names):
    classes = Classes.infer(labelled(*labels))
    assert (classes.kind, repr(classes.names)) == (kind, repr(names))


def test_targets_accept_any_spelling_of_a_known_label():
    classes = Classes.infer(labelled("yes", "no"))
    assert classes.targets(labelled(1, "EXCLUDE", None)).tolist() == [[1], [0], [0]]
    with pytest.raises(DataError, match='text 2: the label "maybe" is not one of'):
        classes.targets(labelled("yes", "maybe"))
    with pytest.raises(DataError, match="text 1: there are 2 labels"):
        classes.targets(labelled(["yes", "no"]))


def test_several_labels_mark_several_columns():
    documents = labelled(["a", "c"], "b", [])
    assert Classes.infer(documents).targets(documents).tolist() == [[1, 0, 1], [0, 1, 0], [0, 0, 0]]


def test_positive_chooses_between_two_classes():
    assert Classes.infer(labelled(0, 1), positive="0").names == (1, 0)


def test_positive_sets_one_class_against_any_other():
    classes = Classes.infer(labelled("Fire", "flood", "theft"), positive="fire")
    assert classes.names == ("not Fire", "Fire")
    assert classes.targets(labelled("storm", ["flood", "fire"])).tolist() == [[0], [1]]


@pytest.mark.parametrize(
    ("labels", "positive", "message"),
    [
        (["yes", "no", "maybe", "no"], None, 'text 3: the label "maybe" is neither'),
        ([0, 1] * 50 + [2, 2], 1, r"text 101: .* See also text 102"),
        (["yes", "Y", None], None, 'Every labelled document has the label "yes"'),
        ([None, ""], None, "No document has a label"),
        (["a", "b"], "c", 'Give --positive one of "a" and "b"'),
    ],
)
def test_labels_that_cannot_be_learned_are_refused(labels, positive, message):
    with pytest.raises(DataError, match=message):
        Classes.infer(labelled(*labels), positive)
