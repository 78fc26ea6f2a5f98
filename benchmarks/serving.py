"""Documents a second through `kenmore serve`, beside the library, and with 50 clients at once.

The library's rate includes `to_json`, since a parse's rows are made only when they are asked for.
The clients send prepared bodies and read each reply, but do not decode it.
"""

import json
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

import kenmore
from benchmarks import common
from benchmarks.common import print_heading, print_row
from kenmore.english.batch import batched

CLIENTS = 50


@contextmanager
def serving(model):
    command = [sys.executable, "-m", "kenmore", "serve", model, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            greeting = next(line for line in server.stderr if "Serving" in line)
            yield int(re.search(r":(\d+)/", greeting)[1]), server.pid
        finally:
            server.terminate()


def post(port, operation, bodies):
    """The status and the seconds of each request, over one connection."""
    outcomes = []
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        for body in bodies:
            start = time.perf_counter()
            connection.request("POST", f"/{operation}", body, {"Content-Type": "application/json"})
            response = connection.getresponse()
            response.read()
            outcomes.append((response.status, time.perf_counter() - start))
    return outcomes


def measure(model, port, operation, texts):
    rows = [{"text": text} for text in texts]
    batches = [json.dumps(some).encode() for some, _ in batched(zip(rows, texts, strict=True))]
    singles = [json.dumps(row).encode() for row in rows]
    stream = {
        "classify": model.stream,
        "extract": model.stream_events,
        "parse": model.stream_parses,
    }

    def library():
        for _, result in stream[operation](texts):
            result.to_json()
        return []

    def crowd():
        with ThreadPoolExecutor(CLIENTS) as pool:
            shares = [singles[n::CLIENTS] for n in range(CLIENTS)]
            return [o for own in pool.map(partial(post, port, operation), shares) for o in own]

    works, rates, outcomes = (library, partial(post, port, operation, batches), crowd), [0] * 3, []
    for _ in range(3):  # In turns, so that any other load falls on all alike.
        for number, work in enumerate(works):
            start = time.perf_counter()
            outcomes += work()
            rates[number] = max(rates[number], len(texts) / (time.perf_counter() - start))
    alone = post(port, operation, singles[:200])
    return (
        f"{rates[0]:,.0f}",
        *(f"{rate:,.0f} ({rate / rates[0]:.0%})" for rate in rates[1:]),
        f"{1000 * np.median([seconds for _, seconds in alone]):.1f}",
        sum(status != 200 for status, _ in outcomes + alone),
    )


def main():
    parser = common.arguments(__doc__)
    parser.add_argument("--set", default="muc4", help="one with labels, answers or both")
    parser.add_argument("--train", type=int, default=300, help="documents to train on")
    parser.add_argument("--documents", type=int, default=1000, help="documents to send")
    options = parser.parse_args()
    rows = common.shuffled(common.load(options.data, options.set, "train"), 0)
    model = kenmore.train(rows[: options.train])
    texts = common.texts(rows[options.train :][: options.documents])
    able = {"classify": model.filter, "extract": model.extractor, "parse": True}
    heading = "Library", "Batches of 250 KB", f"{CLIENTS} clients, one document a request"
    print_heading("Operation", *heading, "Milliseconds for one alone", "Errors")
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):
        model.save(path := Path(folder, "model.kenmore"))
        with serving(path) as (port, _):
            for operation in filter(able.get, able):
                print_row(operation, *measure(model, port, operation, texts))


if __name__ == "__main__":
    main()
