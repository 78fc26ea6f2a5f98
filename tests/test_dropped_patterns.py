import pytest

import kenmore


@pytest.mark.parametrize("role", [False, True])
def test_a_pattern_keeps_its_key_when_the_training_changes(model, rows, role):
    label = model.roles[0] if role else None
    before = {entry.pattern: entry.key for entry in model.patterns(label)}
    after = {entry.pattern: entry.key for entry in kenmore.train(rows[:40:-1]).patterns(label)}
    shared = before.keys() & after.keys()
    assert len(shared) > 3
    assert all(before[pattern] == after[pattern] for pattern in shared)


@pytest.mark.parametrize("method", ["vote", "cases"])
def test_dropped_patterns_are_neither_listed_nor_evidence(rows, method):
    def shown(model):
        items = [item for found in model.classify(rows, evidence=9) for item in found.evidence]
        return {item.pattern.partition(", with")[0] for item in items}

    first = kenmore.train(rows, method=method, role="none")
    best = first.patterns(top=10)
    second = kenmore.train(rows, method=method, role="none", dropped=[entry.key for entry in best])
    wordings = {entry.pattern for entry in best}
    assert not wordings & {entry.pattern for entry in second.patterns()}
    assert wordings & shown(first) and not wordings & shown(second)


def test_a_pattern_dropped_from_a_role_finds_no_filler(model, rows, tmp_path):
    def shown(model):
        events = [event for found in model.extract(rows) for event in found.events]
        return {
            f.pattern for e in events for fillers in (e.roles | e.review).values() for f in fillers
        }

    listed = model.patterns(model.roles[0])
    best = [*[e for e in listed if e.node][:4], *[e for e in listed if not e.node][:2]]
    kenmore.train(rows, dropped=[entry.key for entry in best]).save(tmp_path / "pruned.kenmore")
    pruned, wordings = kenmore.load(tmp_path / "pruned.kenmore"), {entry.pattern for entry in best}
    assert not wordings & {entry.pattern for entry in pruned.patterns(model.roles[0])}
    assert wordings & shown(model) and not wordings & shown(pruned)


def test_a_wording_is_not_a_key(rows):
    with pytest.raises(kenmore.DataError, match="names no pattern"):
        kenmore.train(rows, dropped=["<subject> said"])
