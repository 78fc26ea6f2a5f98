"""The encoder and its two heads, in torch."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
import transformers
from llvmlite import binding
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

from kenmore.deep.pieces import Pieces
from kenmore.errors import DataError

LONGEST = 256  # Pieces.
SHARPNESS = 8.0  # The logit of a passage that lies wholly along a class's direction.


def pretrained(name: str) -> tuple[Any, Tokenizer]:
    """An encoder and its tokenizer, from a hub or a folder. None of its own code is run."""
    transformers.logging.disable_progress_bar()
    if name.startswith((".", "/", "~")) and not Path(name).is_dir():
        raise DataError(f"There is no folder {name}. Check --encoder.")
    try:
        encoder = transformers.AutoModel.from_pretrained(
            name, trust_remote_code=False, dtype=torch.float32
        )
        loaded: Any = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        tokenizer = loaded.backend_tokenizer
    except Exception as error:  # Each format of weights has errors of its own.
        raise DataError(
            f'The encoder "{name}" cannot be loaded: {str(error).splitlines()[0].rstrip(".")}. '
            "Give --encoder the hub name or the folder of a BERT-like model."
        ) from error
    if 2 * tokenizer.get_vocab_size() < encoder.config.vocab_size:
        raise DataError(f'"{name}" lacks its tokenizer. Save that in the same folder.')
    if encoder.config.is_encoder_decoder or not tokenizer.encode("").ids:
        raise DataError(f'"{name}" is not a BERT-like encoder. Give --encoder one that is.')
    tokenizer.no_padding()
    tokenizer.enable_truncation(min(LONGEST, encoder.config.max_position_embeddings - 2))
    return encoder, tokenizer


class Network(nn.Module):  # type: ignore[misc]
    """It stays in evaluation mode: dropout would cost a third of the time."""

    def __init__(self, encoder: Any, classes: int, questions: int) -> None:
        super().__init__()
        self.encoder, width = encoder, encoder.config.hidden_size
        encoder.get_input_embeddings().requires_grad_(False)
        self.passage_head = nn.Parameter(torch.zeros(width + 1, classes))
        self.word_head = nn.Parameter(torch.zeros(width + 1, questions))
        self.to(torch.accelerator.current_accelerator(check_available=True) or "cpu").eval()

    def vectors(self, batch: Sequence[Pieces]) -> Tensor:
        states, mask = self._states(batch)
        return functional.normalize((states * mask[..., None]).sum(dim=1))

    def passage_logits(self, vectors: Tensor) -> Tensor:
        return SHARPNESS * (vectors @ self.passage_head[:-1] + self.passage_head[-1])

    def word_logits(self, batch: Sequence[Pieces]) -> Tensor:
        states, _ = self._states(batch)
        words = torch.cat([row[pieces.firsts] for row, pieces in zip(states, batch, strict=True)])
        return words @ self.word_head[:-1] + self.word_head[-1]

    def tensor(self, array: Any) -> Tensor:
        return torch.as_tensor(array, dtype=torch.float32, device=self.word_head.device)

    def _states(self, batch: Sequence[Pieces]) -> tuple[Tensor, Tensor]:
        device, rows = self.word_head.device, [torch.tensor(pieces.ids) for pieces in batch]
        ids = nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=-1).to(device)
        with torch.autocast(device.type, torch.bfloat16, enabled=_has_bfloat16(device)):
            states = self.encoder(input_ids=ids.clamp(0), attention_mask=ids >= 0).last_hidden_state
        return states.float(), ids >= 0


def _has_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device.type == "cpu" and bool(_FEATURES.get("avx512bf16"))


_FEATURES = binding.get_host_cpu_features()
