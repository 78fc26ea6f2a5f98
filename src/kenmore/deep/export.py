"""From a torch encoder to the bytes of an ONNX graph with 8-bit weights."""

import logging
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import onnx
import torch
from onnxruntime.quantization import quantize_dynamic

from kenmore.kernel.compiler import Array


class _States(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, encoder: torch.nn.Module) -> None:
        super().__init__()
        self.encoder = encoder

    def forward(self, pieces: torch.Tensor) -> torch.Tensor:
        states: torch.Tensor = self.encoder(input_ids=pieces).last_hidden_state
        return states


def quantised(encoder: torch.nn.Module, longest: int) -> Array:
    example, length = torch.full((1, 8), 5), torch.export.Dim("length", max=longest)
    with tempfile.TemporaryDirectory() as folder, _quietly():
        path = Path(folder, "encoder.onnx")
        torch.onnx.export(
            _States(encoder.cpu()).eval(),
            (example,),
            path,
            input_names=["pieces"],
            dynamic_shapes=({1: length},),
            external_data=False,
            verbose=False,
        )
        graph = onnx.load(path)
        del graph.graph.value_info[:]  # The quantiser infers shapes itself, and trips over these.
        for node in graph.graph.node:
            del node.metadata_props[:]  # Stack traces, with the paths of this machine.
        # Seven bits for weights, so that processors without VNNI cannot overflow.
        quantize_dynamic(graph, path, per_channel=True, reduce_range=True)
        return np.frombuffer(path.read_bytes(), np.uint8)


@contextmanager
def _quietly() -> Iterator[None]:
    """Both tools give advice that is meant for their own users."""
    level = logging.root.manager.disable
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(level)
