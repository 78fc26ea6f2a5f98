"""Distil a sentence encoder into one static vector for each word piece.

The vectors are fitted so that their sum over a text points where the encoder's embedding does.
"""

from pathlib import Path

import numpy as np
import torch
from sklearn.cluster import MiniBatchKMeans
from sklearn.preprocessing import normalize
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

from kenmore.english.vectors import DIMENSIONS
from training import sources
from training.inputs import DEVICE, tensor, warm_up_and_decay
from training.teacher import CLOSE, OPEN

CLUSTERS = 2048


def glosses(data: Path) -> list[str]:
    synsets = list(sources.rows(data / "oewn/synsets.jsonl.gz"))
    words = sorted({member for row in synsets for member in row["members"]})
    return words + [f"{row['members'][0]}: {row['definition']}" for row in synsets]


@torch.no_grad()
def embed(encoder: str, texts: list[list[int]]) -> torch.Tensor:
    model = AutoModel.from_pretrained(encoder, dtype=torch.bfloat16).to(DEVICE)
    embeddings = torch.empty(len(texts), model.config.hidden_size, device=DEVICE)
    lengths = np.array([len(text) for text in texts])
    for length in np.unique(lengths):
        rows = np.flatnonzero(lengths == length)
        for chunk in np.array_split(rows, 1 + len(rows) * (length + 2) // 2000):
            pieces = tensor(np.array([[OPEN, *texts[row], CLOSE] for row in chunk]))
            embeddings[chunk] = model(pieces).last_hidden_state.float().mean(1)
    return functional.normalize(embeddings)


def fit(texts: list[list[int]], embeddings: torch.Tensor, size: int, epochs: int = 4) -> np.ndarray:
    """The first `size` texts are the pieces, each by itself."""
    torch.manual_seed(0)
    centred = embeddings - embeddings[size:].mean(0)
    axes = torch.linalg.eigh(centred.T @ centred).eigenvectors.flip(1)[:, :DIMENSIONS]
    wanted = centred @ axes
    counts = np.bincount(np.concatenate(texts), minlength=size)
    rarity = torch.as_tensor(1e-3 / (1e-3 + counts / counts.sum()), device=DEVICE).float()
    directions = wanted[:size].clone().requires_grad_()
    weights = rarity.log().requires_grad_()
    optimizer = torch.optim.Adam([{"params": directions}, {"params": weights, "lr": 1e-2}], 2e-3)
    batches = [b for _ in range(epochs) for b in torch.randperm(len(texts)).split(2048)]
    schedule = warm_up_and_decay(optimizer, len(batches))
    for rows in batches:
        chosen = [texts[row] for row in rows.tolist()]
        offsets = tensor(np.cumsum([0, *map(len, chosen[:-1])]))
        table = directions * weights.exp()[:, None]
        sums = functional.embedding_bag(tensor(np.concatenate(chosen)), table, offsets, mode="sum")
        (1 - functional.cosine_similarity(sums, wanted[rows])).mean().backward()
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
    return (directions * weights.exp()[:, None]).detach().cpu().numpy()


def build(encoder: str, sentences: list[str], path: Path) -> None:
    tokenizer = AutoTokenizer.from_pretrained(encoder)
    texts = [[piece] for piece in range(len(tokenizer))]
    texts += [ids[:128] for ids in tokenizer(sentences, add_special_tokens=False).input_ids if ids]
    table = fit(texts, embed(encoder, texts), len(tokenizer))
    table[0] = 0  # The piece of a word that has no known piece.
    scales = np.abs(table).max(1).clip(1e-6) / 127
    grouping = MiniBatchKMeans(CLUSTERS, init="random", batch_size=4096, n_init=1, random_state=0)
    np.savez(  # Compressing saves little, and would slow every command.
        path,
        rows=np.round(table / scales[:, None]).astype(np.int8),
        scales=scales,
        clusters=grouping.fit_predict(normalize(table)).astype(np.uint16),
    )
