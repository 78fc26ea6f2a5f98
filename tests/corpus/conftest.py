from pathlib import Path

import pytest


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Write a file into an empty working folder, so that messages hold short paths."""
    monkeypatch.chdir(tmp_path)

    def save(name, content, encoding="utf-8"):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return save
