import json

import pytest

from kenmore.english import batch


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(batch, "BATCH_CHARACTERS", 4000)


@pytest.fixture
def stories(rows, tmp_path, monkeypatch):
    """In an empty folder, 150 rows of which only the last has a note."""
    monkeypatch.chdir(tmp_path)
    records = [{"id": row["id"], "text": row["text"]} for row in rows]
    records[-1]["note"] = "=late"
    (tmp_path / "stories.jsonl").write_text("".join(f"{json.dumps(r)}\n" for r in records))
    return records
