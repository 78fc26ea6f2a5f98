"""The trained reader. It runs on ONNX Runtime, with neither torch nor a network."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numba
import numpy as np

from kenmore.autoslog.records import PRECEDENTS_KEPT, Precedent
from kenmore.deep import pieces
from kenmore.deep.extras import require
from kenmore.errors import ModelError
from kenmore.extraction.close import Stretch
from kenmore.kernel.compiler import NONE, Array
from kenmore.triage.close import Impression, Neighbour, Passage, PassageLesson, ReaderShare

MOST_CASES = 2_000  # The training documents whose sentences are kept to show.
_STEP = 127  # A stored vector is a unit vector times this.


@dataclass(frozen=True, repr=False)
class Reader:
    """A head is a matrix over the encoder's states, whose last row is the bias."""

    name: str
    graph: Array  # The bytes of the quantised encoder.
    vocabulary: Array  # Those of the tokenizer's JSON.
    passage_head: Array  # Over the mean state, at unit length.
    word_head: Array
    vectors: Array = field(default_factory=lambda: np.zeros((0, 0), np.int8))  # Of the cases.
    cases: list[Any] = field(default_factory=list)  # Training sentences: ids, labels and texts.

    @cached_property
    def _engine(self) -> tuple[Any, Any]:
        require("reader")
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = numba.config.NUMBA_NUM_THREADS  # The cores that we may use.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            session = onnxruntime.InferenceSession(
                self.graph.tobytes(), options, providers=["CPUExecutionProvider"]
            )
            return Tokenizer.from_buffer(self.vocabulary.tobytes()), session
        except Exception as error:  # Neither library has a narrower base for its errors.
            raise ModelError(
                f"The model's reader cannot run: {error}. Install the reader extra again."
            ) from error

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_engine"}

    def states(self, ids: list[int]) -> Array:
        """One text at a time, because quantising a batch would let its texts affect each other."""
        return np.asarray(self._engine[1].run(None, {"pieces": np.array([ids], np.int64)})[0][0])

    def read(self, passages: Sequence[Passage]) -> list[Impression]:
        tokenizer, impressions = self._engine[0], []
        for passage in passages:
            (ids, firsts), read = pieces.of_passage(tokenizer, passage)
            states = self.states(ids)
            logits = _unit(states.sum(axis=0)) @ self.passage_head[:-1] + self.passage_head[-1]
            vectors = np.add.reduceat(states[:-1], np.clip(firsts, 0, len(ids) - 2))
            impressions.append(Impression(logits, read, vectors))
        return impressions

    def account(self, impression: Impression, column: int, weight: float) -> ReaderShare:
        pulls = np.copysign(1, weight) * _unit(impression.vectors) @ self.passage_head[:-1, column]
        order = np.argsort(-pulls, kind="stable")
        read = [
            (s.start, s.start + len(s.text), s.text)
            for s in map(impression.read.__getitem__, order)
        ]
        if not read:
            return ReaderShare(weight, [], [])
        similarities = self._units @ _unit(impression.vectors[order[0]])
        nearest = np.argsort(-similarities, kind="stable")[:PRECEDENTS_KEPT].tolist()
        neighbours = [
            Neighbour(Precedent(*self.cases[n]), round(float(similarities[n]), 4)) for n in nearest
        ]
        return ReaderShare(weight, read, neighbours)

    def tag(self, stretches: Sequence[Stretch]) -> Array:
        tokenizer, logits = self._engine[0], [self.word_head[:0]]
        for stretch in stretches:
            ids, firsts = pieces.of_stretch(tokenizer, stretch)
            own = self.states(ids)[firsts] @ self.word_head[:-1] + self.word_head[-1]
            logits.append(np.where(firsts[:, None] == NONE, np.float32("nan"), own))
        return np.concatenate(logits)

    def remembering(self, lesson: PassageLesson) -> "Reader":
        """The same reader, with sentences of the documents that the vote found hardest."""
        rows = np.sort(np.argsort(-lesson.errors, kind="stable")[:MOST_CASES]).tolist()
        impressions = self.read([lesson.passages[row] for row in rows])
        cases = [
            [lesson.ids[row], lesson.labels[row], sentence.text]
            for row, impression in zip(rows, impressions, strict=True)
            for sentence in impression.read
        ]
        vectors = _unit(np.concatenate([impression.vectors for impression in impressions]))
        return replace(self, vectors=np.round(_STEP * vectors).astype(np.int8), cases=cases)

    def without_cases(self) -> "Reader":
        return replace(self, vectors=self.vectors[:0], cases=[])

    @cached_property
    def _units(self) -> Array:
        return _unit(self.vectors.astype(np.float32))


def _unit(vectors: Array) -> Array:
    return np.asarray(
        vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + np.float32(1e-9))
    )
