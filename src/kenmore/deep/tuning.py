"""Fine-tune one copy of the encoder for each fold, on all its jobs together, and average them.

So every training document gets a held-out reading, and no further copy has to be trained.
"""

import copy
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch

from kenmore.deep.export import quantised
from kenmore.deep.jobs import Job, Tagging, Triage
from kenmore.deep.network import LONGEST, SHARPNESS, Network, pretrained
from kenmore.deep.reader import Reader
from kenmore.english.batch import read_batch
from kenmore.extraction.close import WordLesson
from kenmore.kernel.compiler import Array
from kenmore.triage.close import PassageLesson
from kenmore.triage.folds import assign_folds, duplicate_groups

FOLDS = 3
PASSAGE_HEAD_RATE, WORD_HEAD_RATE = 1e-3, 4e-3
_WARM_UP = 0.1
_READING = 0.3  # The time that reading a batch takes, beside that of learning from one.


class Tuned(NamedTuple):
    reader: Reader
    passage_logits: Array | None  # Both are held out.
    word_logits: Array | None


class Tuner:
    """Loads the encoder at once, so that a wrong name costs no training."""

    def __init__(self, name: str) -> None:
        self.encoder, self.tokenizer = pretrained(name)
        self.name = Path(name).name  # A model file must not tell where a folder lies.

    def tune(
        self,
        passages: PassageLesson | None,
        words: WordLesson | None,
        advance: Callable[[float], None],
    ) -> Tuned:
        """`advance` is given each share of the work."""
        triage = Triage(passages, self.tokenizer) if passages else None
        tagging = Tagging(words, self.tokenizer) if words and words.stretches else None
        folds = _folds(passages, words)
        jobs = {job: np.array([folds[t] for t in job.texts]) for job in (triage, tagging) if job}
        widths = (lesson.targets.shape[1] if lesson else 0 for lesson in (passages, words))
        network = _cross_tune(Network(self.encoder, *widths), jobs, advance)
        reader = Reader(
            self.name,
            quantised(network.encoder, LONGEST),
            np.frombuffer(self.tokenizer.to_str().encode(), np.uint8),
            SHARPNESS * network.passage_head.detach().cpu().numpy(),
            network.word_head.detach().cpu().numpy(),
        )
        return Tuned(
            reader.remembering(passages) if passages else reader,
            triage.held_out if triage else None,
            tagging.held_out if tagging else None,
        )


def _cross_tune(
    start: Network, jobs: Mapping[Any, Array], advance: Callable[[float], None]
) -> Network:
    """Each job has its examples' folds, and is given their held-out logits."""
    plans = [{job: _others(own, fold) for job, own in jobs.items()} for fold in range(FOLDS)]
    work = sum(job.steps(rows) * job.batch for plan in plans for job, rows in plan.items())
    work += _READING * sum(map(len, jobs.values()))
    total: dict[str, Any] = {}
    for fold, plan in enumerate(plans):
        network = copy.deepcopy(start)
        _fit(network, plan, np.random.default_rng(fold), lambda examples: advance(examples / work))
        with torch.no_grad():
            for job, own in jobs.items():
                for rows in job.by_length(np.flatnonzero(own == fold)):
                    job.record(network, rows)
                    advance(_READING * len(rows) / work)
            total = {
                n: total.get(n, 0) + weights / FOLDS for n, weights in network.named_parameters()
            }
    start.load_state_dict(total, strict=False)
    return start


def _folds(passages: PassageLesson | None, words: WordLesson | None) -> dict[str, int]:
    """By text, so that a document is held out from both jobs at once, with its near-duplicates."""
    targets = dict(zip(passages.texts, passages.targets, strict=True)) if passages else {}
    texts = [*dict.fromkeys([*targets, *(words.texts if words else ())])]
    none = np.zeros(passages.targets.shape[1] if passages else 1, bool)
    classes = np.array([targets.get(text, none) for text in texts])
    folds = assign_folds(duplicate_groups(read_batch(texts)), classes, FOLDS)
    return dict(zip(texts, folds.tolist(), strict=True))


def _others(folds: Array, fold: int) -> Array:
    """The examples outside a fold or, if there are none, all."""
    return np.flatnonzero((folds != fold) | (folds == fold).all())


def _fit(
    network: Network,
    plan: Mapping[Job, Array],
    random: np.random.Generator,
    advance: Callable[[int], None],
) -> None:
    """Each step learns from one job, in a random order."""
    with torch.no_grad():
        for job, rows in plan.items():
            job.begin(network, rows)
    batches = {job: job.batches(rows, random) for job, rows in plan.items()}
    turns = [job for job, rows in plan.items() for _ in range(job.steps(rows))]
    tuned = [weights for weights in network.encoder.parameters() if weights.requires_grad]
    parts = tuned, network.passage_head, network.word_head
    optimizer = torch.optim.AdamW([{"params": part} for part in parts], fused=True)
    for step, number in enumerate(random.permutation(len(turns))):
        job, pace = turns[number], np.interp((step + 0.5) / len(turns), (0, _WARM_UP, 1), (0, 1, 0))
        rates = job.rate, PASSAGE_HEAD_RATE, WORD_HEAD_RATE
        for group, rate in zip(optimizer.param_groups, rates, strict=True):
            group["lr"] = float(pace * rate)
        job.loss(network, next(batches[job]), random).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        advance(job.batch)
