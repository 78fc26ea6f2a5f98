"""MayTag: entity classes from small training files, and the thesis's tables on a stand-in.

The thesis's corpus is not public. In its place are the 120 longest sentences of a split of
STREUSLE. Their Penn tags are mapped to table 5.4's, with noun and modifier merged. Noun
supersenses stand in for specific features, seven groups of them for general features, and verb
supersenses for concepts. A word is open-class if the function-word lexicon lacks it.

No row of those tables has the analyzer's tags as a feature. The 11 global features do use its
phrases, so the rows "local features" and "lexicon and vectors" do without them too.
"""

import gzip
from collections import defaultdict
from dataclasses import replace

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks import common
from benchmarks.common import print_heading, print_row
from kenmore.cases.selection import Tree
from kenmore.corpus.words import COLUMNS, parse_words, plain_tag, read_words
from kenmore.model.tagging import train_tagger
from kenmore.resolvers.maytag.function_words import is_function_word
from kenmore.resolvers.maytag.passage import Passage
from kenmore.resolvers.maytag.tagger import SETTINGS, MayTag, Setting

SETS = ("crossner_science", "crossner_ai")
SENTENCES, FOLDS = 120, 10
PARTS = {
    "noun": "NN NNS NNP NNPS JJ JJR JJS CD PRP EX FW ADD AFX GW LS UH $",
    "adv": "RB RBR RBS",
    "verb": "VB VBD VBP VBZ",
    "pasp": "VBN",
    "pres": "VBG",
    "prep": "IN",
    "art": "DT PDT PRP$ POS",
    "rel": "WDT WP WP$ WRB",
    "modal": "MD",
    "inf": "TO",
    "conj": "CC",
    "ptcl": "RP",
}
GROUPS = {
    "agent": "PERSON GROUP ANIMAL",
    "thing": "ARTIFACT FOOD SUBSTANCE BODY PLANT NATURALOBJECT",
    "event": "ACT EVENT PROCESS PHENOMENON",
    "place": "LOCATION",
    "time": "TIME",
    "amount": "QUANTITY POSSESSION",
}
THESIS = {
    "occasional": ("93.0", "78.0", "80.4", "95.1"),
    "scratch": ("91.0", "65.3", "74.0", "94.3"),
    "all, k=1": ("86.6", "58.5", "62.9"),
    "all, k=5": ("88.8", "66.2", "70.4"),
    "all, k=10": ("89.4", "69.1", "72.2"),
    "local": ("91.4", "70.3", "73.6"),
    "random features": ("89.7", "62.9", "71.1"),
    "pure tree": ("89.0", "66.0", "69.9"),
    "tree features": ("92.5", "73.4", "76.7"),
}
TABLES = {
    "Table 5.5, occasional unknown words": {
        "random": "Random selection",
        "commonest": "Commonest tag",
        "occasional": "Paper",
        "occasional, all words": "Paper, all words",
        "occasional, vectors": "With lexicon and vectors",
    },
    "Table 5.6, from scratch": {
        "scratch": "Paper",
        "scratch, all words": "Paper, all words",
        "scratch, local": "Paper, local features",
        "scratch, vectors": "With lexicon and vectors",
    },
    "Tables 6.1 and 6.3, choice of features": {
        "all, k=1": "All, k=1",
        "all, k=5": "All, k=5",
        "all, k=10": "All, k=10",
        "local": "Local",
        "random features": "Random",
        "pure tree": "The tree alone",
        "tree features": "The tree's features",
    },
}


def key_for(table, value, otherwise):
    return next((key for key, values in table.items() if value in values.split()), otherwise)


def part_of_speech(row):
    lemma, universal, penn, relation = row[2], row[3], row[4], row[7]
    if universal == "AUX" and penn != "MD":
        return "cop" if relation == "cop" else "aux"
    if penn == "VBG" and relation in ("nsubj", "csubj", "obj", "obl", "nmod", "compound"):
        return "ger"
    if universal == "SCONJ" or lemma == "not":
        return "neg" if lemma == "not" else "conn"
    return key_for(PARTS, penn, "punctuation")


def stand_in(data, split):
    """Each sentence as the lines of a token file."""
    with gzip.open(data / "ud_ewt" / f"{split}.conllu.gz", "rt", encoding="utf-8") as file:
        blocks = [block.split("\n") for block in file.read().strip().split("\n\n")]
    trees = {
        next(line[12:] for line in block if line.startswith("# sent_id")): [
            line.split("\t") for line in block if line.split("\t")[0].isdigit()
        ]
        for block in blocks
    }
    senses = read_words(data / "streusle" / f"{split}.tsv.gz")
    ids = gzip.decompress((data / "streusle" / f"{split}.sent_ids.txt.gz").read_bytes()).split()
    sentences = []
    for id, span in zip(map(bytes.decode, ids), senses.sentences(), strict=True):
        if len(trees[id]) == span.stop - span.start:
            lines = []
            for row, tag in zip(trees[id], senses.tags["general"][span], strict=True):
                kind, _, sense = plain_tag(tag).partition(".")
                noun = (key_for(GROUPS, sense, "abstract"), sense) if kind == "n" else ("O", "O")
                concept = sense if kind == "v" else "O"
                lines.append("\t".join([row[1], part_of_speech(row), *noun, concept]))
            sentences.append({"id": id, "text": "\n".join(lines)})
    longest = sorted(sentences, key=lambda row: -row["text"].count("\n"))[:SENTENCES]
    return common.texts(common.shuffled(longest, 0))


def words_in(sentences):
    return parse_words("\t".join(["word", *COLUMNS]) + "\n" + "\n\n".join(sentences), "stand-in")


def fold_results(train, test, random):
    """For each variation and solution feature, whether each word was tagged correctly."""
    paper = MayTag.train(train, SETTINGS["paper"])
    rich = MayTag.train(train, Setting(analyzer=False))
    passage = Passage.read(test, test.sentences())
    scene, speakers, base = passage.scene, passage.speakers, paper.base
    opened = ~is_function_word(scene.batch.tokens)[speakers]
    tokens = speakers[opened]
    given = {n: t.encode(test.tags[n])[passage.owners] for n, t in paper.taxonomies.items()}
    context = scene.describe(tokens, paper.definitions(scene, given))
    richer = context | {name: rows[tokens] for name, rows in rich.vectors(scene).items()}
    local = [name for name in base.features if name.startswith(("word", "morph", "prev", "fol"))]
    in_trees = [name for name in base.features if not name.endswith("word")]
    local_trees = {
        name: Tree.grow(base, name, features=[f for f in in_trees if f in local]).weights
        for name in COLUMNS
    }
    scratch = {
        "scratch": paper.tag(scene)[0],
        "scratch, local": replace(paper, weights=local_trees).tag(scene)[0],
        "scratch, vectors": rich.tag(scene)[0],
    }
    for name, taxonomy in paper.taxonomies.items():

        def using(features, k=10, name=name):
            weights = {name: dict.fromkeys(features, 1.0)}
            variant = replace(paper, setting=replace(paper.setting, k=k), weights=weights)
            return variant.solve(base, name, tokens, context).codes

        taught, chosen = taxonomy.taught[paper.tokens], paper.weights[name]
        answers = {
            "random": random.choice(taught, len(tokens)),
            "commonest": np.full(len(tokens), np.bincount(taught).argmax()),
            **dict.fromkeys(("occasional", "tree features"), using(chosen)),
            "occasional, vectors": rich.solve(rich.base, name, tokens, richer).codes,
            **{f"all, k={k}": using(base.features, k) for k in (1, 5, 10)},
            "local": using(local),
            "random features": using(random.permutation(base.features)[: len(chosen)].tolist()),
            "pure tree": Tree.grow(base, name, features=in_trees).classify(context) - 1,
            **{variation: codes[name][tokens] for variation, codes in scratch.items()},
        }
        tags, truth = np.array(taxonomy.tags), np.array(test.tags[name])
        looked_up = (tags[scratch["scratch"][name][speakers]] == truth)[~opened]
        for variation, codes in answers.items():
            yield variation, name, (right := tags[codes] == truth[opened])
            yield f"{variation}, all words", name, np.append(right, looked_up)


def rerun_tables(data, split):
    sentences, random = stand_in(data, split), np.random.default_rng(0)
    results = defaultdict(list)
    for fold in range(FOLDS):
        train = words_in([s for place, s in enumerate(sentences) if place % FOLDS != fold])
        for variation, name, right in fold_results(train, words_in(sentences[fold::FOLDS]), random):
            results[variation, name] += right.tolist()
    print(f"\n{len(sentences)} sentences, {len(results['random', 'pos']):,} open-class words.")
    print("Percent correct, with the thesis's figure in brackets.")
    for title, rows in TABLES.items():
        print_heading(title, *COLUMNS)
        for variation, label in rows.items():
            theirs = [*(f" ({figure})" for figure in THESIS.get(variation, ())), *[""] * 4]
            ours = (f"{100 * np.mean(results[variation, name]):.1f}" for name in COLUMNS)
            print_row(label, *map(str.__add__, ours, theirs))
    print_heading("The tree's features less all, ± 95% over words", *COLUMNS)
    gains = (
        100 * np.subtract(results["tree features", n], results["all, k=10", n], dtype=float)
        for n in COLUMNS
    )
    print_row("Points", *(f"{g.mean():+.1f} ± {1.96 * g.std() / len(g) ** 0.5:.1f}" for g in gains))


def main():
    parser = common.arguments(__doc__)
    parser.add_argument("--split", choices=("dev", "test"), default="dev")
    options = parser.parse_args()
    files = {
        name: [read_words(options.data / name / f"{s}.tsv.gz") for s in ("train", options.split)]
        for name in SETS
    }
    print_heading("Set", "Setting", "Precision", "Recall", "Token F1")
    for name, (train, held) in files.items():
        for setting in SETTINGS:
            score = train_tagger(train, setting=setting).score(held)["general"]
            print_row(name, setting, *(f"{figure:.3f}" for figure in score[:3]))
    rerun_tables(options.data, options.split)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
