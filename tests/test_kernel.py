import os
import subprocess
import sys

import numpy as np

from kenmore.kernel import cache
from kenmore.kernel.hashing import find, table_of
from kenmore.kernel.matrices import add_product


def test_a_product_equals_numpys_at_any_height():
    random = np.random.default_rng(0)
    left, right = (random.normal(size=s).astype(np.float32) for s in ((18, 40), (40, 64)))
    short, tall = np.ones((2, 18, 64), np.float32)
    add_product(left, right, short, short, 1)
    add_product(left, right, tall, tall, 13)
    np.testing.assert_allclose(tall[:13], 1 + left[:13] @ right, atol=1e-4)
    assert (short[0] == tall[0]).all()


def test_a_table_finds_each_key_and_no_other():
    keys = np.random.default_rng(0).integers(2**63, size=1000).astype(np.uint64)
    table = table_of(keys[:500])
    assert [find(table, key) for key in keys] == [*range(500), *[-1] * 500]


def test_the_cache_version_follows_a_change_in_a_callee(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_PACKAGE", tmp_path)
    (tmp_path / "package").mkdir()
    (tmp_path / "caller.py").write_text("from kenmore.package import step\n")
    (tmp_path / "package" / "__init__.py").write_text("from kenmore.callee import step\n")
    versions = set()
    for body in ("step = 1", "step = 2"):
        (tmp_path / "callee.py").write_text(body)
        cache._fingerprint.cache_clear()
        cache._read.cache_clear()
        versions.add(cache._fingerprint(tmp_path / "caller.py"))
    assert len(versions) == 2


def compiling(**environment):
    """What a fresh process says, as it runs one compiled loop as a command would."""
    script = (
        "from kenmore.cli.commands import _tell_of_compiling as tell; import numpy\n"
        "from kenmore.kernel import compiler, hashing; compiler.announce_compiling(tell)\n"
        "assert hashing.table_of(numpy.arange(3))['value'].max() == 2"
    )
    kept = {k: v for k, v in os.environ.items() if k not in ("XDG_CACHE_HOME", "NUMBA_CACHE_DIR")}
    command = [sys.executable, "-c", script]
    return subprocess.run(
        command, env=kept | environment, capture_output=True, text=True, check=True
    ).stderr


def test_the_first_run_compiles_and_says_so_and_a_damaged_cache_is_mended(tmp_path):
    assert compiling(HOME=str(tmp_path)).count("only once") == 1
    assert compiling(HOME=str(tmp_path)) == ""
    for path in (tmp_path / ".cache" / "kenmore").iterdir():
        path.write_bytes(path.read_bytes()[:500])
    assert [compiling(HOME=str(tmp_path))[:9] for _ in range(2)] == ["Compiling", ""]


def test_it_runs_with_no_folder_to_write_in(tmp_path):
    (tmp_path / "file").touch()
    assert "set NUMBA_CACHE_DIR" in compiling(HOME=str(tmp_path / "file"))
