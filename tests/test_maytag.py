import sys

import pytest
from typer.testing import CliRunner

import kenmore
from kenmore.cli.cases import run_test
from kenmore.cli.tagger import app, apply
from kenmore.corpus.words import parse_words, read_words
from kenmore.model.tagging import load_tagger, train_tagger

DRUGS = "aspirin insulin morphine heparin codeine warfarin".split()
ILLS = "headache diabetes pain thrombosis cough stroke".split()
ROWS = "\n".join(
    f"She\tnoun\tO\tO\ntook\tverb\tO\ttreat|use\n{drug}\tnoun\tB-drug\tO\nfor\tprep\tO\tO\n"
    f"severe\tnoun\tB-illness\tO\n{ill}\tnoun\tI-illness\tO\n.\tmark\tO\tO\n"
    for drug, ill in zip(DRUGS * 2, ILLS + ILLS[::-1], strict=True)
)
WIDE = "word\tpos\tgeneral\tconcept\n" + ROWS
NARROW = "\n".join("\t".join(line.split("\t")[::2]) for line in ROWS.split("\n"))
NEW = "He took penicillin for severe pneumonia ."
CLASSES = ["O", "O", "B-drug", "O", "B-illness", "I-illness", "O"]


@pytest.fixture(scope="module", params=["default", "paper"])
def tagger(request):
    return train_tagger(parse_words(WIDE, "wide"), setting=request.param)


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words.tsv").write_text(NARROW)
    return lambda line: CliRunner().invoke(app, line.split(), catch_exceptions=False)


def test_every_column_is_predicted_for_new_words(tagger):
    tags = tagger.apply([NEW]).tags
    assert tags["general"] == CLASSES
    assert tags["pos"][1:4] == ["verb", "noun", "prep"]
    assert tags["concept"][1] == "treat|use"


def test_a_case_has_the_33_features_and_the_trees_test_no_word():
    maytag = train_tagger(parse_words(WIDE, "wide"), setting="paper").maytag
    assert len(maytag.base.features) == 33
    assert not any(name.endswith("word") for names in maytag.weights.values() for name in names)


def test_the_paper_looks_up_function_words_that_training_lacked():
    tagger = train_tagger(parse_words(WIDE, "wide"), setting="paper")
    word = tagger.explain("She took aspirin against pain")[3]
    assert (word.tags["pos"], word.precedents) == ("prep", {})


def test_precedents_are_training_words_and_the_same_word_has_the_vote(tagger):
    precedents = tagger.explain("She took insulin for severe pain .")[2].precedents["general"]
    assert len(precedents) >= 10
    assert all(p.sentence[p.start : p.end] == p.word for p in precedents)
    assert {(p.word, p.tag) for p in precedents if p.voted} == {("insulin", "B-drug")}


def test_only_unknown_words_are_tagged_among_known_ones(tagger):
    given = list(zip(NEW.split(), ["mine", "O", "?", *CLASSES[3:]], strict=True))
    assert tagger.apply([given], only_unknown=True).tags["general"] == ["mine", *CLASSES[1:]]
    with pytest.raises(kenmore.DataError, match="no unknown word"):
        tagger.apply([NEW], only_unknown=True)


def test_a_sentence_is_tagged_alike_in_any_company(tagger):
    other = "Doctors in Lima gave them a little codeine , and the cough went"
    assert tagger.apply([other, NEW]).tags["general"][-7:] == CLASSES


def test_words_that_the_analyzer_would_cut_or_drop_are_kept(tagger):
    words = ["She", "took", "beta-blockers", "\u200b", "New York", "🙂", '"', *["very"] * 200]
    tagged = tagger.apply([words, ["\u200b"]])
    assert tagged.words == [*words, "\u200b"]
    assert len(tagged.tags["general"]) == len(tagged.words)
    assert tagger.apply([["\u200b"]]).tags["general"] == ["O"]


def test_sentences_given_in_python_are_checked(tagger):
    assert tagger.apply([[], ["New York"], "It rose. So did we."]).lines == [
        1,
        3,
        4,
        5,
        7,
        8,
        9,
        10,
    ]
    with pytest.raises(kenmore.DataError, match="Sentence 2 has"):
        tagger.apply([[("a", "O")], [("b", None)]])


def test_the_score_ignores_prefixes_and_words_that_are_rightly_untagged(tagger):
    truth = list(zip(NEW.split(), ["O", "O", "I-drug", "O", "O", "drug", "O"], strict=True))
    assert tagger.score([truth])["general"] == pytest.approx((1 / 3, 1 / 2, 0.4, 5 / 7))


def test_the_lexicon_counts_each_definition_of_a_word(tagger):
    entries = tagger.lexicon([NEW, NEW, "He took quinine for severe malaria ."], least=2)
    by_word = {entry["word"]: entry for entry in entries}
    assert (by_word["penicillin"]["general"], by_word["penicillin"]["count"]) == ("drug", 2)
    assert "quinine" not in by_word


def test_a_saved_tagger_answers_alike(tagger, tmp_path):
    tagger.save(tmp_path / "tagger")
    assert load_tagger(tmp_path / "tagger").explain(NEW) == tagger.explain(NEW)


def test_a_tagger_and_a_filter_are_not_taken_for_each_other(tagger, model_file, tmp_path):
    tagger.save(tmp_path / "tagger")
    with pytest.raises(kenmore.ModelError, match="is a tagger"):
        kenmore.load(tmp_path / "tagger")
    with pytest.raises(kenmore.ModelError, match="not a tagger"):
        load_tagger(model_file)


def test_concepts_are_learned_from_a_dictionary(domain):
    nodes = "".join(f'[[node]]\nconcept = "{c}"\ntriggers = "take"\n' for c in ("use", "dose"))
    texts = [f"She took {drug}." for drug in DRUGS]
    tagger = train_tagger(texts, dictionary=domain(nodes))
    assert tagger.apply(["He swallowed quinine."]).tags == {"concept": ["O", "dose|use", "O", "O"]}


@pytest.mark.parametrize("setting", ["default", "paper"])
def test_one_tagged_word_is_enough_to_train_on(setting):
    tagger = train_tagger([[("aspirin", "drug")]], setting=setting)
    assert tagger.apply(["quinine"]).tags == {"general": ["drug"]}
    tagger = train_tagger([[("aspirin", "O")]], setting=setting)
    assert tagger.apply(["quinine"]).tags == {"general": ["O"]}


def test_the_commands_keep_each_word_on_its_line(run, tmp_path):
    (tmp_path / "new.txt").write_text("\n" + NEW.replace(" ", "\n") + "\n\n\n#\n")
    run("train words.tsv -o tagger")
    assert "F1" not in run("apply tagger new.txt -o out.tsv").stderr
    tagged, given = read_words("out.tsv"), read_words("new.txt")
    assert (tagged.words, tagged.lines) == (given.words, given.lines)
    assert tagged.tags["general"][:7] == CLASSES
    result = run("apply tagger words.tsv")
    assert (result.stdout, result.stderr[:8]) == (NARROW, "F1 1.000")
    (tmp_path / "note.txt").write_text(NEW)
    run("lexicon tagger note.txt -o lexicon.csv")
    assert "penicillin,drug,1" in (tmp_path / "lexicon.csv").read_text("utf-8")
    with pytest.raises(kenmore.OutputError, match="also an input"):
        run("apply tagger words.tsv -o words.tsv")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n\n", "has no words"),
        ("a\nb\n", "no tagged words"),
        ("a\tO\nb\n", 'line 2: "b" lacks a tag'),
        ("a\tO\n\tO\n", "line 2: the word is missing"),
        ("a\tDT\tO\n", "line 1: there are 3 columns"),
        ("word\tpos\tsense\na\tDT\tO\n", "line 1: the header"),
        ("B-place\tLima\nO\tis\n", "line 1: the tag comes first"),
        ("Lima B-place\nis O\n", "line 1: this is more than one word"),
    ],
)
def test_a_bad_file_is_reported_where_it_goes_wrong(text, message):
    with pytest.raises(kenmore.DataError, match=message):
        train_tagger(parse_words(text, "words.tsv"))


def test_a_file_from_a_spreadsheet_reads_alike(tmp_path):
    text = "Token\tTag\n" + NARROW.replace("\n\n", "\n\t\n")
    (tmp_path / "words.txt").write_text(text, "utf-16", newline="\r\n")
    words, plain = read_words(tmp_path / "words.txt"), parse_words(NARROW, "")
    assert (words.words, words.tags) == (plain.words, plain.tags)
    assert words.sentences() == plain.sentences()
    assert parse_words('"a"\t"O"\n""""\t"O"', "").words == ["a", '"']


def test_no_command_replaces_data(run, tmp_path):
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes" / "old.csv").write_text(f"text\n{NEW}\n")
    for output in ("notes/old.csv", "-"):
        with pytest.raises(kenmore.DataError, match="would replace"):
            run(f"train words.tsv -o {output}")
    run("train words.tsv -o tagger")
    with pytest.raises(kenmore.OutputError, match="also an input"):
        run("lexicon tagger notes/old.csv -o notes/old.csv")


def test_filling_in_unknown_words_keeps_the_columns_that_were_not_learned():
    given = parse_words("word\tpos\ttag\ntook\tverb\tO\nquinine\tnoun\t?\n", "")
    tagged = train_tagger(parse_words(NARROW, "")).apply(given, only_unknown=True)
    assert tagged.tags == {"pos": ["verb", "noun"], "general": ["O", "B-drug"]}


@pytest.mark.parametrize("header", ["Word\tNER", "Text\tLabel", "tokens\ttags"])
def test_a_spreadsheets_header_and_quotes_are_not_taken_for_words(header):
    cells = ["paid", '"5,000"', '""""', '","', '"', '""', '"so"']
    words = parse_words("\n".join([header, *(f"{cell}\tO" for cell in cells)]), "")
    assert words.words == ["paid", "5,000", '"', ",", '"', '""', '"so"']


@pytest.mark.parametrize(
    ("given", "read"),
    [
        ("B-org E-org O S-org ?", "B-org I-org O B-org ?"),
        ("B-org L-org U-org", "B-org I-org B-org"),
        ("E-mail O U-boat", "E-mail O U-boat"),
        ("B-movie E-mail letter", "B-movie E-mail letter"),
    ],
)
def test_the_end_of_a_name_is_not_a_class_of_its_own(given, read):
    text = "".join(f"a\t{tag}\n" for tag in given.split())
    assert parse_words(text, "").tags["general"] == read.split()


@pytest.mark.parametrize("terminal", [True, False])
def test_escape_codes_go_down_a_pipe_but_not_to_a_terminal(
    run, tmp_path, capsys, monkeypatch, terminal
):
    run("train words.tsv -o tagger")
    (path := tmp_path / "new.tsv").write_text("\x1b[2Jred\tO\n")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
    apply(tmp_path / "tagger", path)
    run_test(path, path)
    written = capsys.readouterr().out
    assert (written.count("[2Jred\t"), written.count("\x1b")) == (2, 0 if terminal else 2)


def test_a_token_file_is_not_saved_under_another_formats_name(tmp_path):
    with pytest.raises(kenmore.OutputError, match="text with tabs"):
        parse_words(NARROW, "").save(tmp_path / "tagged.xlsx")


def test_words_that_are_all_unknown_get_no_score(tagger):
    assert tagger.score([[("He", "?"), ("took", "?")]]) == {}
