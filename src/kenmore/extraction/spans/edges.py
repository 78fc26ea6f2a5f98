"""Where a filler starts and ends: step outwards from its anchor, and ask at each word to stop."""

import numpy as np

from kenmore.extraction.close import Opinion, Question
from kenmore.extraction.key import AnswerKey
from kenmore.extraction.learning.examples import Examples, bags, distinct, examples
from kenmore.extraction.learning.fitting import Lesson
from kenmore.extraction.learning.scorer import Scorer
from kenmore.extraction.reading import Reading
from kenmore.kernel.compiler import NONE, Array
from kenmore.kernel.ranges import spread
from kenmore.triage.policy import sigmoid

REACH = 24  # Tokens on each side of the anchor.
_RIVAL = 0.1  # The chance from which a span is kept beside its anchor's likeliest.


def likely_spans(
    reading: Reading, anchors: Array, roles: Array, scorer: Scorer, opinion: Opinion
) -> tuple[Array, Array, Array, Array]:
    """Spans around the anchors: the place of each one's anchor, its bounds and its chance."""
    left, right = np.split(_stopping(reading, anchors, roles, scorer, opinion), 2)
    owners, back = np.nonzero(left >= np.minimum(left.max(axis=1, keepdims=True), _RIVAL))
    fits = left[owners, back, None] * right[owners]
    likeliest = (left.max(axis=1) * right.max(axis=1))[owners, None]
    kept, on = np.nonzero(fits >= np.minimum(likeliest, _RIVAL))
    owners, back = owners[kept], back[kept]
    return owners, anchors[owners] - back, anchors[owners] + on + 1, fits[kept, on]


def _stopping(
    reading: Reading, anchors: Array, roles: Array, scorer: Scorer, opinion: Opinion
) -> Array:
    """The chance of stopping after each number of steps: leftwards for all, then rightwards."""
    sides = np.repeat([-1, 1], len(anchors))
    anchors, roles = np.tile(anchors, 2), np.tile(roles, 2)
    result, going = np.zeros((len(sides), REACH + 1), np.float32), np.ones(len(sides))
    live = np.arange(len(sides))
    for distance in range(REACH + 1):
        if not len(live := live[going[live] > _RIVAL]):
            break
        _, asked, places, _ = np.unique_all(2 * anchors[live] + (sides[live] > 0))
        start, side = anchors[live[asked]], sides[live[asked]]
        edges = start + side * distance
        logits = scorer.logits(_describe(reading, start, edges, side))
        for question, facing in ((Question.START, side < 0), (Question.END, side > 0)):
            logits[facing] = opinion.joined(question, edges[facing], logits[facing])
        stops = sigmoid(logits)
        stops[(reading.beside(edges, side) == NONE) | (distance == REACH)] = 1
        result[live, distance] = going[live] * stops[places, roles[live]]
        going[live] -= result[live, distance]
    return result


def edge_lesson(reading: Reading, key: AnswerKey) -> tuple[Lesson, Array, Array]:
    """Each step from an answer's anchor to its edges, with the token and the side of each."""
    fields = "anchor", "role", "first", "stop"
    places = key.places[distinct(*(key.places[field] for field in fields))]
    anchors, roles = np.tile(places["anchor"], 2), np.tile(places["role"], 2)
    sides = np.repeat([-1, 1], len(places))
    lengths = np.abs(np.append(places["first"], places["stop"] - 1) - anchors)
    owners, distances = spread(0 * lengths, np.minimum(lengths, REACH) + 1)
    edges = reading.beside(anchors[owners], sides[owners] * distances)
    open_ = reading.beside(edges, sides[owners]) != NONE
    owners, distances, edges = owners[open_], distances[open_], edges[open_]
    steps = np.stack([anchors[owners], edges, sides[owners]])
    (anchors, edges, sides), rows = np.unique(steps, return_inverse=True, axis=1)
    stopped, asked = np.zeros((2, len(edges), len(key.roles)))
    np.add.at(asked, (rows, roles[owners]), 1)
    np.add.at(stopped, (rows, roles[owners]), distances == lengths[owners])
    described = _describe(reading, anchors, edges, sides)
    lesson = Lesson(described, stopped / np.maximum(asked, 1), asked > 0, reading.document[anchors])
    return lesson, edges, sides


def _describe(reading: Reading, anchors: Array, edges: Array, sides: Array) -> Examples:
    """The word at the edge, those beyond it, and how their phrases are tied to the anchor's."""
    word, stem, tag, shape = reading.word, reading.stem, reading.tag, reading.shape
    phrases, phrase, feature = reading.phrases, reading.phrase, reading.phrase_feature
    inner, next_, second, third = (reading.beside(edges, n * sides) for n in (-1, 1, 2, 3))
    distance, same = np.abs(edges - anchors), phrase[next_] == phrase[edges]
    spaced, then_spaced = (
        reading.spaced[np.maximum(*pair)] for pair in ((edges, next_), (next_, second))
    )
    beyond = np.where(phrase[second] == NONE, phrase[third], phrase[second])
    beyond = np.where(same | (phrase[next_] == NONE), beyond, phrase[next_])
    host = phrases.head[phrases.governor[beyond]]
    tie = (
        (np.minimum(anchors, edges) <= host) & (host <= np.maximum(anchors, edges)),
        phrases.governor[beyond] == phrase[anchors],
        phrases.governor[phrase[anchors]] == beyond,
        phrases.relation[beyond],
    )
    border = (
        same,
        phrase[edges] == phrase[anchors],
        reading.place[next_],
        reading.place[edges],
        reading.is_head(anchors),
    )
    features = {
        "side": (),
        "distance": (np.minimum(distance, 8),),
        "distance and tag": (np.minimum(distance, 4), tag[next_]),
        "phrases crossed": (np.minimum(abs(phrase[edges] - phrase[anchors]), 4), same, tag[next_]),
        "border": border,
        "border and tag": (*border, tag[next_]),
        "border and anchor": (*border, tag[anchors], feature[phrase[anchors]]),
        "tie": (*tie, same),
        "tie and word": (*tie, word[next_]),
        "anchor": (stem[anchors], distance == 0),
        "anchor and next": (stem[anchors], stem[next_]),
        "edge": (word[edges],),
        "edge's cluster": (reading.cluster[edges],),
        "next": (word[next_],),
        "next's cluster": (reading.cluster[next_],),
        "next's meaning": (reading.meaning[next_],),
        "next's ending": (reading.ending[next_],),
        "next's piece": (reading.last_piece[next_],),
        "second": (word[second],),
        "second's cluster": (reading.cluster[second],),
        "edge and next": (stem[edges], stem[next_]),
        "next and second": (stem[next_], stem[second]),
        "next and third": (word[next_], stem[third]),
        "tags": (tag[edges], tag[next_]),
        "tags outwards": (tag[edges], tag[next_], tag[second]),
        "tags inwards": (tag[inner], tag[edges], tag[next_], distance == 0),
        "tag and next": (tag[edges], word[next_]),
        "edge and tag": (word[edges], tag[next_]),
        "next and look": (word[next_], tag[second], shape[second]),
        "shapes": (shape[edges], shape[next_], spaced),
        "shapes outwards": (shape[edges], shape[next_], shape[second], spaced, then_spaced),
        "classes": (reading.general[edges], reading.general[next_], tag[edges], tag[next_]),
        "lengths": (reading.length[edges], reading.length[next_], tag[edges], tag[next_]),
        "head beyond": (phrases.lemma[beyond], same),
        "class beyond": (word[next_], feature[beyond], phrases.tag[beyond]),
    }
    own = bags(len(edges), {name: (sides, *columns) for name, columns in features.items()})
    vectors = [np.where(sides == s, reading.row[t], NONE) for s in (-1, 1) for t in (edges, next_)]
    return examples([(own, np.arange(len(edges)))], reading.vectors, vectors)
