"""Say what to install, before anything fails to import."""

from importlib.util import find_spec
from pathlib import Path

from kenmore.errors import DataError, KenmoreError

DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"

_RUNNING = ("onnxruntime", "tokenizers")
_EXTRAS = {
    "reader": ("Running a model with a close reader", _RUNNING),
    "deep": ("Training a close reader", ("torch", "transformers", "onnx", "onnxscript", *_RUNNING)),
}


def require(extra: str) -> None:
    purpose, packages = _EXTRAS[extra]
    if missing := [package for package in packages if find_spec(package) is None]:
        raise KenmoreError(
            f'{purpose} needs {", ".join(missing)}. Install Kenmore\'s "{extra}" extra: in its '
            f'folder, run pip install ".[{extra}]".'
        )


def cached_encoder() -> Path:
    """The default encoder's folder, found with no request to the hub."""
    require("deep")
    from huggingface_hub import try_to_load_from_cache

    found = try_to_load_from_cache(DEFAULT_ENCODER, "config.json")
    if not isinstance(found, str):
        raise DataError(
            f"The encoder is not on this machine yet. Fetch it with: hf download {DEFAULT_ENCODER} "
            '--include "*.json" --include "*.safetensors"'
        )
    return Path(found).parent
