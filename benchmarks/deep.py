"""Close reading: its quality, and its speed beside the same encoder over whole texts."""

import resource
import time
from hashlib import sha256
from pathlib import Path

import numpy as np

import kenmore
from benchmarks import common, extraction
from benchmarks.common import print_heading, print_row, texts
from benchmarks.speed.measuring import seconds, words
from kenmore.extraction.scoring import Scores
from kenmore.triage.curves import Curve

WINDOW = 256  # Pieces. A whole text is read in windows of the length that the encoder was made for.
SETFIT_PAIRS = 2 * 20  # For each document: 20 iterations, of a like pair and an unlike one.


def unanswered(rows):
    return [{"text": row["text"], "label": row["label"]} for row in rows]


def trained(rows, options):
    """A model, kept in the --models folder so that the timings need not train it again."""
    name = f"{len(rows)}-{sha256(repr(rows).encode()).hexdigest()[:12]}.kenmore"
    if options.models and (options.models / name).exists():
        return kenmore.load(options.models / name)
    model = kenmore.train(rows, deep=True)
    if options.models:
        model.save(options.models / name)
    return model


def triage(options):
    print_heading(
        "Set",
        "Labels",
        "Average precision",
        "Without the reader",
        "Share read",
        "Right of accepted",
    )
    for name in options.sets or common.TRIAGE_SETS:
        train, held = common.splits(options.data, name, options.split)
        samples = [common.shuffled(train, seed)[:200] for seed in range(options.seeds)]
        for size, runs in (("200", samples), ("all", [train])):
            if size in options.labels:
                figures = np.array([_triage_run(unanswered(rows), held, options) for rows in runs])
                band = "{:.0f} of {:.0f}".format(*figures[:, 3:].sum(axis=0))
                print_row(
                    name, size, *(f"{figure:.3f}" for figure in figures.mean(axis=0)[:3]), band
                )


def _triage_run(rows, held, options):
    model = trained(rows, options)
    predictions = model.classify(texts(held), evidence=0)
    truth, scores = np.array(common.labels(held)), np.array([p.score for p in predictions])
    plain = kenmore.evaluate(kenmore.train(rows), held).average_precision
    read = np.mean([prediction.reader is not None for prediction in predictions])
    accepted = truth[[prediction.decision == "accept" for prediction in predictions]]
    return Curve.of(scores, truth).average_precision, plain, read, accepted.sum(), len(accepted)


def extracting(options):
    print_heading("Set", "Fillers", "95% interval", "Templates", "AP", "Recall at .95", "At .99")
    for name in options.sets or common.EXTRACTION_SETS:
        train, held = common.splits(options.data, name, options.split)
        model = trained(train, options)
        scores = Scores.of(compared := extraction.comparisons(model, held))
        cells = [
            f"{scores.fillers.f1:.3f}",
            extraction.interval(compared),
            f"{scores.templates.f1:.3f}",
        ]
        if model.filter:
            curve = Curve.of(model.judge(texts(held)).logits[:, 0], np.array(common.labels(held)))
            figures = curve.average_precision, curve.best_recall(0.95), curve.best_recall(0.99)
            cells += [f"{figure:.3f}" for figure in figures]
        print_row(name, *cells)


def speed(options):
    print_heading("Set", "Job", "Whole text, words/s", "Kenmore", "Ratio")
    jobs = [(name, "classify") for name in common.TRIAGE_SETS if name != "ade"]
    for name, job in (*jobs, ("muc4", "extract")):
        train, held = common.splits(options.data, name, options.split)
        model = trained(train if job == "extract" else unanswered(train), options)
        unseen = texts(held)[:200]
        if reader := model.reader or model.filter.reader:
            getattr(model, job)(texts(train[:20]))
            theirs = seconds(lambda r=reader, u=unseen: _read_whole(r, u), 1)
            ours = seconds(lambda m=model, j=job, u=unseen: getattr(m, j)(u), 1)
            rates = (f"{words(unseen) / taken:,.0f}" for taken in (theirs, ours))
            print_row(name, job, *rates, f"{theirs / ours:.1f}×")


def _read_whole(reader, documents):
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_buffer(reader.vocabulary.tobytes())
    tokenizer.no_truncation()
    for text in documents:
        ids = tokenizer.encode(text).ids
        for first in range(0, len(ids), WINDOW):
            reader.states(ids[first : first + WINDOW])


def training(options):
    """SetFit's recipe is timed on a few batches, with the same torch settings, and scaled up."""
    import torch

    from kenmore.deep.extras import DEFAULT_ENCODER
    from kenmore.deep.network import Network, pretrained
    from kenmore.deep.pieces import Pieces

    print_heading("Set", "Kenmore, s", "Peak memory so far", "SetFit's recipe, s", "Ratio")
    for name in options.sets or common.TRIAGE_SETS:
        rows = unanswered(common.shuffled(common.load(options.data, name, "train"), 0)[:200])
        ours = seconds(lambda r=rows: kenmore.train(r, deep=True), 1)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        encoder, tokenizer = pretrained(DEFAULT_ENCODER)
        network, random = Network(encoder, 0, 0), np.random.default_rng(0)
        optimizer = torch.optim.AdamW(network.parameters(), 2e-5, fused=True)
        encoded, batches = [Pieces(tokenizer.encode(t).ids, None) for t in texts(rows)], 4
        start = time.perf_counter()
        for _ in range(batches):
            sides = random.integers(len(rows), size=(2, 16))
            left, right = (network.vectors([encoded[row] for row in side]) for side in sides)
            alike = [rows[a]["label"] == rows[b]["label"] for a, b in sides.T]
            ((left * right).sum(dim=1) - network.tensor(alike)).square().mean().backward()
            optimizer.step()
            optimizer.zero_grad()
        theirs = (time.perf_counter() - start) / batches * SETFIT_PAIRS * len(rows) / 16
        print_row(name, f"{ours:.0f}", f"{peak:.0f} MB", f"{theirs:.0f}", f"{ours / theirs:.2f}")


PARTS = {"triage": triage, "extraction": extracting, "speed": speed, "training": training}


def main():
    parser = common.arguments(__doc__)
    parser.add_argument("--split", choices=("dev", "test"), default="dev")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--sets", nargs="+", help="only these, for one part")
    parser.add_argument("--labels", nargs="+", choices=("200", "all"), default=("200", "all"))
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--models", type=Path, help="a folder to keep trained models in")
    options = parser.parse_args()
    for part in options.parts:
        PARTS[part](options)


if __name__ == "__main__":
    main()
