"""Run the analyzer over a batch."""

from typing import NamedTuple

import numpy as np

from kenmore.circus.links import LINK, collect_links
from kenmore.circus.network import Workspace, network
from kenmore.circus.parser import parse_sentences
from kenmore.circus.phrases import ANSWER
from kenmore.circus.state import State
from kenmore.english.batch import Batch
from kenmore.english.lexicon import lexicon
from kenmore.kernel.compiler import Array


class Analysis(NamedTuple):
    """Sentence i has the phrases and the links from its opening up to that of sentence i + 1."""

    readings: Array
    phrases: Array
    phrase_openings: Array
    links: Array
    link_openings: Array


def analyze(batch: Batch, chosen: Array | None = None, answers: Array | None = None) -> Analysis:
    """Parse the sentences that `chosen` marks, or all. `answers` has an ANSWER for each token."""
    if chosen is None:
        chosen = np.ones(len(batch.sentences), bool)
    if answers is None:
        answers = np.empty(0, ANSWER)
    state, openings = State.new(len(batch.tokens)), np.zeros(len(chosen) + 1, np.int64)
    parse_sentences(network(), lexicon(), batch, chosen, answers, Workspace.new(), state, openings)
    return linked(state, openings)


def linked(state: State, openings: Array) -> Analysis:
    phrases = state.phrases[: openings[-1]]
    links, link_openings = np.empty(2 * len(phrases), LINK), np.zeros_like(openings)
    while (count := collect_links(phrases, openings, links, link_openings)) > len(links):
        links = np.empty(count, LINK)
    return Analysis(state.readings, phrases, openings, links[:count], link_openings)
