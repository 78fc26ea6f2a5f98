import subprocess
import sys

import pytest
from typer.testing import CliRunner

import kenmore
from kenmore.cli.commands import app

SOURCE = """\
cases = "words.tsv"
[classes.drug]
[classes.vitamin]
words = ["niacin"]

[[node]]
concept = "dosing"
triggers = ["take", "inject"]
voice = "active"
slots = { drug = { from = "object", require = ["drug"] } }
"""
DRUGS = "aspirin insulin morphine heparin codeine warfarin".split()
THINGS = "trains buses taxis ferries trams planes".split()


def sentence(verb, concept, noun, meaning):
    return f"She\tO\tO\n{verb}\tO\t{concept}\n{noun}\t{meaning}\tO\n.\tO\tO\n"


CASES = "word\tgeneral\tconcept\n" + "\n".join(
    [sentence(verb, "dosing", drug, "B-drug") for drug in DRUGS for verb in ("took", "swallowed")]
    + [sentence("took", "O", thing, "O") for thing in THINGS * 2]
)


@pytest.fixture
def taught(domain, tmp_path):
    (tmp_path / "words.tsv").write_text(CASES)
    return domain(SOURCE)


def frames(text, domain):
    return [
        (frame["concept"], [phrase["text"] for slot in frame["slots"].values() for phrase in slot])
        for frame in kenmore.parse(text, domain=domain).to_json()["frames"]
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She took penicillin.", [("dosing", ["penicillin"])]),  # A taught class.
        ("She swallowed codeine.", [("dosing", ["codeine"])]),  # A taught trigger.
        ("She took buses.", []),  # A trigger that is silenced here.
        ("They inject cement.", [("dosing", [])]),  # A listed trigger that no case has.
        ("She took niacin.", [("dosing", [])]),  # A listed word that no case has.
        ("", []),
    ],
)
def test_cases_change_classes_and_concepts(taught, text, expected):
    assert frames(text, taught) == expected


def test_a_model_and_its_exported_patterns_carry_the_cases(taught, tmp_path):
    texts = [f"{who} swallowed {drug}." for who in ("She", "He") for drug in DRUGS]
    texts += [f"{who} took {thing}." for who in ("She", "He") for thing in THINGS]
    kenmore.train(texts, ["yes"] * 12 + ["no"] * 12, domain=taught).save(tmp_path / "model")
    (tmp_path / "words.tsv").unlink()
    model = kenmore.load(tmp_path / "model")
    assert any("swallowed" in entry.pattern for entry in model.patterns())
    assert model.classify("She swallowed penicillin.").label == "yes"
    model.export_patterns(tmp_path / "pruned.toml")
    assert frames("She swallowed codeine.", tmp_path / "pruned.toml") == [("dosing", ["codeine"])]


@pytest.mark.parametrize(
    ("cases", "message"),
    [
        ("She\tO\naspirin\tB-drugs\n", 'line 2: domain.toml has no class "drugs". Did you mean'),
        ("word\tconcept\ntook\ttravel\n", 'line 2: domain.toml has no concept "travel"'),
        ("aspirin\tdrug|vitamin\n", "several classes"),
        ("aspirin\n", "no classes or concepts"),
    ],
)
def test_a_tag_that_the_domain_lacks_is_a_mistake(taught, tmp_path, cases, message):
    (tmp_path / "words.tsv").write_text(cases)
    with pytest.raises(kenmore.DataError, match=message):
        kenmore.parse("She took it.", domain=taught)


def test_a_domain_without_cases_loads_no_tagger():
    code = "import kenmore, sys; kenmore.parse('Hi.', domain='terrorism'); print(*sys.modules)"
    assert b"maytag" not in subprocess.check_output([sys.executable, "-c", code])


def test_no_output_replaces_a_domains_cases(taught, tmp_path):
    (tmp_path / "note.txt").write_text("She took codeine.")
    line = ["parse", tmp_path / "note.txt", "--domain", taught, "-o", tmp_path / "words.tsv"]
    with pytest.raises(kenmore.OutputError, match="also an input"):
        CliRunner().invoke(app, list(map(str, line)), catch_exceptions=False)
    assert (tmp_path / "words.tsv").read_text() == CASES
