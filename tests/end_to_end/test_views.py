"""Hovers, the Layout panel, the IR view and symbol search in real VS Code."""

import re

import pytest
from support.sources import BANK, DEPOSIT_IN_MAIN
from support.vscode import PROGRAM

SHOP = """import Distributed
import Foundation

enum Payment: Codable { case cash(Int32), card(number: Int, code: Int16), free }
struct Line: Codable { var urgent: Bool; var price: Double; var count: Int16 }
struct Order: Codable { var line: Line; var note: String?; var payment: Payment }

distributed actor Shop {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    distributed func place(_ order: Order, tip: Int8, at date: Date?) -> Line { order.line }
    distributed func echo<T: Codable>(loud: Bool, _ value: T, times: Int) -> T { value }
    distributed func close() {}
}

func visit(shop: Shop, line: Line) async throws {
    _ = try await shop.echo(loud: true, line, times: 2)
}
"""
EXTRA = """func visit(bank: Bank) async throws -> Int { await bank.balance }
#if FAST
extension Bank { distributed func fast() {} }
#endif
"""
HOSTILE = "`<img src=x> [a](command:workbench.action.closeAllEditors)`"
ODD = f"""import Distributed
import Foundation
import Mail
struct S0: Codable {{ var a: Int8, b: DateComponents }}
{"".join(f"struct S{n + 1}: Codable {{ var a, b: S{n} }}; " for n in range(7))}
distributed actor Odd {{
    typealias ActorSystem = LocalTestingDistributedActorSystem
    distributed func huge(s: S7) {{}}
    distributed func absent(n: Int8, to: Address, last: Int) {{}}
    distributed func hostile({HOSTILE}: Int) {{}}
}}
"""


@pytest.fixture(autouse=True)
def server_on_path(programs):
    (programs / "actorlens").symlink_to(PROGRAM)


def row(window, name):
    return window.panel.locator("tbody tr", has_text=name).first


def test_the_layout_panel_draws_binds_and_follows_edits(open_file, expect):
    window = open_file("my shop 100%/Shop.swift", SHOP)
    panel, keyboard = window.panel, window.page.keyboard
    window.click_layout("place")
    expect(panel.locator(".buffer").first.locator(".byte")).to_have_count(65)
    expect(row(window, "price").locator("td")).to_have_text(["price: Double", "8", "8", "8"])
    window.photograph("layout")

    row(window, "order").focus()
    keyboard.press("ArrowDown")
    expect(row(window, "line")).to_be_focused()
    expect(panel.locator(".byte.marked")).to_have_count(18)
    keyboard.press("ArrowLeft")
    expect(row(window, "line")).to_have_attribute("aria-expanded", "false")
    expect(row(window, "line")).to_be_focused()
    panel.get_by_role("button", name="Copy Identifier").press("Enter")
    expect(window.status_bar).to_contain_text("Copied")
    identifier = window.clipboard()
    assert identifier.startswith("$s4main4ShopC5place")
    panel.locator(".fact").last.scroll_into_view_if_needed()
    window.photograph("layout-facts")

    window.type_before("enum", "\n\n")
    window.type_before("place", "re")
    expect(panel.locator("h1")).to_have_text("Shop.replace(_:tip:at:)")
    expect(row(window, "line")).to_have_attribute("aria-expanded", "false")
    window.type_before("Int8", "Int128, more: ")
    expect(row(window, "tip").locator("td").nth(1)).to_have_text("64")
    keyboard.press("Control+Shift+K")
    expect(panel.locator(".notice")).to_contain_text("does not declare 'Shop.replace(")
    window.photograph("layout-removed")
    keyboard.press("Control+Z")
    expect(panel.locator(".notice")).to_be_hidden()

    call = window.line("await").get_by_text("echo", exact=True)
    window.hover_over(call, "T = Line")
    assert not window.hover_scrolls()
    window.photograph("hover-call")
    window.hover.get_by_text("Layout", exact=True).click()
    expect(window.field("T")).to_have_value("Line")
    expect(row(window, "times").locator("td").nth(1)).to_have_text("32")
    window.field("T").fill("[Nope]")
    expect(panel.locator(".problem")).to_contain_text("'Nope'")
    expect(window.field("T")).to_be_focused()
    expect(row(window, "times")).to_contain_text("size(T)")
    window.photograph("layout-generic")
    window.field("T").fill("Int16")
    expect(row(window, "times").locator("td").nth(1)).to_have_text("8")


def test_hovers_and_odd_types_in_dark_and_high_contrast(open_file, code_server, expect):
    window = open_file("shop/Shop.swift", SHOP, theme="Default Dark Modern")
    window.click_layout("place")
    window.hover_over(window.word("place"), "Copy Apple's spelling")
    assert not window.hover_scrolls()
    window.photograph("layout-dark")
    window.hover.get_by_text("Copy identifier").click()
    expect(window.status_bar).to_contain_text("Copied")
    assert window.clipboard().startswith("$s4main4ShopC5place")
    for word, wanted in [("Line", '"urgent": boolean'), ("tip", "Slot"), ("Shop", "Actor system")]:
        window.hover_over(window.word(word), wanted)
        assert not window.hover_scrolls()
        window.photograph(f"hover-{word.lower()}", 500)

    window = open_file("odd/Odd.swift", ODD, theme="Default High Contrast")
    window.click_layout("huge")
    expect(window.panel.locator(".skipped").first).to_contain_text("more bytes of")
    window.photograph("layout-huge")
    window.click_layout("absent")
    expect(window.panel.locator(".caveat")).to_contain_text("'Address'")
    window.hover_over(window.word("absent"), "for the same reason")
    assert not window.hover_scrolls()
    window.photograph("layout-absent")
    window.page.keyboard.press("Escape")
    window.click_layout("hostile")
    expect(window.panel.locator(".name")).to_have_text(HOSTILE.strip("`"))
    expect(window.panel.locator("img")).to_have_count(0)
    window.hover_over(window.word("hostile"), HOSTILE.strip("`"))
    expect(window.hover.locator("a")).to_have_text(["Layout", "IR"])
    window.photograph("hostile")


def test_the_ir_view_and_symbol_search(open_file, expect):
    window = open_file("bank/Bank.swift", BANK)
    window.click_lens("IR", "deposit", "Compiled code")
    code = window.page.locator(".editor-group-container").last.locator(".view-lines")
    expect(code).to_contain_text(re.compile(r"Accessor,\sbuffer\sform"))
    expect(window.lenses.get_by_text("Assembly")).to_be_visible()
    window.photograph("ir")
    window.type_before("deposit", "re")
    expect(code).to_contain_text("Bank.redeposit")
    window.page.keyboard.press("Control+Z")
    window.lenses.get_by_text("LLVM IR").click()
    expect(code).to_contain_text("define")
    window.photograph("llvm")
    window.command("actorlens: Choose IR")
    window.picks.get_by_text("Assembly").click()
    expect(code).to_contain_text(re.compile(r"#\sBank\.deposit"))
    window.photograph("assembly")

    window.search_symbols(DEPOSIT_IN_MAIN)
    expect(window.picks.first).to_contain_text("Bank.deposit(_:note:)")
    window.photograph("symbol", 300)
    window.page.keyboard.press("Enter")
    expect(window.status_bar).to_contain_text("Ln 22,")
    window.search_symbols(DEPOSIT_IN_MAIN.replace("Int32", "Int64"))
    expect(window.picks.first).to_contain_text("parameter 1 is Swift.Int32 here")
    window.photograph("nearest", 300)
    window.picker.locator("input").fill("error: no accessor for $s4main4BankC7balanceSiyYaKFTE.")
    expect(window.picks.first).to_contain_text("Bank.balance")
    window.page.keyboard.press("Enter")
    expect(window.status_bar).to_contain_text("Ln 40,")
    window.command("actorlens: Show Layout")
    expect(window.panel.locator("h1")).to_have_text("Bank.balance")


def test_hints_a_quick_fix_and_a_diagnostics_page(open_file, code_server, expect):
    window = open_file("bank/Bank.swift", BANK + EXTRA)
    window.hover_over(window.squiggles, "missing-try")
    window.hover.get_by_text(re.compile("Quick Fix")).click()
    expect(window.page.locator(".action-widget").first).to_contain_text("try")
    window.photograph("quick-fix")
    window.page.keyboard.press("Enter")
    expect(window.squiggles).to_have_count(0)
    expect(window.line("visit")).to_contain_text(re.compile(r"try\sawait"))

    expect(window.line("deposit(")).not_to_contain_text("@8")
    hints = {f"actorlens.inlayHints.{kind}": True for kind in ("effects", "offsets")}
    code_server.configure(hints | {"actorlens.defines": ["FAST"]})
    expect(window.line("deposit(")).to_contain_text(re.compile(r"String\s@8\)\sasync\sthrows"))
    expect(window.line("fast()")).to_contain_text("async")
    window.photograph("hints")
    code_server.configure({})
    expect(window.line("deposit(")).not_to_contain_text("@8")

    window.type_before("Int32", "inout ")
    window.hover_over(window.squiggles, "inout-parameter")
    window.hover.locator("a.code-link").click()
    expect(window.page.locator(".tab.active")).to_contain_text("inout-parameter.md")
    expect(window.page.locator(".view-lines")).to_contain_text("inout")


def test_a_rename_that_changes_the_wire_waits_in_a_dialog(open_file, expect):
    window = open_file("shop/Shop.swift", SHOP)
    keyboard, dialog = window.page.keyboard, window.page.locator(".monaco-dialog-box")
    expect(window.lenses.first).to_be_visible()
    for answer, name in (("Cancel", "echo"), ("Rename", "repeated")):
        window.word("echo").click()
        keyboard.press("F2")
        window.page.locator(".rename-input").fill("repeated")
        keyboard.press("Enter")
        expect(dialog).to_contain_text("identifier")
        expect(dialog.locator(".monaco-button")).to_have_count(2)
        dialog.get_by_role("button", name=answer, exact=True).click()
        expect(dialog).to_have_count(0)
        expect(window.line("try await shop")).to_contain_text(f"shop.{name}(")
