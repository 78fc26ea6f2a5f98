"""Each shortcut gives what the long way gives."""

import random

import numpy as np
import pytest

import kenmore
from kenmore.circus.domains.domain import load_domain
from kenmore.corpus import Document
from kenmore.english.batch import read_batch
from kenmore.extraction.learning.examples import distinct, highest, leaders, numbered
from kenmore.extraction.reading import Words
from kenmore.extraction.skim import describe_sentences
from kenmore.kernel.sets import one_of
from kenmore.triage import gate
from kenmore.triage.training_set import TrainingSet
from kenmore.triage.vote_training import VoteTrainer, _cross_validate


@pytest.mark.parametrize("by_syntax", [False, True])
def test_the_gate_widens_only_where_patterns_matter(by_syntax):
    dice, texts, labels = random.Random(0), [], []
    verbs = "sued acquired attacked praised hired visited defeated funded".split()
    for number in range(600):
        label, verb = number % 2, dice.choice(verbs)
        denied = not label if by_syntax else dice.random() < 0.5
        said = [f"Reports {'deny' if denied else 'say'} that the old firm {verb} its rival."]
        said += [f"Reports {'say' if denied else 'deny'} that the old firm opened its shop."]
        side = 1 - label if by_syntax and dice.random() > 0.6 else label
        topic = f"{['Rain', 'Snow'][side]} fell."
        extra = " ".join(f"Prices rose {dice.randrange(99)} cents." for _ in range(3))
        texts.append(" ".join([topic, *dice.sample(said, 2), extra]))
        labels.append(label)
    documents, targets = [Document("", text) for text in texts], np.array(labels, bool)[:, None]
    trainer = VoteTrainer(TrainingSet(documents, targets, labels, load_domain(None)))
    breadth, fits = _cross_validate(trainer, np.arange(600) % 5, lambda: None)
    assert (breadth, len(fits)) == (gate.WIDE if by_syntax else gate.NARROW, 5)


def test_less_evidence_is_the_start_of_more(model, rows):
    texts = [" ".join(row["text"] for row in rows[n : n + 3]) for n in range(40)]
    most = model.classify(texts, evidence=99)
    for count in 0, 1, 3:
        for few, all_ in zip(model.classify(texts, evidence=count), most, strict=True):
            assert few[:4] == all_[:4] and few.evidence == all_.evidence[:count]


def test_clauses_and_frames_are_the_same_without_the_phrases_that_they_do_not_hold(rows):
    texts = [row["text"] for row in rows] + ["Net 5 mln vs 4 mln in May, a record for Acme, Ohio."]
    for parse in kenmore.parse(texts, domain="joint-ventures"):
        assert parse.clauses == [c for sentence in parse.sentences for c in sentence.clauses]
        assert parse.frames == [f for sentence in parse.sentences for f in sentence.frames]
    assert len(parse._rows.analyse().phrases) < len(parse._rows.analyse(whole=True).phrases)


def test_a_scorer_that_shares_sums_gives_each_examples_own(model, new_texts):
    scorer = model.extractor.skimmer.sentences
    examples = describe_sentences(Words(read_batch(new_texts)))
    (weights, directions, biases), bags = scorer.parameters, examples.bags
    for logits, (bag,), slots in zip(
        scorer.logits(examples), examples.members, examples.slots, strict=True
    ):
        held = np.isin(scorer.keys, bags.keys[bags.openings[bag] : bags.openings[bag + 1]])
        pulls = np.einsum("scd,sd->c", directions, examples.vectors[slots])
        np.testing.assert_allclose(
            logits, biases + bags.scales[bag] * weights[held].sum(0) + pulls, atol=1e-4
        )


def test_compiled_columns_equal_numpys():
    dice = np.random.default_rng(0)
    groups, values = 2 * dice.integers(20, size=300), dice.integers(-3, 4, size=300).astype(float)
    kinds, firsts = np.unique(groups, return_index=True)
    assert np.array_equal(
        one_of(groups.reshape(3, -1).T, (2, 6)), np.isin(groups.reshape(3, -1).T, (2, 6))
    )
    assert np.array_equal(distinct(groups), np.sort(firsts))
    assert np.array_equal(groups[np.sort(firsts)][numbered(groups)], groups)
    assert list(leaders(groups, values)) == [
        np.where(groups == k, values, -9).argmax() for k in kinds
    ]
    assert list(highest(groups, values, 40)) == [
        values[groups == k].max(initial=0) for k in range(40)
    ]


def test_the_narrow_gate_takes_each_documents_most_appealing_sentences():
    batch = read_batch(["It rained. " * 3, "It rained. " * 30, "It rained."])
    appeal = np.array([2, 5, 5, *range(30), 0.5])
    assert list(np.flatnonzero(gate.passing(batch, appeal, 1, gate.NARROW))) == [1, 31, 32]
    assert np.array_equal(gate.passing(batch, appeal, 1, gate.WIDE), appeal >= 1)
