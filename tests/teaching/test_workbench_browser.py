"""The workbench in Chromium. With no browser these skip, unless KENMORE_BROWSER names one."""

import os
import shutil
from urllib.parse import urlsplit

import openpyxl
import pytest
from newsroom import only, serving, stories, truth, write_sheet
from playwright.sync_api import expect, sync_playwright

import kenmore

MARKUP = '<img src=x onerror="document.title=1"><script>document.title=1</script>'
SELECT = """(words) => {
    const nodes = [...document.querySelector(".text").childNodes];
    const node = nodes.findLast((node) => node.data?.includes(words));
    const start = node.data.lastIndexOf(words);
    getSelection().setBaseAndExtent(node, start, node, start + words.length);
}"""


@pytest.fixture(scope="module")
def browser():
    names = "chromium", "chromium-browser", "google-chrome"
    program = os.environ.get("KENMORE_BROWSER") or next(filter(None, map(shutil.which, names)), "")
    if not program:
        pytest.skip("There is no Chromium on the path.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    """A page that must have no script error, breach of its policy or outside request."""
    faults, addresses = [], []
    with browser.new_context() as context:
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda said: "Policy" in said.text and faults.append(said.text))
        context.on("request", lambda request: addresses.append(request.url))
        yield context.new_page()
    assert faults == [address for address in addresses if "//127.0.0.1:" not in address] == []


def press(page, key):
    page.keyboard.press(key)
    page.wait_for_selector("html:not([aria-busy])")


def click(page, name):
    page.get_by_role("button", name=name).first.click()
    page.wait_for_selector("html:not([aria-busy])")


def visit(page, screen):
    with page.expect_navigation():
        page.locator("nav").get_by_text(screen, exact=True).click()


def shown(page):
    return truth(page.inner_text("article h2").split()[0])


def select(page, words):
    page.evaluate(SELECT, words)
    expect(page.locator("#selected")).to_contain_text(f"“{words.strip()}”")


def fill_new_role(page, role):
    press(page, "r")
    page.keyboard.type(role)
    press(page, "Enter")


def await_training(page):
    status = page.locator("#status")
    expect(status).not_to_have_text("Learning…", timeout=300_000)
    assert status.inner_text() == "Up to date"


def download(page, what, folder):
    with page.expect_download() as started:
        click(page, f"Download {what}")
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def rows_of(path):
    header, *rows = openpyxl.load_workbook(path).active.values
    return [dict(zip(header, row, strict=True)) for row in rows]


def test_from_a_colleagues_sheet_to_a_proved_filter_and_events(page, project, tmp_path):
    rows = [[s["id"], s["text"], s["label"] * (n < 60)] for n, s in enumerate(stories(3060))]
    sheet = write_sheet(tmp_path / "stories.xlsx", ["Ref", "Story", "Relevant?"], [*rows, rows[0]])
    with serving(project.path, sheet) as (_, address):
        page.goto(address)
        expect(page.locator(".figures dd")).to_have_text(["3,060", "60", "0", "1"])
        press(page, "Enter")
        await_training(page)

        for _ in range(20):
            press(page, shown(page)["label"][0])
        expect(page.locator(".text mark.cue").first).to_be_visible()
        expect(page.locator(".reason blockquote").first).to_be_visible()
        skipped = shown(page)
        press(page, "s")
        assert shown(page) != skipped
        press(page, "u")
        assert (shown(page), project.labels.tally.total()) == (skipped, 80)

        visit(page, "Mark answers")
        for count in range(12):
            story = shown(page)
            while page.locator(".chip").count():
                page.locator(".chip button").first.click()
            for key, role in enumerate(["buyer", "bought"], 1):
                select(page, story[role])
                press(page, str(key)) if count else fill_new_role(page, role)
            press(page, "Enter")
        await_training(page)
        page.reload()
        expect(page.locator(".chip").first).to_contain_text(shown(page)["buyer"])

        visit(page, "Patterns")
        press(page, "k")
        press(page, "d")
        visit(page, "Words and clauses")
        press(page, "2")
        press(page, "Enter")
        expect(page.locator("#tally")).to_contain_text("1 taught")
        await_training(page)
        assert [review.keep for review in project.patterns.decided()] == [False, True]
        visit(page, "Progress")
        expect(page.locator("figure")).to_have_count(2)
        expect(page.locator("main")).to_contain_text("The last points rest on")

        visit(page, "Audit")
        click(page, "Start the audit")
        while page.locator("article").count():
            expect(page.locator(".suggestion")).to_contain_text("more check")
            press(page, shown(page)["label"][0])
        expect(page.locator(".verdict h2")).to_contain_text("Proved: precision is at least 9")

        visit(page, "Export")
        results = rows_of(download(page, "results", tmp_path))
        accepted = [truth(row["id"])["label"] for row in results if row["decision"] == "accept"]
        assert accepted.count("yes") > 0.9 * len(accepted) > 500
        events = rows_of(download(page, "events", tmp_path))
        assert sum(row["buyer"] == truth(row["id"])["buyer"] for row in events) > 600
        assert "proved" in str(kenmore.load(download(page, "model", tmp_path)).summary)

        visit(page, "Data")
        tomorrow = [[story["id"], story["text"]] for story in stories(30, 3050)]
        page.set_input_files("[type=file]", write_sheet(sheet, ["Ref", "Story"], tomorrow))
        expect(page.locator(".figures dd")).to_have_text(["20", "0", "0", "10"])
        click(page, "Add to the project")
        assert project.size == 3080


def test_emoji_and_line_ends_do_not_shift_a_selection(page, project):
    text = "\r\n😀 Acme 👨‍👩‍👧\r\n\r\n𝒜 e\u0301\0 Acme bought 🎉 Borealis.\r\nElgin sold."
    project.imports.add([{"text": text}])
    with serving(project.path) as (_, address):
        page.goto(f"{address}mark")
        select(page, " Acme ")
        fill_new_role(page, "buyer")
        select(page, "🎉 Borealis")
        fill_new_role(page, "__proto__")
        press(page, "e")
        select(page, "Elgin")
        press(page, "1")
        press(page, "Enter")

    def thing(words):
        return [[{"text": words, "start": text.rindex(words)}]]

    assert [event["roles"] for event in project.answers.marked[0]] == [
        {"buyer": thing("Acme"), "__proto__": thing("🎉 Borealis")},
        {"buyer": thing("Elgin")},
    ]


def test_markup_stays_text_on_every_screen(page, project, tmp_path):
    rows = [
        [MARKUP + s["id"], f"{MARKUP} {s['text']}", MARKUP + s["label"], s["buyer"]]
        for s in stories(200)
    ]
    sheet = write_sheet(tmp_path / "odd.xlsx", ["id", "text", "label", f"{MARKUP}'"], rows[:40])
    project.imports.add(sheet, role=[f"{MARKUP}'"])
    project.imports.add([{"id": id, "text": text} for id, text, *_ in rows[40:195]])
    project.retrain()
    project.audits.start(0.5)
    with serving(project.path, write_sheet(sheet, ["id", "text"], rows)) as (_, address):
        for screen in "", *"label mark patterns words progress audit search?q=script".split():
            page.goto(address + screen)
            assert "<img src=x" in page.text_content("main"), screen
            assert page.locator("body img, body script").count() == 0


def test_a_second_tab_is_told_and_does_not_overwrite_the_first(page, project):
    project.imports.add(only(stories(20)))
    with serving(project.path) as (server, address):
        other = page.context.new_page()
        for tab in page, other:
            tab.goto(f"{address}label?document=3")
        press(page, "y")
        press(other, "n")
        expect(other.get_by_role("alert")).to_contain_text("another tab")
        server.kill()
        server.wait()
        press(page, "n")
        expect(page.get_by_role("alert")).to_contain_text("not answering")
    assert project.labels.tally == {"yes": 1}


def test_a_keyword_starts_a_project_that_has_no_labels(page, project):
    project.imports.add(only(stories(100)))
    with serving(project.path) as (_, address):
        page.goto(address)
        page.get_by_label("Keyword").fill("takeover")
        press(page, "Enter")
        expect(page.locator(".text")).to_contain_text("takeover")
        press(page, "/")
        page.keyboard.type("suing")
        press(page, "Enter")
        with page.expect_navigation():
            page.locator(".hit").first.click()
        press(page, "n")
        expect(page.locator(".hit .tag")).to_have_text(["no"])


def test_an_open_tab_outlasts_a_restart_but_never_answers_for_another_project(page, project):
    other = kenmore.Project(project.path.with_name("другой.project"))
    for each in project, other:
        each.imports.add(only(stories(20)))
    with serving(project.path) as (_, address):
        page.goto(address)
    with serving(other.path, port=urlsplit(address).port):
        press(page, "y")
        expect(page.get_by_role("alert")).to_contain_text("another project")
    with serving(project.path, port=urlsplit(address).port):
        press(page, "y")
    assert (project.labels.tally, other.labels.tally) == ({"yes": 1}, {})


def test_undo_asks_before_it_discards_marks(page, project):
    project.imports.add(only(stories(2)))
    project.answers.mark(0, [])
    with serving(project.path) as (_, address):
        page.goto(f"{address}mark")
        select(page, shown(page)["text"].split()[0])
        fill_new_role(page, "firm")
        press(page, "u")  # The question is dismissed.
        expect(page.locator(".chip")).to_have_count(1)
    assert project.answers.marked == {0: []}
