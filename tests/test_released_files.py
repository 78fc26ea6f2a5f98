"""Files that a release wrote must open in every later one. Add to `released`; never rewrite it.

Beside each is a .json of what `released.answers` gave with the code that wrote it.
"""

import json
import zipfile
from pathlib import Path

import pytest
from released.answers import answers_of

from kenmore.model import storage
from kenmore.project import schema

RELEASED = Path(__file__).parent / "released"
FILES = sorted(path for path in RELEASED.glob("format-*") if path.suffix != ".json")


def assert_holds(found, recorded):
    """A later release may add fields, and processors round differently."""
    if isinstance(recorded, dict):
        for name in recorded:
            assert_holds(found[name], recorded[name])
    elif isinstance(recorded, list):
        for pair in zip(found, recorded, strict=True):
            assert_holds(*pair)
    else:
        assert found == (pytest.approx(recorded, abs=1e-3) if type(recorded) is float else recorded)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_a_released_file_gives_the_answers_that_it_gave(path):
    assert_holds(answers_of(path), json.loads(Path(f"{path}.json").read_text("utf-8")))


def test_every_format_has_its_files():
    def stored(path):
        with zipfile.ZipFile(path) as file:
            return json.loads(file.read(storage.MANIFEST))["format"], path.suffix

    numbers = range(1, storage.FORMAT + 1)
    wanted = {(number, kind) for number in numbers for kind in (".kenmore", ".tagger")}
    assert {stored(path) for path in FILES if path.suffix != ".project"} == wanted
    projects = {path.name for path in FILES if path.suffix == ".project"}
    assert projects == {f"format-{n}.project" for n in range(1, len(schema.STEPS) + 1)}
