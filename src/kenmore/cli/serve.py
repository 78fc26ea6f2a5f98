"""The command that serves a model over HTTP."""

import gc
from typing import Annotated

from typer import Option

import kenmore
from kenmore.cli import options
from kenmore.cli.terminal import tell, working


def serve(
    model: options.ModelFile,
    port: Annotated[int, Option(min=0, max=65535, help="The port, or 0 for any free one.")] = 8000,
    host: options.Host = "127.0.0.1",
    token: options.Token = None,
    limit: Annotated[int, Option(min=1, help="The largest request, in megabytes.")] = 10,
) -> None:
    """Classify, extract and parse over HTTP."""
    from kenmore.web import guard
    from kenmore.web.api import create_api

    size = limit * 1_000_000
    with working("Warming up"):
        api = create_api(kenmore.load(model), size)
    gc.freeze()  # Or each full collection walks the model and every module.

    def ready(address: str) -> None:
        tell(f"Serving {model} at {address}", f"A request may have {limit} MB. Stop with Ctrl+C.")

    guard.run(api, host=host, port=port, token=token, limit=size, ready=ready)
