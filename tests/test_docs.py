import re
from pathlib import Path

import pytest
from typer.main import get_command

from kenmore.cli import app

ROOT = Path(__file__).parents[1]
PAGES = {
    path.name: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}


def commands_of(group, prefix=""):
    found = []
    for name, command in group.commands.items():
        nested = hasattr(command, "commands")
        found += commands_of(command, f"{name} ") if nested else [(prefix + name, command)]
    return found


@pytest.mark.parametrize("page", sorted(name for name in PAGES if "```python" in PAGES[name]))
def test_the_python_examples_run_and_print(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(
        "\n".join(re.findall(r"```python\n(.*?)```", PAGES[page], re.DOTALL)),
        {"__name__": "__main__"},
    )
    assert capsys.readouterr().out


@pytest.mark.parametrize(("name", "command"), commands_of(get_command(app)))
def test_every_command_and_option_has_help_and_docs(name, command):
    manual = "\n".join(PAGES.values())
    assert command.help
    assert f"kenmore {name}" in manual
    for parameter in command.params:
        assert parameter.help
        assert parameter.param_type_name == "argument" or any(o in manual for o in parameter.opts)
