"""Run the analyzer over a batch: phrases, then their classes and status, links, and frames."""

from typing import NamedTuple

import numpy as np

from kenmore.circus.domains.dictionary import Dictionary
from kenmore.circus.domains.domain import Domain
from kenmore.circus.frames import FILL, FRAME, Frames, Site
from kenmore.circus.links import LINK, collect_links
from kenmore.circus.meanings import settle_meanings
from kenmore.circus.network import Workspace, network
from kenmore.circus.parser import parse_sentences
from kenmore.circus.phrases import ANSWER
from kenmore.circus.state import State
from kenmore.circus.status import Sentence, mark_status
from kenmore.circus.triggers import trigger_nodes
from kenmore.english.batch import Batch
from kenmore.english.lexicon import lexicon
from kenmore.kernel.compiler import Array, as_int, compiled

NO_ANSWERS = np.empty(0, ANSWER)


class Analysis(NamedTuple):
    """Sentence i has the phrases and the links from its opening up to that of sentence i + 1."""

    readings: Array
    phrases: Array
    phrase_openings: Array
    links: Array
    link_openings: Array
    frames: Array
    fills: Array
    answers: Array


class Syntax(NamedTuple):
    """What the step function leaves. Its classes are still the general ones."""

    state: State
    openings: Array

    @property
    def phrases(self) -> Array:
        return self.state.phrases[: self.openings[-1]]


def parse(batch: Batch, chosen: Array, answers: Array, earlier: Syntax | None = None) -> Syntax:
    """Parse the `chosen` sentences. `answers` is empty, or has an ANSWER for each token.

    An `earlier` parse with the same tags is revised in place, and keeps its other sentences.
    """
    syntax = earlier or Syntax(State.new(len(batch.tokens)), np.zeros(len(chosen) + 1, np.int64))
    parse_sentences(network(), lexicon(), batch, chosen, answers, Workspace.new(), *syntax)
    return syntax


def interpret(batch: Batch, syntax: Syntax, domain: Domain, answers: Array) -> Analysis:
    """Finish a parse, which is changed in the doing."""
    state, openings, phrases = syntax.state, syntax.openings, syntax.phrases
    settle_meanings(lexicon(), domain.dictionary, batch, state.readings, phrases, answers)
    _mark_sentences(batch.sentences, state.readings, phrases, openings)
    links, link_openings = np.empty(2 * len(phrases), LINK), np.zeros_like(openings)
    while (count := collect_links(phrases, openings, links, link_openings)) > len(links):
        links = np.empty(count, LINK)
    none = np.empty(0, FRAME), np.empty(0, FILL)
    analysis = Analysis(
        state.readings, phrases, openings, links[:count], link_openings, *none, answers
    )
    if domain.definitions.nodes:
        return _with_frames(domain.dictionary, batch, analysis)
    return analysis


def _with_frames(domain: Dictionary, batch: Batch, analysis: Analysis) -> Analysis:
    room = np.full(2, len(analysis.phrases) + 1)
    while True:
        out = Frames(np.empty(room[0], FRAME), np.empty(room[1], FILL), np.zeros(2, np.int64))
        _trigger_sentences(domain, batch, analysis, out)
        if (out.counts < room).all():
            frames, fills = out.frames[: out.counts[0]], out.fills[: out.counts[1]]
            return analysis._replace(frames=frames, fills=fills)
        room = 2 * out.counts + 1


@compiled
def _mark_sentences(sentences: Array, readings: Array, phrases: Array, openings: Array) -> None:
    for number, sentence in enumerate(sentences):
        if openings[number + 1] > openings[number]:
            columns = readings[: sentence.stop], phrases[: openings[number + 1]]
            mark_status(Sentence(*columns, as_int(sentence.first), openings[number]))


@compiled
def _trigger_sentences(domain: Dictionary, batch: Batch, analysis: Analysis, out: Frames) -> None:
    for number, sentence in enumerate(batch.sentences):
        links = analysis.links[analysis.link_openings[number] : analysis.link_openings[number + 1]]
        span = as_int(sentence.first), as_int(sentence.stop)
        site = Site(
            batch.tokens, analysis.readings, analysis.phrases, analysis.answers, links, *span
        )
        for phrase in range(analysis.phrase_openings[number], analysis.phrase_openings[number + 1]):
            trigger_nodes(domain, site, number, phrase, out)
