import pytest
from typer.testing import CliRunner

from kenmore.cli.cases import app
from kenmore.errors import KenmoreError


@pytest.fixture
def run(tmp_path, monkeypatch):
    def run(train, test, *options):
        for name, text in ("train", train), ("test", test):
            (tmp_path / name).write_bytes(text.encode())
        return CliRunner().invoke(app, ["train", "test", *options], catch_exceptions=False)

    monkeypatch.chdir(tmp_path)
    return run


@pytest.mark.parametrize(
    ("train", "test", "written"),
    [
        ("a 1,000 V\r\n\r\nb  2,000\tN\r\n", "b 3,000 N", "b 3,000 N N\n"),
        ("\ufeffa, x, V.\nb, y, N.\n", "b, z, N.\n", "b, z, N,N\n"),
        ("a b\tx\tV\nb\ty\tN\n", "a b\tz\tV\n", "a b\tz\tV\tV\n"),
        ("\tx\tV\nb\ty\tN\n", "\tz\tV\n", "\tz\tV\tV\n"),
        (",,V\n", "a b c,,V\n", "a b c,,V,V\n"),
    ],
)
def test_each_line_is_written_with_its_prediction(run, tmp_path, train, test, written):
    assert "Accuracy 1.0000 (1 of 1)" in run(train, test, "-o", "out").stdout
    assert (tmp_path / "out").read_text() == written


def test_without_a_file_the_lines_alone_go_to_standard_output(run):
    result = run("a x V\nb x N\nb y N\n", "a x V\n", "-k", "3")
    assert (result.stdout, result.stderr[:15]) == ("a x V N\n", "Accuracy 0.0000")


@pytest.mark.parametrize(
    ("train", "test", "options", "message"),
    [
        ("\n", "a V", [], "train has no cases"),
        ("a;V\n", "a;V", [], "train, line 1 has only one field"),
        ("a x V\n\nb N\nc y N\n", "a x V", [], "train, line 3 has 2 fields"),
        ("a x V\n", "a x\n", [], "test, line 1 has 2 fields .* training cases have 3"),
        ("a,x,\n", "a,x,V", [], "line 1 ends with no class"),
        ("a V\n", "a V\n", ["-o", "test"], "also an input"),
    ],
)
def test_a_bad_file_is_explained(run, train, test, options, message):
    with pytest.raises(KenmoreError, match=message):
        run(train, test, *options)


def test_a_line_of_unknown_class_is_classified_but_not_scored(run):
    assert "Accuracy 1.0000 (1 of 1)" in run("a V\nb N\n", "a V\nb ?\n", "-o", "out").stdout
    assert "Accuracy" not in run("a V\nb N\n", "b ?\n", "-o", "out").stdout
