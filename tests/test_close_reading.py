"""What needs no encoder: the blend, the band of doubt, and the messages."""

import subprocess
import sys

import numpy as np
import pytest

import kenmore
from kenmore.circus.domains.domain import load_domain
from kenmore.deep import extras
from kenmore.extraction.close import stretches_of
from kenmore.extraction.reading import Reading
from kenmore.triage.curves import Curve
from kenmore.triage.doubt_training import learn_doubt


def signals(seed, *strengths):
    random = np.random.default_rng(seed)
    truth = random.random((2000, 1)) < 0.3
    return truth, *(s * truth + random.normal(size=truth.shape) for s in strengths)


def gain(vote_strength, reader_strength):
    """In average precision on new documents, and the share of them that is read."""
    truth, vote, reader = signals(0, vote_strength, reader_strength)
    doubt = learn_doubt(vote, reader, truth)
    truth, vote, reader = signals(1, vote_strength, reader_strength)
    doubted = doubt.doubted(vote) if doubt else []
    blend = doubt.blended(vote, doubted, reader[doubted]) if doubt else vote
    before, after = (Curve.of(s[:, 0], truth[:, 0]).average_precision for s in (vote, blend))
    return after - before, len(doubted) / len(vote)


def test_a_good_reader_helps_and_is_spared_what_the_vote_is_sure_of():
    (weak_gain, weak_share), (_, strong_share) = gain(1.5, 2), gain(3.5, 2)
    assert weak_gain > 0.1
    assert strong_share < 0.4 < weak_share < 1


@pytest.mark.parametrize("size", [60, 200, 2000])
def test_a_useless_reader_is_dropped(size):
    for seed in range(20):
        truth, vote, reader = (column[:size] for column in signals(seed, 2, 0))
        assert learn_doubt(vote, reader, truth) is None


def test_a_passage_is_the_first_sentence_and_the_best_evidence(model):
    filler = "Prices fell in March. " * 8
    text = f"Rain is due. {filler}Acme formed a joint venture with Borealis. {filler}"
    (passage,) = model.filter.method.read(["No.", text]).passages(np.array([1]))
    ranked = sorted(passage, key=lambda sentence: -sentence.appeal)
    assert [s.text for s in ranked[:2]] == [
        "Rain is due.",
        "Acme formed a joint venture with Borealis.",
    ]
    assert all(text[s.start :].startswith(s.text) for s in passage)


def test_stretches_keep_each_word_s_place_and_never_join_documents():
    reading = Reading(["One went.  Two stayed.\n\nThree 😀 left.", "Four came."], load_domain(None))
    tokens, documents, stretches = stretches_of(reading, np.array([0, 2, 3]))
    assert [s.text for s in stretches] == ["One went. Three 😀 left.", "Four came."]
    assert documents.tolist() == [0, 1]
    initials = [s.text[start] for s in stretches for start in s.starts]
    assert initials == [span.text[0] for span in reading.spans(tokens, tokens + 1)]


def test_without_the_extra_the_flag_says_what_to_install(example_file, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None if name == "torch" else name)
    with pytest.raises(kenmore.KenmoreError, match=r'needs torch\..*pip install "\.\[deep\]"'):
        kenmore.train(example_file, deep=True)


def test_a_classic_method_takes_no_reader(example_file):
    with pytest.raises(kenmore.DataError, match="works with the vote"):
        kenmore.train(example_file, method="cases", deep=True)


def test_a_plain_model_imports_none_of_the_extra(model_file):
    code = (
        f"import sys, kenmore; m = kenmore.load({str(model_file)!r}); "
        "m.classify('A'); m.extract('A');"
        "print({'torch', 'onnxruntime', 'tokenizers'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
