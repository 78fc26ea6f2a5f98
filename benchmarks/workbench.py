"""From a key press to the next document on screen, in Chromium, while the model retrains."""

import re
import shutil
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

import kenmore
from benchmarks.common import arguments, load, print_heading, print_row

# The time runs from the key's event until the frame with the next document has been painted.
STOPWATCH = """() => addEventListener("keydown", ({ timeStamp }) => {
    window.lap = new Promise((done) => {
        const watcher = new MutationObserver(() => {
            watcher.disconnect();
            requestAnimationFrame(() => setTimeout(() => done(performance.now() - timeStamp)));
        });
        watcher.observe(document.documentElement, { childList: true });
    });
}, true)"""


def build(path, rows, size):
    """Stories are repeated to fill the pool, each copy with a last line of its own."""
    pool = [
        {"id": str(n), "text": f"{row['text']}\nItem {n}.", "label": row["label"]}
        for n, row in enumerate(islice(cycle(rows), size))
    ]
    project, start = kenmore.Project(path), time.perf_counter()
    project.imports.add([row | {"label": None} if n >= 200 else row for n, row in enumerate(pool)])
    imported = time.perf_counter()
    project.retrain()
    print(f"Import: {imported - start:.1f} s. First round: {time.perf_counter() - imported:.1f} s.")
    return project, [row["label"] for row in pool]


def laps(address, labels, presses, pause):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(f"{address}label")
        page.evaluate(STOPWATCH)
        for _ in range(presses):
            time.sleep(pause)
            page.keyboard.press("ny"[labels[int(page.get_attribute("article", "data-document"))]])
            yield page.evaluate("window.lap"), page.locator("#status.busy").count()


def main():
    parser = arguments(__doc__)
    parser.add_argument("--documents", type=int, default=50_000)
    parser.add_argument("--presses", type=int, default=300)
    parser.add_argument("--pause", type=float, default=0.2, help="seconds between key presses")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        rows = load(options.data, "reuters_acq", "train")
        project, labels = build(Path(folder, "news.project"), rows, options.documents)
        first = project.progress().report.labels
        command = [sys.executable, "-m", "kenmore", "teach", project.path, "--port", "0"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
            try:
                address = next(filter(None, (re.search(r"http\S+", x) for x in server.stderr)))[0]
                times, busy = np.array([*laps(address, labels, options.presses, options.pause)]).T
            finally:
                server.terminate()
        learned = project.progress().report.labels - first
    print_heading("Documents", "Presses", "While training", "Learned", "Median", "95th", "Worst")
    milliseconds = (f"{value:.0f} ms" for value in np.percentile(times, [50, 95, 100]))
    print_row(f"{options.documents:,}", len(times), int(busy.sum()), learned, *milliseconds)


if __name__ == "__main__":
    main()
