"""Crashes, trust, several folders, untitled buffers and the official extension, in real VS Code."""

import json
import os
import re
import shlex
import signal
from pathlib import Path

import pytest
from support.sources import BANK, CODABLE_ORDER, DEPOSIT_IN_APP, PLACE, actor
from support.vscode import PROGRAM

OFFICIAL = {"neighbour": Path(__file__).parent / "official"}


@pytest.fixture(autouse=True)
def server_on_path(programs):
    (programs / "actorlens").symlink_to(PROGRAM)


def test_the_actors_of_two_folders_and_an_untitled_buffer(code_server, window, write, expect):
    bank = write("my bank/Sources/Bank/Bank.swift", BANK)
    write("shop/Sources/Shop/Shop.swift", actor(PLACE) + CODABLE_ORDER)
    folders = {"folders": [{"path": "my bank"}, {"path": "shop"}]}
    code_server.set_theme("Default Dark Modern")
    workspace = write("both.code-workspace", json.dumps(folders))
    window.page.goto(code_server.url_for(bank, workspace=workspace))
    window.status.click()
    window.photograph("status-menu")
    window.picks.get_by_text("Show Actors").click()
    methods = ["deposit(_:note:)", "withdraw(_:)", "share(among:)", "balance"]
    listed = ["Bankmodule", "Bank", *methods, "Shopmodule", "Shop", "place(_:)"]
    expect(window.row("")).to_have_text(listed)
    window.type_before("withdraw", "re")
    window.row("rewithdraw").hover()
    window.row("rewithdraw").get_by_role("button", name="Layout").click()
    expect(window.panel.locator("h1")).to_have_text("Bank.rewithdraw(_:)")
    window.row("place").hover()
    window.row("place").get_by_role("button", name="Run", exact=True).click()
    expect(window.page.locator("iframe.webview:visible")).to_have_count(1)
    expect(window.card("returned")).to_be_visible()
    expect(window.word("place")).to_be_visible()
    window.photograph("actors")

    window.word("place").click()
    window.command("File: New Untitled Text File")
    window.command("Change Language Mode")
    window.pick("Swift")
    window.page.keyboard.insert_text("import Distributed\n")
    window.command("Snippets: Insert Snippet")
    window.pick("dactor")
    window.click_run("greet")
    window.enter(name="Zoë")
    expect(window.card("returned")).to_contain_text("Hello, Zoë")
    expect(window.row("greet(name:)")).to_be_visible()
    window.photograph("untitled")


def test_a_server_that_crashes_is_restarted_but_not_for_ever(open_file, code_server, expect):
    window = open_file("bank/Bank.swift", BANK)
    ready = window.status.locator(".codicon-check")

    def crash():
        expect(ready).to_be_visible()
        [server] = code_server.server_ids()
        os.kill(server, signal.SIGKILL)
        expect(ready).to_be_hidden()

    window.type_before("Int32", "inout ")
    crash()
    expect(ready).to_be_visible()
    window.click_run("withdraw")
    expect(window.card("returned")).to_be_visible()
    expect(window.squiggles).to_have_count(1)
    expect(window.toast("")).to_have_text([])
    for _ in range(3):
        crash()
    expect(window.toast("crashed 4 times")).to_be_visible()
    window.photograph("crashed")
    window.toast("crashed").get_by_role("button", name="Restart").click()
    expect(window.squiggles).to_have_count(1)


def test_typing_to_a_server_that_has_just_died_shows_no_failure(
    open_file, code_server, programs, expect
):
    # Its output stays open, so the extension learns of the death only by writing.
    launcher = programs / "actorlens"
    launcher.unlink()
    launcher.write_text(f'#!/bin/sh\n{shlex.quote(str(PROGRAM))} "$@"\nexec sleep 600 <&-\n')
    launcher.chmod(0o755)
    window = open_file("bank/Bank.swift", BANK)
    expect(window.lenses.first).to_be_visible()
    [server] = code_server.server_ids()
    os.kill(server, signal.SIGKILL)
    code_server.wait_for_process("sleep 600")
    window.type_before("Int32", "inout ")
    expect(window.squiggles).to_have_count(1)
    expect(window.toast("")).to_have_text([])


@pytest.mark.parametrize("launch_options", [{"asks_for_trust": True}], ids=["untrusted"])
def test_an_untrusted_workspace_is_checked_but_not_run(code_server, window, write, expect):
    settings = {"actorlens.serverPath": "./planted", "actorlens.module": "App"}
    folder = write("bank/.vscode/settings.json", json.dumps(settings)).parents[1]
    (folder / "planted").symlink_to(PROGRAM)
    code_server.set_theme(
        "Default Light Modern", **{"security.workspace.trust.startupPrompt": "never"}
    )
    window.page.goto(code_server.url_for(write("bank/Bank.swift", BANK)))
    window.hover_over(window.word("deposit"), DEPOSIT_IN_APP)
    window.page.keyboard.press("Escape")
    window.lenses.first.click()
    expect(window.toast("needs a trusted workspace")).to_be_visible()
    expect(window.status).to_have_attribute("aria-label", re.compile("bin/actorlens. Run is off"))
    window.photograph("untrusted")
    window.toast("trusted").get_by_role("button", name="Manage").click()
    window.page.get_by_role("button", name="Trust", exact=True).click()
    expect(window.status).to_have_attribute("aria-label", re.compile("bank/planted"))
    window.page.locator(".monaco-modal-editor-block").get_by_role("button", name="Close").click()
    window.click_run("deposit")
    expect(window.card("returned")).to_be_visible()


@pytest.mark.parametrize("launch_options", [OFFICIAL], ids=["official"])
def test_nothing_appears_twice_beside_the_official_extension(open_file, code_server, expect):
    window = open_file("bank/Bank.swift", BANK)
    window.type_before("Int32", "inout ")
    window.command("View: Focus Problems")
    problems = window.page.locator(".markers-panel .marker-message-details-container")
    expect(problems).to_have_text([re.compile("inout-parameter")])
    window.command("Toggle Compiler Error")
    expect(problems).to_have_text([re.compile("compiler's error")])
    window.command("Toggle Compiler Error")
    expect(problems).to_have_text([re.compile("inout-parameter")])

    window.command("Explorer: Focus on Outline View")
    outline = window.page.locator(".outline-pane")
    expect(outline).to_contain_text(re.compile("No symbols|cannot provide"))
    code_server.configure({"actorlens.editing": "on"})
    expect(outline).to_contain_text("Receipt")
    window.photograph("outline")
