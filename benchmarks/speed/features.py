"""Each feature on each shape of input, through the library, the command line and HTTP."""

import json
import re
from functools import partial
from pathlib import Path

from benchmarks.common import print_heading, print_row, texts
from benchmarks.serving import post, serving
from benchmarks.speed.measuring import Taken, api, cli, in_turns, spacy, words
from benchmarks.speed.workloads import DOMAIN, LONG, SENTENCE, SHAPES, SHORT
from kenmore.english.batch import batched

_NONE = "-"


def report(bench):
    print_heading("Feature", "Input", "Library", "Words a second", "× the peer", "Command", "HTTP")
    for shape in SHAPES:
        _reading(bench, shape)
        _words_and_cases(bench, shape)
        if shape in (SHORT, LONG):
            _learning(bench, shape)


def _row(bench, feature, shape, library, peer=None, command=None, http=_NONE):
    """`peer` is its seconds for the same input."""
    count = words(texts(bench.rows(*bench.size(shape))))
    ratio = f"{peer / library.seconds:.1f}×" if peer else _NONE
    print_row(
        feature, shape, library, f"{count / library.seconds:,.0f}", ratio, command or _NONE, http
    )


def _reading(bench, shape):
    path, out = bench.file(*bench.size(shape)), bench.folder / "out.jsonl"
    some = texts(bench.rows(*bench.size(shape)))
    subjects = {"classify": bench.filter, "extract": bench.extractor, "parse": DOMAIN}
    parsing = _spacy_seconds(bench, some)
    for feature, subject in subjects.items():
        named = ["--domain", DOMAIN] if feature == "parse" else [subject]
        timings = [
            partial(api, feature, subject, path, bench.warming),
            partial(cli, feature, *named, path, "-o", out),
        ]
        if feature == "classify":
            timings.append(partial(api, "tfidf", bench.tfidf, path, bench.warming))
        library, command, *peer = in_turns(bench.repeats, *timings)
        served = _over_http(
            bench.filter if feature == "classify" else bench.extractor, feature, some
        )
        _row(bench, feature, shape, library, peer[0].seconds if peer else parsing, command, served)
    if len(some) == 1:  # A person reads an explanation, so it is of one document.
        library = api("explain", bench.extractor, path, bench.warming)
        _row(bench, "explain", shape, library, command=cli("explain", bench.extractor, path))


def _words_and_cases(bench, shape):
    size, out = bench.size(shape), bench.folder / "out.txt"
    path, peer = bench.words(*size), _spacy_seconds(bench, texts(bench.rows(*size)))
    library = api("tag", bench.tagger, path, bench.words(200, 1, "train"))
    _row(
        bench, "tagger", shape, library, peer, cli("tagger", "apply", bench.tagger, path, "-o", out)
    )
    known, asked = bench.cases(20_000, 1, "train"), bench.cases(*size)
    library = api("cases", known, asked, bench.cases(200, 1, "train"))
    command = cli("cases", "test", known, asked, "--weighting", "equal", "-o", out)
    print_row("cases", shape, library, _NONE, _NONE, command, _NONE)


def _learning(bench, shape):
    path = bench.labelled(*bench.size(shape))
    peer, library = (api(probe, "", path, bench.warming) for probe in ("train_tfidf", "train"))
    command = cli("train", path, "-o", bench.folder / "trained")
    ratio = f"{library.seconds / peer.seconds:.1f}× its time"
    print_row("train", shape, library, _NONE, ratio, command, _NONE)
    _row(bench, "teach", shape, api("teach", "", path, bench.warming))


def _spacy_seconds(bench, some):
    """Scaled up from 30,000 words."""
    if not bench.spacy:
        return None
    sample = [text[:170_000] for text in some[:: max(1, words(some) // 30_000)]]
    return spacy(bench.spacy, sample).seconds * words(some) / words(sample)


def _over_http(model, feature, some):
    """In requests of 250 KB. The server has a core, and the client another."""
    bodies = [json.dumps(rows).encode() for rows, _ in batched(({"text": t}, t) for t in some)]
    with serving(model) as (port, process):
        post(port, feature, [json.dumps({"text": SENTENCE}).encode()])
        statuses, seconds = zip(*post(port, feature, bodies), strict=True)
        peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[1]
    assert set(statuses) == {200}, statuses
    return Taken(sum(seconds), int(peak) / 1024)
