"""What a stored file says about some fixed texts, in the terms that every release has had."""

import shutil
import tempfile

import kenmore

TEXTS = [
    "Acme Steel formed a joint venture with Borealis Metals to make wire in Peru.",
    "Acme reported lower profits for the quarter. He took penicillin for a fever.",
    "Harlow Foods agreed to buy Denby Mills, which denied talks on a venture.",
]


def answers_of(path):
    if path.suffix == ".tagger":
        return kenmore.load_tagger(path).apply(TEXTS).tags
    if path.suffix == ".kenmore":
        return _by_model(kenmore.load(path))
    with tempfile.TemporaryDirectory() as folder:
        return _by_model(kenmore.Project(shutil.copy(path, folder)).model)


def _by_model(model):
    found = [prediction.to_json() for prediction in model.classify(TEXTS)]
    if getattr(model, "extractor", None):
        found += [extraction.to_json() for extraction in model.extract(TEXTS)]
    return found
