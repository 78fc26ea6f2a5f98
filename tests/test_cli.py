import csv
import json
import subprocess
import sys

import pytest


@pytest.fixture
def sheet(rows, tmp_path):
    with (tmp_path / "news.csv").open("w", newline="", encoding="utf-8") as file:
        cells = [
            (r["id"], "desk", r["text"], "Yes" if r["label"] == "relevant" else "No") for r in rows
        ]
        csv.writer(file).writerows([("Ref", "Source", "Story", "Relevant?"), *cells])
    return "news.csv"


def test_the_demo_shows_precedents_and_owns_up_to_its_data(run):
    code, out, _ = run("demo")
    assert code == 0
    assert "synthetic and model-labelled" in " ".join(out.split())
    assert "jv-0" in out


def test_from_a_spreadsheet_to_a_spreadsheet(run, sheet, tmp_path):
    code, out, _ = run("train", sheet, "-o", "m", "--precision", "0.8")
    assert code == 0
    assert 'text from "Story", labels from "Relevant?", ids from "Ref"' in out
    assert "95% interval" in out
    assert run("classify", "m", sheet, "-o", "out.csv")[0] == 0
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        results = list(csv.DictReader(file))
    assert list(results[0])[:7] == [
        "Ref",
        "Source",
        "Story",
        "Relevant?",
        "label",
        "score",
        "decision",
    ]
    assert [result["label"] for result in results] == [result["Relevant?"] for result in results]


def test_a_pipe_gets_json_lines_in_order(run, model_file, new_texts):
    lines = "\n".join(json.dumps({"id": f"n{n}", "text": t}) for n, t in enumerate(new_texts))
    results = [
        json.loads(line) for line in run("classify", model_file, "-", stdin=lines)[1].splitlines()
    ]
    assert [result["id"] for result in results] == [f"n{n}" for n in range(6)]
    assert list(results[0])[:5] == ["id", "label", "score", "decision", "evidence"]
    assert {"start", "end", "text", "weight", "pattern", "precedents"} <= set(
        results[0]["evidence"][0]
    )


def test_parse_writes_clauses_and_draws_them(run, tmp_path, request):
    run("parse", "-", "-o", "out.jsonl", stdin="The mayor was kidnapped.")
    (clause,) = json.loads((tmp_path / "out.jsonl").read_text())["clauses"]
    assert (clause["voice"], clause["subject"][0]["head"], clause["object"]) == ("passive", 4, [])
    run("parse", "-", "-o", "out.csv", stdin="The mayor was kidnapped.")
    assert "was kidnapped,passive,asserted,The mayor" in (tmp_path / "out.csv").read_text()
    request.getfixturevalue("on_a_screen")
    assert "The mayor [person]" in run("parse", "-", stdin="The mayor was kidnapped.")[1]


def test_explain_takes_a_text_or_one_document_of_a_file(run, model_file, sheet):
    assert "“joint venture”" in run("explain", model_file, "Joint venture")[1]
    assert run("explain", model_file, sheet, "--only", "jv-003")[1].count("bias") == 1


@pytest.mark.usefixtures("on_a_screen")
@pytest.mark.parametrize("command", ["explain", "classify"])
def test_escapes_and_markup_stay_text_in_the_terminal(run, model_file, command):
    _, out, _ = run(command, model_file, "-", stdin="A joint venture \x1b]0;owned\x07 [/bold]")
    assert "\x1b]" not in out
    assert "[/bold]" in out


def test_patterns_are_listed_and_exported(run, model, model_file, tmp_path):
    best = model.patterns()[0]
    assert f"{best.pattern}: {best.relevant} of {best.total}" in run("patterns", model_file)[1]
    run("patterns", model_file, "-o", "patterns.csv")
    with (tmp_path / "patterns.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["pattern"] for row in csv.DictReader(file)] == [
            p.pattern for p in model.patterns()
        ]


def test_evaluate_prints_figures_and_writes_a_report(run, model_file, example_file, tmp_path):
    assert (
        "Precision of accepted"
        in run("evaluate", model_file, example_file, "--report", "r.html")[1]
    )
    assert "<svg" in (tmp_path / "r.html").read_text("utf-8")
    assert json.loads(run("evaluate", model_file, example_file, "--json")[1])["documents"] == 150


@pytest.mark.parametrize(
    ("content", "arguments", "cause"),
    [
        ("", ["train", "in.csv"], "empty"),
        ("text,label\nA fire.,yes\nA flood.,yes\n", ["train", "in.csv"], "another class"),
        ("text,label\nA fire.,yes\n", ["train", "in.csv", "--text", "Body"], '"Body"'),
        ("text\nA fire.\n", ["train", "in.csv"], "--label"),
        ("text\nA fire.\n", ["classify", "in.csv", "in.csv"], "not a Kenmore model"),
        ("text\nA fire.\n", ["classify", "gone", "in.csv"], "cannot be opened"),
        ("text\n" + "A fire.\n" * 300 + '"Unclosed\n', ["parse", "in.csv"], "row 302"),
    ],
)
def test_bad_input_gets_a_short_error_and_no_output(run, tmp_path, content, arguments, cause):
    (tmp_path / "in.csv").write_text(content)
    code, _, err = run(*arguments, "-o", "out.jsonl")
    assert code == 1
    assert cause in err
    assert [path.name for path in tmp_path.iterdir()] == ["in.csv"]


def test_an_output_never_replaces_the_users_data(run, sheet, model_file, example_file):
    assert "also an input" in run("train", sheet, "-o", sheet)[2]
    assert "would replace" in run("train", example_file, "-o", sheet)[2]
    assert ".html" in run("evaluate", model_file, sheet, "--report", "figures.csv")[2]


def test_classifying_does_not_import_scikit_learn(model_file):
    script = "import kenmore, sys; kenmore.load(sys.argv[1]).classify('A'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script, model_file], text=True).split()
    assert "numba" in modules
    assert "sklearn" not in modules


def test_a_mistyped_file_name_is_not_explained_as_text(run, model_file):
    code, _, err = run("explain", model_file, "my news.xlsx")
    assert (code, "no such file" in err) == (1, True)


def test_evidence_that_lost_is_marked_in_a_table(run, model_file, tmp_path):
    run("classify", model_file, "-", "-o", "out.csv", stdin="The new firm is based in Poland.")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        (result,) = csv.DictReader(file)
    assert (result["label"], result["record"].endswith("too little to decide it")) == (
        "irrelevant",
        True,
    )


def test_a_table_of_frames_has_a_column_for_each_slot_and_value(run, domain, tmp_path):
    path = domain(
        '[[node]]\nconcept = "sale"\ntriggers = "sell"\nslots = {price = "pp:for", day = "time"}'
    )
    text = "She sold it yesterday for $5 million."
    run("parse", "-", "--domain", path, "--date", "2021-03-01", "-o", "out.csv", stdin=text)
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    assert (row["concept"], row["price (value)"], row["day (value)"]) == (
        "sale",
        "5000000 USD",
        "2021-02-28",
    )


def test_the_trace_draws_the_lick_stack(run):
    out = run("parse", "-", "--trace", stdin="She asked him to leave.")[1]
    assert "controlled: V=[to leave] S=[him]" in out
