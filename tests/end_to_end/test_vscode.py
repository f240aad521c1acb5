"""The packaged extension in real VS Code. Screenshots of each step go to build/screenshots."""

import re
import shutil
import sys
from pathlib import Path

import pytest
from support.sources import BANK, DEPOSIT_IN_MAIN, EXAMPLES, REPOSITORY
from support.vscode import start_browser, start_code_server

PROGRAM = Path(sys.executable).parent / "actorlens"


class Window:
    def __init__(self, page):
        self.page = page
        self.lenses = page.locator(".codelens-decoration a")
        self.squiggles = page.locator(".squiggly-error")
        self.hover = page.locator(".monaco-hover:visible")
        self.panel = page.frame_locator("iframe.webview").frame_locator("#active-frame")

    def command(self, text):
        self.page.keyboard.press("F1")
        box = self.page.locator(".quick-input-box input")
        box.fill(text)
        self.page.locator(".quick-input-list .monaco-list-row.focused").wait_for()
        box.press("Enter")

    def put_cursor_before(self, text):
        *above, before = BANK.partition(text)[0].split("\n")
        self.command(f":{len(above) + 1}:{len(before) + 1}")

    def point_at(self, locator):
        box = locator.bounding_box()
        self.page.mouse.move(0, 0)
        self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=4)

    def word(self, text):
        return self.page.locator(".view-line span span").get_by_text(text, exact=True).first

    def click_run(self, index):
        by_height = sorted(self.lenses.all(), key=lambda lens: lens.bounding_box()["y"])
        by_height[index].click()

    def field(self, name):
        return self.panel.locator(f"textarea[name={name}]")

    def enter(self, name, text):
        self.field(name).fill(text)
        self.field(name).press("Enter")

    def card(self, kind):
        return self.panel.locator(f".outcomes[aria-busy=false] .{kind}")

    def photograph(self, name):
        self.page.screenshot(path=REPOSITORY / f"build/screenshots/{name}.png")


@pytest.fixture
def programs(tmp_path):
    (tmp_path / "bin").mkdir()
    return tmp_path / "bin"


@pytest.fixture
def code_server(tmp_path_factory, programs):
    with start_code_server(tmp_path_factory.mktemp("home"), programs) as server:
        yield server


@pytest.fixture
def open_bank(code_server, tmp_path, request):
    with start_browser() as page:
        window = Window(page)

        def open_bank():
            folder = shutil.copytree(EXAMPLES / "bank", tmp_path / "bank")
            page.goto(code_server.url_for(folder / "Bank.swift"))
            window.word("Receipt").wait_for()
            return window

        yield open_bank
        window.photograph(f"last-{request.node.name}")


def test_squiggle_hover_and_run(open_bank, programs):
    from playwright.sync_api import expect

    (programs / "actorlens").symlink_to(PROGRAM)
    window = open_bank()
    window.page.keyboard.press("Control+B")
    window.command(":31")
    expect(window.lenses).to_have_text(["Run"] * 4)
    expect(window.squiggles).to_have_count(0)

    window.put_cursor_before("Int32")
    window.page.keyboard.type("inout ")
    window.squiggles.first.wait_for(state="attached")
    window.point_at(window.squiggles.first)
    expect(window.hover).to_contain_text(re.compile(r"'amount'.*'inout'.*help: ", re.DOTALL))
    window.photograph("squiggle")
    for _ in "inout ":
        window.page.keyboard.press("Backspace")
    expect(window.squiggles).to_have_count(0)

    window.point_at(window.word("deposit"))
    rows = window.hover.locator("tbody tr")
    expect(rows).to_have_count(2)
    note = ["note", "String", "8", "16", "8", "4", "direct guaranteed"]
    expect(rows.last.locator("td")).to_have_text(note)
    expect(window.hover).to_contain_text(re.compile(r"async\sthrows\s->\sReceipt"))
    expect(window.hover).to_contain_text(DEPOSIT_IN_MAIN)
    expect(window.hover).to_contain_text("Accessor (buffer form)")
    window.photograph("hover")
    window.page.keyboard.press("Escape")

    window.click_run(0)
    expect(window.card("returned")).to_contain_text('"balance"')
    window.field("opening").fill("9007199254740993")  # JavaScript cannot hold this number
    window.field("amount").fill("2")
    window.enter("note", "<b>rent</b>")
    expect(window.field("note")).to_have_attribute("aria-invalid", "true")
    expect(window.panel.locator(".problem:not(:empty)")).to_contain_text("double quotes")
    window.photograph("invalid")
    window.enter("note", '"<b>rent</b>"')
    expect(window.card("returned")).to_contain_text('"balance": 9007199254740995')
    expect(window.card("printed")).to_contain_text("deposited 2 for <b>rent</b>")
    window.enter("amount", "3000000000")
    expect(window.card("stopped")).to_contain_text(re.compile(r"amount.*Int32"))
    window.photograph("refused")
    window.field("opening").fill("100")
    window.field("amount").fill("25")
    window.enter("note", '"rent"')
    expect(window.card("returned")).to_contain_text('{"balance": 125, "note": "rent"}')

    window.click_run(1)
    expect(window.panel.locator("h1")).to_have_text("Bank.withdraw(_:)")
    window.field("opening").fill("5")
    window.enter("amount", "8")
    expect(window.card("threw")).to_contain_text("insufficient(needed: 3)")
    window.photograph("threw")

    window.click_run(2)
    window.enter("people", "0")
    expect(window.card("stopped")).to_contain_text("Trapped")
    window.card("stopped").get_by_role("button", name="Bank.swift:37").click()
    expect(window.page.locator(".statusbar")).to_contain_text("Ln 37,")
    window.photograph("trap")

    window.click_run(0)
    expect(window.field("note")).to_have_value('"rent"')
    expect(window.card("returned")).to_contain_text('"balance": 125')
    window.point_at(window.word("deposit"))
    expect(rows).to_have_count(2)
    window.photograph("overview")


def test_a_missing_server_is_explained_and_the_setting_mends_it(open_bank, code_server):
    from playwright.sync_api import expect

    window = open_bank()
    toast = window.page.locator(".notification-toast", has_text="actorlens")
    expect(toast).to_contain_text("not on PATH")
    expect(toast).to_contain_text("Open Setting")
    window.photograph("missing")
    code_server.configure({"actorlens.serverPath": str(PROGRAM)})
    expect(window.lenses.first).to_have_text("Run")
