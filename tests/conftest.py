import io
import json
import sys
from pathlib import Path

import pytest
from rich.console import Console

import kenmore
from kenmore.cli import main, terminal

EXAMPLE = Path(kenmore.__file__).parent / "data" / "example"


@pytest.fixture(scope="session")
def example_file():
    return EXAMPLE / "train.jsonl"


@pytest.fixture(scope="session")
def rows(example_file):
    return [json.loads(line) for line in example_file.read_text("utf-8").splitlines()]


@pytest.fixture(scope="session")
def new_texts():
    """Joint ventures at 0, 2 and 5, near misses at 1 and 4, and other news at 3."""
    lines = (EXAMPLE / "new.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line)["text"] for line in lines]


@pytest.fixture(scope="session")
def model(example_file):
    return kenmore.train(example_file, precision=0.8)


@pytest.fixture(scope="session")
def model_file(model, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "ventures.kenmore"
    model.save(path)
    return path


@pytest.fixture(scope="session")
def topics():
    """Short texts, and the one topic of each."""
    places = "Lima Oslo Cairo Quito Hanoi Perth Turin Dakar Osaka Leeds Porto Sofia".split()
    stories = {
        "fire": ["A blaze destroyed a shop in {}.", "In {}, flames gutted two homes overnight."],
        "flood": ["The river flooded streets in {}.", "Heavy rain left much of {} under water."],
        "strike": ["Dockers walked out in {} over pay.", "The union called a strike in {} today."],
    }
    pairs = [(s.format(p), topic) for p in places for topic in stories for s in stories[topic]]
    return [text for text, _ in pairs], [topic for _, topic in pairs]


@pytest.fixture
def domain(tmp_path):
    """Writes a domain file, and gives its path."""

    def write(source):
        (tmp_path / "domain.toml").write_text(source, "utf-8")
        return tmp_path / "domain.toml"

    return write


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs a command in an empty folder, and gives its exit code, output and messages."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "argv", ["kenmore", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def on_a_screen(monkeypatch):
    monkeypatch.setattr(Console, "is_terminal", property(lambda console: console is terminal.out))
