"""The packaged extension in real VS Code. Screenshots of each step go to build/screenshots."""

import json
import re

from support.sources import BANK, DEPOSIT_IN_MAIN, actor
from support.vscode import PROGRAM

ACCESSOR = re.compile(r"buffer form: \((\w+(, )?){7}\) async throws")
LAB = actor(
    'init(actorSystem: ActorSystem) { self.actorSystem = actorSystem; print("ready") }',
    "",
    'distributed func greet(_ name: String, mark: String = "!") { print("Hello, " + name + mark) }',
    "",
    "distributed func echo<T: Codable>(_ value: T) -> T { value }",
    "",
    "distributed func spin() {",
    '    print("spinning")',
    "    while true {}",
    "}",
    "",
    "distributed func search(_ text: String) -> Bool {",
    "    text.contains(#/a+/#)",
    "}",
    name="Lab",
)


def test_squiggle_hover_and_run(open_file, programs, expect):
    (programs / "actorlens").symlink_to(PROGRAM)
    window = open_file("bank/Bank.swift", BANK)
    expect(window.lenses).to_have_text(["Run", "Run with…", "Layout", "IR"] * 4)
    expect(window.squiggles).to_have_count(0)

    window.type_before("Int32", "inout ")
    window.hover_over(window.squiggles, re.compile(r"'amount' cannot be 'inout'.*help: ", re.S))
    expect(window.hover.locator("a.code-link")).to_have_text("inout-parameter")
    window.photograph("squiggle")
    for _ in "inout ":
        window.page.keyboard.press("Backspace")
    expect(window.squiggles).to_have_count(0)
    window.page.keyboard.press("Control+S")

    window.hover_over(window.word("deposit"), DEPOSIT_IN_MAIN)
    expect(window.hover).to_contain_text(re.compile(r"String\)\sasync\sthrows\s->\sReceipt"))
    expect(window.hover).to_contain_text(ACCESSOR)
    expect(window.hover).to_contain_text("0 [amount ■■■■] 4 [····] 8 [note ■■■■■■■■■■■■■■■■] 24")
    assert not window.hover_scrolls()
    window.photograph("hover")

    window.click_run("deposit")
    expect(window.card("returned")).to_contain_text('"balance"')
    window.widen_editor(1010)
    # JavaScript cannot hold this number.
    window.enter(opening="9007199254740993", amount="2", note="<b>rent</b>")
    expect(window.card("returned")).to_contain_text('"balance": 9007199254740995')
    expect(window.card("printed")).to_contain_text("deposited 2 for <b>rent</b>")
    window.enter(opening="100", amount="25", note="rent")
    expect(window.card("returned")).to_contain_text('{"balance": 125, "note": "rent"}')

    window.click_run("withdraw")
    expect(window.card("returned")).to_contain_text("124")
    window.enter(amount="127")
    expect(window.card("threw")).to_contain_text("insufficient(needed: 3)")
    window.photograph("threw")

    window.click_run("share")
    window.enter(people="0")
    expect(window.card("stopped")).to_contain_text(re.compile("Trapped.*division by zero", re.I))
    window.card("stopped").get_by_role("button", name="Bank.swift:37").click()
    expect(window.status_bar).to_contain_text("Ln 37,")
    expect(window.panel.locator(".actor")).to_contain_text("It has ended")
    window.photograph("trap")

    window.click_run("deposit")
    expect(window.field("note")).to_have_value("rent")
    expect(window.card("returned")).to_contain_text('"balance": 125')
    window.click_layout("deposit")
    expect(window.panel.locator(".byte")).to_have_count(48)
    window.command("View: Move Editor into Group Above")
    expect(window.page.locator("iframe.webview:visible")).to_have_count(2)
    window.hover_over(window.word("deposit"), ACCESSOR)
    window.photograph("overview")


def test_the_other_outcomes_in_a_dark_theme(open_file, code_server, expect):
    code_server.configure({"actorlens.serverPath": str(PROGRAM), "actorlens.timeout": 5})
    window = open_file("lab/Lab.swift", LAB, theme="Default Dark Modern")
    expect(window.lenses).to_have_count(16)

    window.click_run("greet")
    window.widen_editor(1010)
    expect(window.card("printed").locator("pre")).to_have_text(["ready", "Hello, name!"])
    window.enter(name="Zoë")
    expect(window.card("printed").locator("pre")).to_have_text(["Hello, Zoë!"])
    expect(window.card("returned")).to_have_text("ReturnedVoid")
    window.photograph("void")

    window.click_run("echo")
    value = {"heights of the doors": [1.5, None], "widths of the doors": []}
    window.enter(T="[Nope]")
    expect(window.panel.locator(".problem:not(:empty)")).to_contain_text("'Nope'")
    window.enter(T="[String: [Double?]]")
    window.panel.get_by_role("button", name="JSON").click()
    window.enter(value=json.dumps(value))
    laid_out = json.dumps(value, indent=2)
    expect(window.card("returned").locator("pre")).to_have_js_property("textContent", laid_out)
    window.hover_over(window.word("echo"), "size(T) bytes")
    window.photograph("generic")

    window.click_run("spin")
    expect(window.card("stopped")).to_contain_text(re.compile("Timed out.*within 5 s"))
    expect(window.card("printed").last).to_contain_text("spinning")
    window.photograph("timeout")
    window.panel.get_by_role("button", name="Run", exact=True).click()
    expect(window.panel.locator("body > .printed")).to_contain_text("spinning")
    window.photograph("streaming")
    window.panel.get_by_role("button", name="Stop").click()
    expect(window.card("cancelled")).to_have_text("Stopped")

    window.click_run("search")
    expect(window.card("unsupported")).to_contain_text(
        re.compile("regular.*Lab.swift:16.*Run with the Swift toolchain")
    )
    window.photograph("unsupported")

    window.type_before("actorSystem", "size: Int, ")
    expect(window.page.locator(".view-line", has_text="size:")).to_be_visible()
    window.panel.get_by_role("button", name="Run", exact=True).click()
    expect(window.field("size")).to_be_visible()
    window.type_before("greet", "+ + ")
    window.squiggles.first.wait_for(state="attached")
    window.panel.get_by_role("button", name="Run", exact=True).click()
    expect(window.card("warning")).to_contain_text("Lab.swift:6")
    window.photograph("warning")
