"""The commands, in the order that the help lists them."""

import os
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
    context: typer.Context,
    version: Annotated[
        bool, Option("--version", help="Show the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    """Learn from a few hundred labelled documents which ones matter, and see the precedents."""
    if context.invoked_subcommand in ("classify", "extract", "parse"):
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Idle threads would rule out forking.
    from kenmore.kernel.compiler import announce_compiling

    announce_compiling(_tell_of_compiling)


def _tell_of_compiling() -> None:
    from kenmore.kernel.cache import is_writable

    if is_writable():
        tell("Compiling for this machine. Each feature needs this only once.")
    else:
        tell(
            "Compiling. To do this only once, set NUMBA_CACHE_DIR to a folder that can be written."
        )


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
