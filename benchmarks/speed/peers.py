"""Words a second beside the peers, on the test texts of the public sets."""

from functools import partial

import kenmore
from benchmarks import common, maytag
from benchmarks.common import EXTRACTION_SETS, TRIAGE_SETS, print_heading, print_row
from benchmarks.speed.measuring import api, in_turns, spacy, words
from benchmarks.speed.workloads import save_rows, save_tfidf
from kenmore.corpus.words import read_words

_FOR_SPACY = 40_000  # Words. It is too slow for more.


def report(bench):
    print_heading("Set", "TF-IDF", "classify", "Ratio", "TF-IDF's fit", "train", "Ratio")
    for name in TRIAGE_SETS:
        _filter(bench, name)
    if not bench.spacy:
        return
    print_heading("Feature", "Set", "spaCy", "Kenmore", "Ratio")
    for name in TRIAGE_SETS:
        domain = "terrorism" if name == "muc4" else "joint-ventures"
        _beside_spacy(bench, name, "parse", domain)
    for name in EXTRACTION_SETS:
        kenmore.train(_files(bench, name)[0]).save(bench.folder / name)
        _beside_spacy(bench, name, "extract", bench.folder / name)
    for name in maytag.SETS:
        train, test = (bench.data / name / f"{split}.tsv.gz" for split in ("train", "test"))
        kenmore.train_tagger(train).save(bench.folder / name)
        held = read_words(test)
        texts = [" ".join(held.words[span]) for span in held.sentences()]
        _compare(
            bench, "tagger", name, texts, partial(api, "tag", bench.folder / name, test, train)
        )
    print_heading("Set", "TF-IDF's fit", "train with answers", "Ratio")
    for name in EXTRACTION_SETS:
        train, _, warming = _files(bench, name)
        theirs, ours = (api(p, "", train, warming) for p in ("train_tfidf", "train_on_answers"))
        print_row(name, theirs, ours, f"{ours.seconds / theirs.seconds:.0f}×")


def _files(bench, name):
    """To train on, to time, and to warm up on."""
    warming = bench.folder / f"{name}-warming.jsonl"
    rows = common.shuffled(common.load(bench.data, name, "train"), 0)
    save_rows(warming, rows[: max(200, len(rows) // 10)])
    return *(bench.data / name / f"{split}.jsonl.gz" for split in ("train", "test")), warming


def _filter(bench, name):
    (train, test, warming), model = _files(bench, name), bench.folder / name
    rows = common.load(bench.data, name, "train")
    kenmore.train(common.texts(rows), common.labels(rows)).save(model)
    peer = save_tfidf(bench.folder / "peer", rows)
    timings = (
        ("tfidf", peer, test),
        ("classify", model, test),
        ("train_tfidf", "", train),
        ("train", "", train),
    )
    taken = in_turns(bench.repeats, *(partial(api, *timing, warming) for timing in timings))
    theirs, ours, their_fit, our_fit = (each.seconds for each in taken)
    count = words(common.texts(common.load(bench.data, name, "test")))
    rates = f"{count / theirs:,.0f}", f"{count / ours:,.0f}", f"{theirs / ours:.2f}×"
    print_row(name, *rates, *taken[2:], f"{our_fit / their_fit:.1f}×")


def _beside_spacy(bench, name, probe, subject):
    texts = common.texts(common.load(bench.data, name, "test"))
    _compare(bench, probe, name, texts, partial(api, probe, subject, *_files(bench, name)[1:]))


def _compare(bench, feature, name, texts, timing):
    sample = texts[:: max(1, round(words(texts) / _FOR_SPACY))]
    theirs, ours = in_turns(bench.repeats, partial(spacy, bench.spacy, sample), timing)
    theirs, ours = words(sample) / theirs.seconds, words(texts) / ours.seconds
    print_row(feature, name, f"{theirs:,.0f}", f"{ours:,.0f}", f"{ours / theirs:.1f}×")
