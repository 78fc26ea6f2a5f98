"""Rebuild the bundled English data, in src/kenmore/data/english. It uses a GPU if there is one."""

from argparse import ArgumentParser
from pathlib import Path

import torch
from transformers import AutoModel, AutoTokenizer

from kenmore.english.lexicon import DATA
from training import cases, coreference, examples, lexicon, places, student, teacher, vectors

# Both have BERT's uncased word pieces.
TEACHER = "intfloat/e5-small-v2"
SENTENCE_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
STEPS = ("lexicon", "vectors", "analyzer", "cases")


def main() -> None:
    parser = ArgumentParser("python -m training", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public corpora")
    parser.add_argument("--steps", nargs="+", choices=STEPS, default=STEPS)
    options = parser.parse_args()
    torch.backends.cuda.matmul.allow_tf32 = True
    if "lexicon" in options.steps:
        pieces = AutoTokenizer.from_pretrained(TEACHER).get_vocab()
        lexicon.build(options.data, sorted(pieces, key=pieces.get))
        places.build()
    gold, plain = examples.treebanks(options.data, "train"), examples.plain_text(options.data)
    if "vectors" in options.steps:
        texts = gold.texts + plain.texts + vectors.glosses(options.data)
        vectors.build(SENTENCE_ENCODER, texts, DATA / "vectors.npz")
    if "analyzer" in options.steps:
        silver = teacher.label(teacher.train(TEACHER, gold, plain), plain)
        embeddings = AutoModel.from_pretrained(TEACHER).get_input_embeddings().weight
        student.train(embeddings.detach().numpy(), gold, silver).export(DATA / "analyzer.npz")
    if "cases" in options.steps:
        cases.build(options.data)
        coreference.build(options.data)


if __name__ == "__main__":
    main()
