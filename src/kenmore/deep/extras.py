"""Say what to install, before anything fails to import."""

from importlib.util import find_spec

from kenmore.errors import KenmoreError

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
