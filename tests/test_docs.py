"""The manual's examples run, its output is real, its links resolve and its references are fresh."""

import csv
import gzip
import re
import shlex
import shutil
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import pytest
import xlsxwriter
from markdown_it import MarkdownIt

import kenmore
from docs import generate

ROOT = Path(__file__).parents[1]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
}
COMMANDS = generate.commands()
# These need a server, a cluster or the deep extra, so only their options are checked.
NOT_RUN = {"serve", "teach", "--scheduler", "--deep"}


@cache
def tokens_of(page):
    return MarkdownIt().enable("table").parse(PAGES[page])


def python_of(page):
    return "\n".join(t.content for t in tokens_of(page) if t.type == "fence" and t.info == "python")


class Example(NamedTuple):
    arguments: list[str]
    stdin: str
    shown: str  # The output on the page.
    domain: str  # The page's TOML up to here, which its commands know as recalls.toml.


def lines_of(block):
    """Each command of a shell block, with the output that is shown under it."""
    if block.info == "console":
        return re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block.content, re.MULTILINE)
    lines = block.content.replace("\\\n", "").splitlines()
    return [(line, "") for line in lines] if block.info == "sh" else []


def examples_of(page):
    examples, domain = [], ""
    for block in (token for token in tokens_of(page) if token.type == "fence"):
        domain += block.content if block.info == "toml" else ""
        for line, shown in lines_of(block):
            match shlex.split(line, comments=True):
                case ["kenmore", *arguments]:
                    examples.append(Example(arguments, "", shown, domain))
                case ["echo", text, "|", "kenmore", *arguments]:
                    examples.append(Example(arguments, text, shown, domain))
                case words:
                    assert "kenmore" not in words, f"No test can run this line of {page}: {line}"
    return examples


def expanded(arguments):
    """As a shell would give them, but for an output's name, which the pages put in quotes."""
    for before, argument in pairwise(["", *arguments]):
        yield from (
            sorted(Path().glob(argument)) if "*" in argument and before != "-o" else [argument]
        )


def is_same_word(shown, printed):
    """Processors round differently, so a decimal may be off by one in its last digit."""
    decimals = [re.fullmatch(r"([-+]?\d+)\.(\d+)(%?)", word) for word in (shown, printed)]
    if not all(decimals) or len(shown) != len(printed):
        return shown == printed
    first, second = (int(found[1] + found[2]) for found in decimals)
    return abs(first - second) <= 1


def assert_shows(shown, printed):
    """Each passage between the lines of "…" was printed, however its lines were wrapped."""
    words = re.sub(r"\x1b\[[\d;]*m", "", printed).split()
    for passage in re.split(r"^…$", shown, flags=re.MULTILINE):
        wanted = passage.split()
        assert any(
            all(map(is_same_word, wanted, words[start : start + len(wanted)]))
            for start in range(len(words) - len(wanted) + 1)
        ), f"The page shows:\n{passage}\nThe command printed:\n{printed}"


def write_workbook(table, path):
    with table.open(encoding="utf-8", newline="") as lines, xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for number, cells in enumerate(csv.reader(lines)):
            sheet.write_row(number, 0, cells)


def token_file(rows):
    """Each story as one sentence, with its partners' words tagged."""
    lines = []
    for row in rows:
        things = [thing for event in row["events"] for thing in event["roles"].get("partner", ())]
        names = {word for thing in things for word in thing[0].split()}
        lines += [f"{word}\t{'firm' if word in names else 'O'}" for word in row["text"].split()]
        lines.append("")
    return "\n".join(lines)


def muc_files(rows):
    """The stories as MUC texts, and keys in which a venture's first partner attacks."""
    texts, keys = [], []
    for number, row in enumerate(rows, 1):
        texts.append(f"DEV-MUC3-{number:04}\n\n   {' '.join(row['text'].split())}\n")
        key = f"0.  MESSAGE: ID    DEV-MUC3-{number:04}\n1.  MESSAGE: TEMPLATE    "
        if partners := [t for event in row["events"] for t in event["roles"].get("partner", ())]:
            key += "1\n4.  INCIDENT: TYPE    ATTACK\n"
            keys.append(f'{key}10. PERP: ORGANIZATION ID    "{partners[0][0]}"\n')
        else:
            keys.append(f"{key}*\n")
    return "\n".join(texts), "\n".join(keys)


@pytest.fixture(scope="module")
def samples(tmp_path_factory, example_file, rows, model):
    """A folder with every file that the pages' commands read."""
    folder = tmp_path_factory.mktemp("samples")
    shutil.copytree(ROOT / "docs" / "tutorial", folder, dirs_exist_ok=True)
    write_workbook(folder / "labelled.csv", folder / "labelled.xlsx")
    model.save(folder / "news.kenmore")
    (folder / "results").mkdir()
    texts, keys = muc_files(rows[:40])
    cases = "".join(f"{' '.join(row['text'].split()[:3])} {row['label']}\n" for row in rows)
    files = {
        "words.tsv": token_file(rows[:20]),
        "new.tsv": token_file(rows[20:25]),
        "texts/texts": texts,
        "keys/keys": keys,
        "new-texts/texts": muc_files(rows[40:45])[0],
        "train.data": cases,
        "test.data": cases,
    }
    archive = gzip.compress(example_file.with_name("new.jsonl").read_bytes())
    files |= dict.fromkeys(
        ["archive.jsonl.gz", "archive/a.jsonl.gz", "archive/b.jsonl.gz"], archive
    )
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


@pytest.mark.parametrize("page", [page for page in PAGES if python_of(page)])
def test_the_python_examples_run_and_print(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(python_of(page), {"__name__": "__main__"})
    assert capsys.readouterr().out


@pytest.mark.usefixtures("on_a_screen")
@pytest.mark.parametrize("page", [page for page in PAGES if examples_of(page)])
def test_the_commands_run_and_print_what_is_shown(page, samples, run, tmp_path, monkeypatch):
    shutil.copytree(samples, tmp_path, dirs_exist_ok=True)
    monkeypatch.setenv("COLUMNS", "100")
    for arguments, stdin, shown, domain in examples_of(page):
        Path("recalls.toml").write_text(domain, "utf-8")
        if NOT_RUN.intersection(arguments):
            command = COMMANDS[f"kenmore {arguments[0]}"]
            command.make_context(arguments[0], arguments[1:])  # Raises if they do not fit it.
            continue
        code, output, messages = run(*expanded(arguments), stdin=stdin)
        assert code == 0, f"kenmore {shlex.join(arguments)}\n{messages}"
        assert_shows(shown, f"{messages}\n{output}")


def test_the_readme_shows_the_demo():
    assert any(e.shown for e in examples_of("README.md") if e.arguments == ["demo"])


def test_the_tutorial_s_files_hold_the_bundled_example(rows, new_texts):
    folder = ROOT / "docs" / "tutorial"
    known = kenmore.read([folder / "labelled.csv", folder / "held-out.csv"], labelled=True)
    assert {(d.id, d.text, d.labels == ("yes",)) for d in known} == {
        (row["id"], row["text"], row["label"] == "relevant") for row in rows
    }
    assert [document.text for document in kenmore.read(folder / "today.csv")] == new_texts


@pytest.mark.parametrize("name", generate.PAGES)
def test_the_references_are_fresh(name):
    assert PAGES[f"docs/{name}"] == generate.PAGES[name](), "Run `make docs`."


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help_and_an_example(name):
    assert COMMANDS[name].help and all(parameter.help for parameter in COMMANDS[name].params)
    lines = [shlex.join(["kenmore", *e.arguments]) for page in PAGES for e in examples_of(page)]
    assert any(line.startswith(name) for line in lines)


def inline_tokens_of(page):
    return [child for token in tokens_of(page) for child in token.children or ()]


@pytest.mark.parametrize("page", sorted(set(PAGES) - {"CHANGELOG.md", "docs/figures.md"}))
def test_every_option_that_a_page_names_exists(page):
    known = {flag for c in COMMANDS.values() for parameter in c.params for flag in parameter.opts}
    code = " ".join(t.content for t in inline_tokens_of(page) if t.type == "code_inline")
    assert set(re.findall(r"--[a-z][a-z-]*", code)) <= known | {"--help", "--version"}


def anchors_of(page):
    """As GitHub makes them from the headings."""
    titles = [b.content for a, b in pairwise(tokens_of(page)) if a.type == "heading_open"]
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def links_of(page):
    links = [token.attrs.get("href") or token.attrs.get("src") for token in inline_tokens_of(page)]
    return [link for link in links if link and "://" not in link]


@pytest.mark.parametrize("page", PAGES)
def test_relative_links_and_their_anchors_resolve(page):
    for link in links_of(page):
        name, _, anchor = link.partition("#")
        target = (ROOT / page).parent.joinpath(name).resolve() if name else ROOT / page
        assert target.exists(), link
        assert not anchor or anchor in anchors_of(target.relative_to(ROOT).as_posix()), link


def test_the_readme_links_to_every_page():
    assert set(PAGES) - set(links_of("README.md")) == {"README.md"}


@pytest.mark.parametrize("page", PAGES)
def test_the_modules_that_a_page_names_exist(page):
    for path in re.findall(r"`([\w/]+/[\w-]+\.(?:py|toml))`", PAGES[page]):
        assert (ROOT / "src" / "kenmore" / path).is_file() or (ROOT / path).is_file(), path
    for module in re.findall(r"python -m ([\w.]+)", PAGES[page]):
        path = ROOT / module.replace(".", "/")
        assert path.with_suffix(".py").is_file() or (path / "__main__.py").is_file(), module


def test_the_table_of_layers_names_every_layer():
    table = PAGES["docs/how-it-works.md"].partition("## Layers")[2].partition("\n## ")[0]
    package = ROOT / "src" / "kenmore"
    layers = {path.parent.name for path in package.glob("*/__init__.py")}
    layers |= {path.stem for path in package.glob("[a-z]*.py")}
    assert set(re.findall(r"^\| `(\w+)` \|", table, re.MULTILINE)) == layers
