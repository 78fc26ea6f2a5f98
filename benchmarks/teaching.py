"""The teaching loop with simulated answers: its questions, its estimates and its audits."""

from itertools import cycle, product
from typing import NamedTuple

import numpy as np

from benchmarks import common
from benchmarks.common import TRIAGE_SETS, print_heading, print_row
from kenmore.circus.domains.domain import load_domain
from kenmore.corpus import Document
from kenmore.project import asking, audit, progress
from kenmore.project.asking import NO, UNLABELLED, YES
from kenmore.triage.calibration import calibrate
from kenmore.triage.curves import Curve
from kenmore.triage.folds import assign_folds, duplicate_groups
from kenmore.triage.policy import sigmoid
from kenmore.triage.training_set import TrainingSet
from kenmore.triage.vote_training import VoteTrainer

# What someone might search for first. Each run takes one of them.
KEYWORDS = {
    "muc4": ("bomb", "attack", "terrorist"),
    "ade": ("induced", "adverse", "developed"),
    "reuters_acq": ("acqui", "merger", "buy"),
    "sysrev_depression": ("depress", "swim", "stress"),
}
PRECISION, STEP, TARGET, RANDOM = 0.9, 20, 300, 600
POOL_WORDS = 400_000


class Pool:
    """Documents to label, then held-out ones: analysed once, and refitted as `train` would."""

    def __init__(self, rows, held_out=()):
        everything, self.size = [*rows, *held_out], len(rows)
        documents = [Document(row["id"], row["text"]) for row in everything]
        self.truth = np.array(common.labels(everything), bool)
        data = TrainingSet(documents, self.truth[:, None], [*self.truth], load_domain(None))
        self.trainer, self.groups = VoteTrainer(data), duplicate_groups(data.batch)
        self.texts = [text.lower() for text in common.texts(rows)]
        self.gists = asking.gists(common.texts(rows))

    def logits(self, known):
        return self.trainer.fit(np.isin(np.arange(len(self.truth)), known)).scores

    def scores(self, known):
        targets = self.truth[known, None]
        folds = assign_folds(np.unique(self.groups[known], return_inverse=True)[1], targets)
        held_out = np.zeros(targets.shape)
        for fold in np.unique(folds):
            held_out[folds == fold] = self.logits(known[folds != fold])[known[folds == fold]]
        policy = calibrate(held_out, targets, False, None, picked=True)
        return sigmoid(policy.slope * self.logits(known) + policy.intercepts)[:, 0]

    def quality(self, scores):
        scores = np.zeros(len(self.truth)) if scores is None else scores
        return Curve.of(scores[self.size :].ravel(), self.truth[self.size :]).average_precision


class Round(NamedTuple):
    labels: np.ndarray
    scores: np.ndarray | None  # Of the pool, and then the held-out documents.
    asked: progress.Asked


def teach(pool, seed, step, most, keyword=None):
    """Each round of the loop, from no labels at all."""
    labels, scores, asked = np.full(pool.size, UNLABELLED), None, []
    matches = keyword and np.array([keyword in text for text in pool.texts])
    for _ in range(most // step):
        own = None if scores is None else scores[: pool.size]
        documents, drawn = asking.next_questions(
            labels, own, step, gists=pool.gists, matches=matches, seed=seed
        )
        labels, answers = labels.copy(), pool.truth[documents]
        labels[documents] = np.where(answers, YES, NO)
        asked.append((np.full(step, np.nan) if own is None else own[documents], answers, drawn))
        if (labels == YES).any() and (labels == NO).any():
            scores = pool.scores(np.flatnonzero(labels != UNLABELLED))
        yield Round(labels, scores, progress.Asked(*map(np.concatenate, zip(*asked, strict=True))))


def rare(rows):
    """A pool in which 2% are positive."""
    negatives = [row for row in rows if not row["label"]]
    return Pool(negatives + [row for row in rows if row["label"]][: round(len(negatives) / 49)])


def capped(rows, words):
    """As many rows as hold so many words, and no more than 6,000."""
    sizes = np.cumsum([len(row["text"].split()) for row in rows])
    return rows[: min(sizes.searchsorted(words), 6000)]


def run_audit(truth, seed):
    """Check until the first audit of a project is proved or given up."""
    checks = truth[audit.checking_order(np.arange(len(truth)), seed)]
    standings = (
        audit.standing(checks[:count], len(truth), PRECISION, audit.risk_of(0))
        for count in range(1, len(truth) + 1)
    )
    return next(standing for standing in standings if standing.verdict != "open")


def false_claims(size, errors, audits, runs, most=300):
    """The share of projects in which any bound, at any check of any audit, exceeds the truth."""
    truth, random, false = np.arange(size) >= errors, np.random.default_rng(0), 0
    for _ in range(runs):
        orders = (random.permutation(truth)[:most] for _ in range(audits))
        false += any(
            audit.wealth(~checks, size, errors).max() >= 1 / audit.risk_of(earlier)
            for earlier, checks in enumerate(orders)
        )
    return false / runs


def report_quality(taught):
    columns = f"{RANDOM} random", f"{TARGET} random", f"{TARGET} by the loop", "Labels to match"
    print_heading("Average precision", *columns, "Advised to stop at")
    table = []
    for name, (pool, runs) in taught.items():
        orders = [np.random.default_rng(seed).permutation(pool.size) for seed in range(20)]
        aim, half = (
            np.mean([pool.quality(pool.logits(order[:size])) for order in orders])
            for size in (RANDOM, TARGET)
        )
        curve = np.mean([[pool.quality(r.scores) for r in run] for run in runs], axis=0)
        needed = STEP * (1 + np.argmax(np.append(curve >= aim, True)))
        stops = [advised_stop(pool, run) for run in runs]
        table.append((aim, half, curve[TARGET // STEP - 1], needed, np.mean(stops)))
        print_row(name, *quality_cells(table[-1]))
    print_row("Mean", *quality_cells(np.mean(table, axis=0)))


def quality_cells(figures):
    counts = (f"{count:.0f}" if count <= RANDOM else f"over {RANDOM}" for count in figures[3:])
    return *(f"{figure:.3f}" for figure in figures[:3]), *counts


def advised_stop(pool, run):
    history = []
    for labels, scores, asked in run:
        history += [] if scores is None else [(len(asked.answers), scores[: pool.size])]
        if progress.advise(labels, history).stop:
            return len(asked.answers)
    return RANDOM + STEP


def report_missed(taught):
    print_heading("Missed positives", "Labels", "True", "Sum of scores", "Estimate", "In its range")
    for (name, (pool, runs)), size in product(taught.items(), (100, TARGET)):
        rows = []
        for labels, scores, asked in (run[size // STEP - 1] for run in runs):
            rest = np.flatnonzero(labels == UNLABELLED)
            if estimate := scores is not None and progress.missed_positives(scores[rest], asked):
                low = rest[scores[rest] < 0.5]
                true = pool.truth[low].sum()
                held = estimate.low <= true <= estimate.high
                rows.append((true, scores[low].sum(), estimate.value, held))
        means = (f"{mean:.0f}" for mean in np.mean(rows, axis=0)[:3])
        print_row(name, size, *means, f"{sum(row[3] for row in rows)} of {len(rows)}")


def report_real_audits(taught):
    columns = "Started", "Proved", "Accepted", "True precision", "Checks"
    print_heading(f"Audit at {TARGET} labels", *columns)
    for name, (pool, runs) in taught.items():
        rows = []
        for seed, (labels, scores, _) in enumerate(run[TARGET // STEP - 1] for run in runs):
            rest = np.flatnonzero(labels == UNLABELLED)
            if threshold := audit.choose_threshold(scores[rest], PRECISION):
                truth = pool.truth[rest[scores[rest] >= threshold]]
                end = run_audit(truth, seed)
                rows.append((end.verdict == "proved", len(truth), truth.mean(), end.checked))
        means = np.mean(rows, axis=0)[1:] if rows else ()
        cells = [*map(format, means, (".0f", ".3f", ".0f"))] or ["-"] * 3
        print_row(name, f"{len(rows)} of {len(runs)}", sum(row[0] for row in rows), *cells)


def report_start(data, runs):
    print_heading("At 2%", "Positives", "Keyword", "Found in 60 labels", "Runs that find ten")
    for name in TRIAGE_SETS:
        pool = rare(capped(common.shuffled(common.load(data, name, "train"), 0), POOL_WORDS))
        for keyword in KEYWORDS[name]:
            ends = ([*teach(pool, seed, 6, 60, keyword)][-1] for seed in range(runs))
            found = np.array([end.asked.answers.sum() for end in ends])
            cells = f"{found.mean():.1f}", f"{(found >= 10).sum()} of {runs}"
            print_row(name, f"{pool.truth.sum()} of {pool.size}", keyword, *cells)


def report_audits():
    print_heading("Accepted", "True precision", "Any false bound: 1 audit", "In 10 audits")
    for size, errors in ((100, 11), (1000, 101), (20_000, 2001), (1000, 300)):
        shares = (f"{false_claims(size, errors, audits, 2000):.1%}" for audits in (1, 10))
        print_row(size, f"{1 - errors / size:.3%}", *shares)
    print_heading("Accepted", "True precision", "Proved", "Median checks")
    for size, share in product((200, 2000), (1, 0.98, 0.96, 0.94, 0.85, 0.7)):
        ends = [run_audit(np.arange(size) < share * size, seed) for seed in range(40)]
        proved = np.mean([end.verdict == "proved" for end in ends])
        print_row(size, share, f"{proved:.0%}", f"{np.median([e.checked for e in ends]):.0f}")


def main():
    parser, parts = common.arguments(__doc__), ("loop", "start", "audits")
    parser.add_argument("--split", choices=("dev", "test"), default="dev")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    options = parser.parse_args()
    if "loop" in options.parts:
        taught = {}
        for name in TRIAGE_SETS:
            rows, held_out = common.splits(options.data, name, options.split)
            pool = Pool(capped(common.shuffled(rows, 0), POOL_WORDS), held_out)
            starts = zip(range(options.runs), cycle(KEYWORDS[name]))
            taught[name] = pool, [[*teach(pool, seed, STEP, RANDOM, word)] for seed, word in starts]
        report_quality(taught)
        report_missed(taught)
        report_real_audits(taught)
    if "start" in options.parts:
        report_start(options.data, options.runs)
    if "audits" in options.parts:
        report_audits()


if __name__ == "__main__":
    main()
