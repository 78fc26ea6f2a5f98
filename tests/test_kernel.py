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
    (tmp_path / "caller.py").write_text("from kenmore.callee import step\n")
    versions = set()
    for body in ("step = 1", "step = 2"):
        (tmp_path / "callee.py").write_text(body)
        cache._fingerprint.cache_clear()
        versions.add(cache._fingerprint(tmp_path / "caller.py"))
    assert len(versions) == 2
