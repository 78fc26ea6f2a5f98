"""Fine-tune a pretrained encoder on the treebanks, and label plain text with it.

The analyzer is too small to learn English from the treebanks alone, but it can learn from several
times as much text once this teacher has parsed it.
"""

import numpy as np
import torch
from torch import nn
from transformers import AutoModel

from kenmore.circus.network import TRAIT_ROWS
from kenmore.circus.phrases import Place, Relation
from kenmore.english.tags import Meaning, Tag
from kenmore.kernel.compiler import NONE, Array
from training.examples import Examples
from training.inputs import (
    AS_WRITTEN,
    DEVICE,
    Inputs,
    Sample,
    choice_loss,
    name_targets,
    tensor,
    warm_up_and_decay,
)

OPEN, CLOSE = 101, 102  # The encoder's [CLS] and [SEP].
WIDTH = 384


class Teacher(nn.Module):
    """A tagger, with a biaffine choice of each head's governor (Dozat and Manning, 2017)."""

    def __init__(self, encoder: str) -> None:
        super().__init__()
        self.encoder = AutoModel.from_pretrained(encoder, attn_implementation="eager")
        size = self.encoder.config.hidden_size
        self.traits = nn.EmbeddingBag(TRAIT_ROWS, size, mode="sum")
        nn.init.zeros_(self.traits.weight)
        self.context = nn.LSTM(size, WIDTH, batch_first=True, bidirectional=True)
        self.views = nn.Sequential(
            nn.Dropout(0.2), nn.Linear(size + 2 * WIDTH, 5 * WIDTH), nn.GELU(), nn.Dropout(0.2)
        )
        self.choices = nn.Linear(WIDTH, len(Tag) + len(Place) + Meaning.NAME)
        self.affinity = nn.Linear(WIDTH, WIDTH)
        self.relations = nn.Linear(3 * WIDTH, len(Relation))

    def read(self, sample: Sample) -> tuple[torch.Tensor, ...]:
        """Five views of each token."""
        used = sample.pieces[:, :4] != NONE
        counts, lengths = used.sum(1), np.diff(sample.bounds)
        totals = np.add.reduceat(counts, sample.bounds[:-1])
        columns = np.arange(totals.max() + 2)
        inside = (columns > 0) & (columns <= totals[:, None])
        pieces = np.where(columns == 0, OPEN, CLOSE * (columns == totals[:, None] + 1))
        pieces[inside] = sample.pieces[:, :4][used]
        firsts = tensor(np.flatnonzero(inside)[np.cumsum(counts) - counts])
        embedded = self.encoder.get_input_embeddings()(tensor(pieces))
        traits = self.traits(tensor(sample.traits[:, 1:]))
        embedded = embedded.flatten(0, 1).index_add(0, firsts, traits).view_as(embedded)
        mask = tensor(columns <= totals[:, None] + 1)
        encoded = self.encoder(inputs_embeds=embedded, attention_mask=mask).last_hidden_state
        words = encoded.flatten(0, 1)[firsts]
        context = self.context(words[_grid(sample)])[0].flatten(0, 1)
        real = tensor(np.flatnonzero(np.arange(lengths.max()) < lengths[:, None]))
        return self.views(torch.cat([words, context[real]], 1)).chunk(5, 1)

    def word_scores(self, views: tuple[torch.Tensor, ...]) -> tuple[torch.Tensor, ...]:
        return self.choices(views[0]).split([len(Tag), len(Place), Meaning.NAME], 1)

    def governor_scores(self, views, sample: Sample, places: Array) -> torch.Tensor:
        grid, lengths = _grid(sample), np.diff(sample.bounds)
        real = np.arange(lengths.max()) < lengths[:, None]
        scores = self.affinity(views[1])[grid] @ views[2][grid].mT / WIDTH**0.25
        heads = tensor(places >= Place.NOUN)[grid] * tensor(real)
        scores = scores.masked_fill(heads[:, None] == 0, -1e4)
        return scores.flatten(0, 1)[tensor(np.flatnonzero(real))]

    def relation_scores(self, views, sample: Sample, governors: Array) -> torch.Tensor:
        rows = governors.clip(0) + np.repeat(sample.bounds[:-1], np.diff(sample.bounds))
        child, parent = views[3], views[4][tensor(rows)]
        return self.relations(torch.cat([child, parent, child * parent], 1))

    def loss(self, sample: Sample) -> torch.Tensor:
        views, wanted = self.read(sample), sample.targets
        tags, places, names = self.word_scores(views)
        governors = wanted["governor"].copy()
        rows = governors.clip(0) + np.repeat(sample.bounds[:-1], np.diff(sample.bounds))
        governors[wanted["place"][rows] < Place.NOUN] = NONE
        return (
            choice_loss(tags, wanted["tag"])
            + choice_loss(places, wanted["place"])
            + choice_loss(names, name_targets(wanted))
            + 2 * choice_loss(self.governor_scores(views, sample, wanted["place"]), governors)
            + 2 * choice_loss(self.relation_scores(views, sample, governors), wanted["relation"])
        )

    @torch.no_grad()
    def predict(self, sample: Sample) -> Array:
        views, found = self.read(sample), sample.targets.copy()
        tags, places, names = (scores.argmax(1).cpu().numpy() for scores in self.word_scores(views))
        governors = self.governor_scores(views, sample, places).argmax(1).cpu().numpy()
        relations = self.relation_scores(views, sample, governors)[:, : Relation.ROOT]
        found["tag"], found["place"] = tags, places
        found["name"] = np.where(
            (found["name"] == NONE) & (tags == Tag.NAME), names + 1, found["name"]
        )
        found["governor"] = np.where(places >= Place.NOUN, governors, NONE)
        found["relation"] = relations.argmax(1).cpu().numpy()
        return found


def _grid(sample: Sample) -> torch.Tensor:
    """Each sentence's rows, padded by repeating its last."""
    rows = sample.bounds[:-1, None] + np.arange(np.diff(sample.bounds).max())
    return tensor(np.minimum(rows, sample.bounds[1:, None] - 1))


def train(encoder: str, gold: Examples, plain: Examples, epochs: int = 20) -> Teacher:
    torch.manual_seed(0)
    random, inputs = np.random.default_rng(0), Inputs(gold + plain)
    named = np.flatnonzero(np.maximum.reduceat(plain.targets["name"], plain.bounds[:-1]) > 0)
    batches = []
    for _ in range(epochs):
        extra = len(gold.texts) + random.choice(named, len(named) // 6, replace=False)
        chosen = np.concatenate([np.arange(len(gold.texts)), extra])
        order = np.argsort(inputs.lengths[chosen] * random.uniform(0.8, 1.2, len(chosen)))
        runs = inputs.batches(chosen[order], 2000)
        batches += [runs[index] for index in random.permutation(len(runs))]
    teacher = Teacher(encoder).to(DEVICE).train()
    added = [p for name, p in teacher.named_parameters() if not name.startswith("encoder.")]
    groups = [{"params": teacher.encoder.parameters(), "lr": 1.5e-4}, {"params": added, "lr": 1e-3}]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    schedule = warm_up_and_decay(optimizer, len(batches))
    for number, sentences in enumerate(batches):
        loss = teacher.loss(inputs.sample(sentences, random))
        loss.backward()
        nn.utils.clip_grad_norm_(teacher.parameters(), 1.0, error_if_nonfinite=True)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        if number % 500 == 0:
            print(f"teacher: step {number} of {len(batches)}, loss {loss.item():.3f}", flush=True)
    return teacher.eval()


def label(teacher: Teacher, examples: Examples) -> Examples:
    inputs, targets = Inputs(examples), examples.targets.copy()
    for sentences in inputs.batches(np.argsort(inputs.lengths), 8000):
        sample = inputs.sample(sentences, AS_WRITTEN)
        targets[sample.rows] = teacher.predict(sample)
    return Examples(examples.texts, examples.bounds, targets)
