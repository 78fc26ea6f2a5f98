"""The commands of `kenmore tagger`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from kenmore.cli import files, options
from kenmore.cli.terminal import emit, tell, working

app = typer.Typer(no_args_is_help=True, help="Learn to tag words from a few tagged sentences.")

WordFile = Annotated[
    Path,
    Argument(metavar="WORDS", help="word<TAB>tag lines, with a blank line between sentences."),
]
TaggerFile = Annotated[
    Path, Argument(metavar="MODEL", help="A file that `kenmore tagger train` wrote.")
]


@app.command()
def train(
    words: WordFile,
    output: Annotated[Path, Option("--output", "-o", help="Where to save the tagger.")],
    setting: Annotated[str, Option(help="default, or paper for the thesis's MayTag.")] = "default",
    dictionary: Annotated[
        str | None, Option(metavar="NAME|FILE", help="Learn concepts from this domain's nodes.")
    ] = None,
    encoding: options.Encoding = None,
) -> None:
    """Learn a tagger from a token file."""
    from kenmore.circus.domains.domain import files_of
    from kenmore.corpus import check_output
    from kenmore.corpus.words import read_words
    from kenmore.model.tagging import train_tagger

    check_output(output, [words, *files_of(dictionary)])
    files.check_model_name(output, "tagger", "words.tagger")
    with working("Training"):
        tagger = train_tagger(read_words(words, encoding), setting=setting, dictionary=dictionary)
    tagger.save(output)
    learned = tagger.maytag.words
    tell(f"Learned from {len(learned.words):,} words in {len(learned.sentences()):,} sentences.")
    tell(f"Wrote {output}. It holds those sentences.")


@app.command()
def apply(
    model: TaggerFile,
    words: WordFile,
    output: Annotated[Path, Option("--output", "-o", help="A token file, or -.")] = Path("-"),
    only_unknown: Annotated[
        bool, Option("--only-unknown", help='Keep the tags that are not "?", and go by them.')
    ] = False,
    encoding: options.Encoding = None,
) -> None:
    """Tag a token file. If it has tags already, report how many were matched."""
    from kenmore.corpus import check_output
    from kenmore.corpus.words import read_words
    from kenmore.model.tagging import load_tagger

    check_output(output, [model, words])
    tagger, given = load_tagger(model), read_words(words, encoding)
    with working("Tagging"):
        tagged = tagger.apply(given, only_unknown=only_unknown)
    if str(output) == "-":
        emit(tagged.to_text())
    else:
        tagged.save(output)
    scores = {} if only_unknown else tagger.score(given, tagged)
    for name, score in scores.items():
        tell(
            f"{name + ': ' if len(tagged.tags) > 1 else ''}F1 {score.f1:.3f}, precision "
            f"{score.precision:.3f}, recall {score.recall:.3f}, accuracy {score.accuracy:.3f}"
        )


@app.command()
def lexicon(
    model: TaggerFile,
    data: options.Data,
    output: options.Output = None,
    least: Annotated[int, Option(min=1, help="The fewest uses of a definition.")] = 1,
    share: Annotated[float, Option(min=0, max=1, help="Its least share of the word's uses.")] = 0,
    text: options.Text = None,
    encoding: options.Encoding = None,
) -> None:
    """Tag documents, and list the definitions that each word was given."""
    from kenmore.model.tagging import load_tagger

    tagger = load_tagger(model)
    documents = files.read(data, output, text, None, encoding, model)
    with working("Tagging"):
        entries = tagger.lexicon(documents, least=least, share=share)
    files.write_list(entries, output or "-", dict, lambda entry: [entry])
    tell(*documents.notes, f"Definitions listed: {len(entries):,}.")
