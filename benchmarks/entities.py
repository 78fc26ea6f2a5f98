"""Links between mentions of one thing, against GUM's coreference annotation.

A mention's link is to the nearest earlier mention of its entity. Recall counts the mentions that
the analyzer found and that have such a link in GUM. The baseline links a pronoun to the most recent
phrase that agrees with it, and any other mention to the most recent with the same head.
"""

import numpy as np

from benchmarks import common
from benchmarks.common import print_heading, print_row
from kenmore.circus.phrases import Relation
from kenmore.resolvers.coreference.entities import find_entities
from kenmore.resolvers.coreference.mentions import Form, find_mentions
from kenmore.resolvers.coreference.words import Sort
from training.coreference import Key


def previous(labels):
    """For each row, the nearest earlier one with the same label, or -1."""
    latest, links = {}, np.full(len(labels), -1)
    for row, label in enumerate(labels.tolist()):
        links[row] = latest.get(label, -1) if label >= 0 else -1
        latest[label] = row
    return links


def most_recent(mentions):
    links = np.full(len(mentions), -1)
    for row, mention in enumerate(mentions):
        earlier = mentions[:row]
        fits = (earlier["opening"] == mention["opening"]) & (earlier["plural"] == mention["plural"])
        if mention["form"] != Form.PRONOUN:
            fits &= earlier["lemma_key"] == mention["lemma_key"]
        elif not mention["plural"]:
            fits &= (earlier["sort"] == Sort.PERSON) == (mention["sort"] == Sort.PERSON)
            fits &= np.isin(earlier["gender"], (0, mention["gender"]))
        links[row] = np.flatnonzero(fits)[-1] if fits.any() else -1
    return links


def kinds(mentions, phrases):
    form, pronoun = mentions["form"], mentions["form"] == Form.PRONOUN
    stated = np.isin(phrases["relation"], (Relation.APPOSITIVE, Relation.PREDICATE)) & ~pronoun
    return {
        "Names": (form == Form.NAME) & ~stated,
        "Appositives and predicates": stated,
        "he, she": pronoun & (mentions["gender"] > 0),
        "it": pronoun & (mentions["gender"] == 0) & ~mentions["plural"],
        "they": pronoun & mentions["plural"],
        "Definite descriptions": (form == Form.DEFINITE) & ~stated,
        "Other noun phrases": np.isin(form, (Form.INDEFINITE, Form.BARE)) & ~stated,
        "All": np.ones(len(mentions), bool),
    }


def report(key):
    _, mentions = find_mentions(key.batch, key.analysis)
    real = mentions["phrase"] >= 0
    mentions, truth = mentions[real], key.entities[real]
    entities = find_entities(key.batch, key.analysis)
    systems = previous(entities.first[mentions["phrase"]]), most_recent(mentions)
    wanted = previous(truth) >= 0
    print_heading("Kind", "Links", "Precision", "Recall", "Baseline precision", "Baseline recall")
    for kind, own in kinds(mentions, key.analysis.phrases[mentions["phrase"]]).items():
        cells = []
        for links in systems:
            made = own & (links >= 0)
            right = (made & (truth[links] == truth) & (truth >= 0)).sum()
            cells += [f"{right / max(part.sum(), 1):.2f}" for part in (made, own & wanted)]
        print_row(kind, (own & wanted).sum(), *cells)


def main():
    parser = common.arguments(__doc__)
    parser.add_argument("--split", default="dev", choices=["train", "dev", "test"])
    parser.add_argument("--capitals", action="store_true", help="read the texts in capitals")
    options = parser.parse_args()
    report(Key(options.data, options.split, options.capitals))


if __name__ == "__main__":
    main()
