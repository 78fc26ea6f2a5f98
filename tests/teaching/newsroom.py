"""Made-up stories with known answers, and a workbench to teach them to."""

import random
import re
import subprocess
import sys
from contextlib import contextmanager

import xlsxwriter

_FIRMS = [
    f"{start}{end} {trade}"
    for start in "Ash Bram Cold Dun Elm Fen Gar Hal".split()
    for end in "ford wick more dale".split()
    for trade in "Steel Foods Mining".split()
]
_DEALS = [
    "{} agreed to buy {} for ${} million.",
    "{} said it has acquired {} for ${} million.",
    "{} completed its takeover of {}, paying ${} million.",
]
_OTHERS = [
    "{} reported lower profits than {} on sales of ${} million.",
    "{} is suing {} over a late shipment worth ${} million.",
    "Floods closed a plant of {} and one of {}, costing ${} million.",
]
_ENDS = ["Shares were steady.", "The union had no comment.", "Analysts expected the news.", ""]


def stories(count, start=0):
    """One in four reports a deal."""
    found = []
    for number in range(start, start + count):
        choose, deal = random.Random(number), number % 4 == 0
        buyer, bought = choose.sample(_FIRMS, 2)
        news = choose.choice(_DEALS if deal else _OTHERS).format(buyer, bought, number + 2)
        story = {"id": f"s{number}", "text": f"{news} {choose.choice(_ENDS)}".strip()}
        answers = {"buyer": buyer, "bought": bought} if deal else {"buyer": "", "bought": ""}
        found.append(story | {"label": "yes" if deal else "no", **answers})
    return found


def only(rows, *names):
    return [{name: row[name] for name in ("id", "text", *names)} for row in rows]


def truth(id):
    return stories(1, int(id[1:]))[0]


def write_sheet(path, header, rows):
    with xlsxwriter.Workbook(path, {"strings_to_formulas": False}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([header, *rows]):
            sheet.write_row(number, 0, row)
    return path


@contextmanager
def serving(*arguments, port=0):
    """Runs `kenmore teach`, and gives the process and its address."""
    command = [sys.executable, "-m", "kenmore", "teach", *map(str, arguments), f"--port={port}"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            said = (re.search(r"http\S+", line) for line in server.stderr)
            yield server, next(filter(None, said))[0]
        finally:
            server.terminate()
