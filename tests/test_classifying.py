from math import log
from pathlib import Path

import numpy as np
import pytest

import kenmore
from kenmore.circus.domains.domain import load_domain
from kenmore.model.filter_training import METHODS
from kenmore.triage.training_set import TrainingSet
from kenmore.triage.vote_training import VoteTrainer


@pytest.fixture(scope="module", params=METHODS)
def any_model(request, example_file):
    return kenmore.train(example_file, method=request.param)


def test_the_vote_finds_joint_ventures(model, new_texts):
    predictions = model.classify(new_texts)
    assert [predictions[n].label for n in (0, 1, 2, 3, 5)] == ["relevant", "irrelevant"] * 2 + [
        "relevant"
    ]
    assert [predictions[n].decision for n in (0, 3)] == ["accept", "reject"]


def test_evidence_bias_and_remainder_add_up_to_the_logit(any_model, new_texts):
    predictions = any_model.classify(new_texts, evidence=1)
    assert predictions[0].label == "relevant"
    for p in predictions:
        total = p.bias + p.remainder + sum(item.weight for item in p.evidence)
        assert total == pytest.approx(log(p.score / (1 - p.score)))


def test_the_sentences_account_for_the_whole_vote(any_model, new_texts):
    for prediction in any_model.classify(new_texts, evidence=100):
        assert prediction.remainder == pytest.approx(0, abs=1e-4)


def test_evidence_indexes_the_text_and_precedents_are_real(any_model, new_texts, rows):
    by_id, texts = {row["id"]: row for row in rows}, ["😀\r\n" + text for text in new_texts]
    pairs = zip(texts, any_model.classify(texts), strict=True)
    items = [(text, item) for text, prediction in pairs for item in prediction.evidence]
    assert len(items) >= 3
    for text, item in items:
        assert text[item.start : item.end] == item.text
        assert item.start <= item.match[0] < item.match[1] <= item.end
        assert item.precedents
        for precedent in item.precedents:
            assert precedent.text in by_id[precedent.id]["text"]
            assert precedent.label == by_id[precedent.id]["label"]
            assert (precedent.label == "relevant") == (item.weight > 0)


def test_a_record_counts_the_training_texts(model, rows):
    (item,) = model.classify("Joint venture").evidence
    holders = [row for row in rows if "joint venture" in " ".join(row["text"].lower().split())]
    assert item.pattern == "“joint venture”"
    assert (item.relevant, item.total) == (
        sum(r["label"] == "relevant" for r in holders),
        len(holders),
    )


def test_classifying_gives_the_scores_that_training_worked_with(model, example_file):
    documents = list(kenmore.read(example_file, labelled=True))
    data = TrainingSet(documents, model.classes.targets(documents), [], load_domain(None))
    trained = VoteTrainer(data).fit(np.ones(len(documents), bool)).scores
    vote = kenmore.train([d.text for d in documents], [d.labels for d in documents]).filter.method
    np.testing.assert_allclose(vote.read([d.text for d in documents]).scores, trained, atol=1e-4)


def test_a_folds_scores_do_not_depend_on_its_own_labels(model, example_file):
    documents = list(kenmore.read(example_file, labelled=True))
    targets, training = model.classes.targets(documents), np.arange(len(documents)) >= 30
    flipped = np.where(training[:, None], targets, ~targets)
    first, second = (
        VoteTrainer(TrainingSet(documents, t, [], load_domain(None))).fit(training)
        for t in (targets, flipped)
    )
    assert (first.scores == second.scores).all()


def test_a_result_does_not_depend_on_its_batch(any_model, new_texts):
    assert [p[1:] for p in any_model.classify(new_texts)] == [
        any_model.classify(t)[1:] for t in new_texts
    ]


def test_a_text_with_no_words_is_left_for_review(any_model):
    assert [(p.decision, p.evidence) for p in any_model.classify(["", " \n"])] == [
        ("review", [])
    ] * 2


def test_many_classes(topics):
    model = kenmore.train(*topics)
    prediction = model.classify("Flames destroyed a school in Bergen.")
    assert prediction.label == max(prediction.scores, key=prediction.scores.get) == "fire"
    assert {precedent.label for precedent in prediction.evidence[0].precedents} == {"fire"}
    assert {pattern.label for pattern in model.patterns("flood")} == {"flood"}


def test_several_labels_each_get_their_evidence(topics):
    texts, labels = topics
    doubles = range(0, len(texts) - 3, 2)
    model = kenmore.train(
        [
            *texts,
            *(f"{texts[n]} {texts[n + 3]}" for n in doubles),
            "Nothing happened.",
            "All is calm.",
        ],
        [*([label] for label in labels), *([labels[n], labels[n + 3]] for n in doubles), [], []],
    )
    prediction = model.classify(
        "A blaze destroyed a shop in Bern. The river flooded streets in Bern."
    )
    assert prediction.label == ["fire", "flood"]
    leads = {why.label: why.evidence[0].text.split()[1] for why in prediction.explanations}
    assert leads == {"fire": "blaze", "flood": "river"}


def test_labels_keep_the_users_spelling_and_type(topics):
    texts, labels = topics
    assert (
        kenmore.train(texts, [int(x == "fire") for x in labels])
        .classify(texts[0])
        .to_json()["label"]
        == 1
    )
    assert kenmore.train(texts, labels, positive="flood").classify(texts[0]).label == "not flood"


def test_given_thresholds_are_kept_and_decide_the_label(example_file, new_texts):
    def trained(**thresholds):
        return kenmore.train(example_file, method="signatures", thresholds=thresholds)

    loose, strict = trained(R=0.5, M=3), trained(R=1, M=100)
    assert (loose.filter.method.limits.relevance, loose.filter.method.limits.count) == (0.5, 3)
    assert [m.classify(new_texts[0]).label for m in (loose, strict)] == ["relevant", "irrelevant"]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "texts", [["Fire.", "Rain."], ["Same words here."] * 2, ["Fire broke out.", ""]]
)
def test_the_least_possible_data_still_gives_a_cautious_model(texts, method):
    assert kenmore.train(texts, ["yes", "no"], method=method).classify("Fire.").decision == "review"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"precision": 90}, "Try 0.9"),
        ({"method": "magic"}, "Choose from vote"),
        ({"thresholds": {"R": 0.9}}, "vote has no thresholds"),
        ({"method": "cases", "thresholds": {"Q": 1}}, 'no threshold "Q"'),
        ({"method": "cases", "thresholds": {"R": 7}}, "out of range"),
    ],
)
def test_bad_options_name_their_remedy(topics, options, message):
    with pytest.raises(kenmore.DataError, match=message):
        kenmore.train(*topics, **options)


def test_a_string_is_never_taken_for_a_file(model, example_file):
    with pytest.raises(kenmore.DataError, match=r"kenmore\.read"):
        model.classify("new.csv")
    assert len(model.classify(Path(example_file))) == 150


def test_text_that_is_not_english_is_left_for_review(model):
    texts = ["两家公司成立了合资企业。", "Beide Firmen gründen gemeinsam ein Unternehmen.", "N/A"]
    assert [prediction.decision for prediction in model.classify(texts)] == ["review"] * 3


def test_a_model_prefers_the_columns_that_it_was_trained_on(rows):
    table = [
        {"text": "Nothing to see here.", "label": "?", "story": r["text"], "verdict": r["label"]}
        for r in rows
    ]
    model = kenmore.train(table, text=["story"], label=["verdict"])
    assert [p.label for p in model.classify(table)] == [row["label"] for row in rows]
    assert kenmore.evaluate(model, table).macro_f1 == 1


def test_evidence_is_led_by_a_content_word(model, rows):
    leads = {item.pattern for p in model.classify(rows) for item in p.evidence if item.weight > 0}
    assert not leads & {"“the”", "“of”", "“and”", "“will”", "“, and”", "“in the”"}
