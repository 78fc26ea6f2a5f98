"""MUC-4's 24-slot templates: Kenmore with `terrorism`, beside two systems of 1992."""

import re

import kenmore
from benchmarks import common
from benchmarks.common import print_heading, print_row
from benchmarks.muc_scorer import measures, score
from kenmore.corpus.formats import muc

DOMAIN = "terrorism"
SETS = {"dev": ("tst1", "tst2"), "test": ("tst3", "tst4")}
PEERS = {"CIRCUS": "umass", "GE": "ge"}


def read(path):
    return muc.templates(path.read_text("ascii", "replace"), path.name)


def respond(extractions):
    """Templates as they are read back from a response file."""
    text = "".join(
        muc.response(found.id, [event.template for event in found.events], ())
        for found in extractions
    )
    return muc.templates(text, "The responses")


def official(path):
    return re.findall(r"F-MEASURES\s+([\d.]+)", path.read_text("ascii", "replace"))[-1]


def cell(counts):
    return "{:.1f} / {:.1f} / {:.1f}".format(*measures(*counts))


def main():
    parser = common.arguments(__doc__)
    parser.add_argument("--split", choices=SETS, default="dev")
    parser.add_argument("--peers", action="store_true", help="score only the responses of 1992")
    options = parser.parse_args()
    folder = options.data / "muc4" / "original"
    sets = SETS["test" if options.peers else options.split]
    keys = {name: read(next((folder / name).glob("key-*"))) for name in sets}

    print_heading("Recall / precision / F", *(name.upper() for name in sets), "Both", "Official F")

    def report(system, responses, published=""):
        scores = [score(responses[name], keys[name]) for name in sets]
        pooled = [count for slots in scores for count in slots.values()]
        print_row(system, *(cell(slots.values()) for slots in scores), cell(pooled), published)
        return scores

    for system, site in PEERS.items() if sets == SETS["test"] else ():
        files = {name: folder / "responses-1992" / f"{site}.{name}" for name in sets}
        published = (official(file.with_name(f"{file.name}.scores")) for file in files.values())
        report(system, {name: read(file) for name, file in files.items()}, " / ".join(published))
    if options.peers:
        return

    texts = {name: kenmore.read(next((folder / name).glob(f"{name}-muc?"))) for name in sets}
    untrained = {name: respond(kenmore.extract(texts[name], domain=DOMAIN)) for name in sets}
    report("Kenmore, untrained", untrained)
    model = kenmore.train(sorted((folder / "dev").glob("*dev-*")), domain=DOMAIN)
    scores = report("Kenmore", {name: respond(model.extract(texts[name])) for name in sets})
    print_heading("Slot", "Recall / precision / F")
    for slot in model.slots:
        print_row(slot, cell([slots[slot] for slots in scores if slot in slots]))


if __name__ == "__main__":
    main()
