"""The commands, in the order that the help lists them."""

from typing import Annotated

import typer
from typer import Option

from kenmore.cli import applying, cases, inspecting, serve, tagger, teach, training
from kenmore.cli.terminal import show, tell

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        show(f"kenmore {version('kenmore')}")
        raise typer.Exit


@app.callback()
def start(
    version: Annotated[
        bool, Option("--version", help="Show the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    """Learn from a few hundred labelled documents which ones matter, and see the precedents."""
    from kenmore.kernel.compiler import announce_compiling

    announce_compiling(lambda: tell("Compiling for this machine. This is done only once."))


for command in (
    training.demo,
    training.train,
    applying.classify,
    applying.extract,
    inspecting.explain,
    inspecting.evaluate,
    inspecting.patterns,
    applying.parse,
    teach.teach,
    serve.serve,
):
    app.command()(command)
app.add_typer(tagger.app, name="tagger")
app.add_typer(cases.app, name="cases")
