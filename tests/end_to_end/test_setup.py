"""From the .vsix to a first run, in a profile that is empty, with no `actorlens` on PATH."""

import re
import sys
from pathlib import Path

import pytest
from support.sources import BANK, DEPOSIT_IN_APP
from support.vscode import PROGRAM, find_tool

INSTALL_MILLISECONDS = 600_000
# With only this constraint to meet, llvmlite has no wheel, as on an Intel Mac.
WITHOUT_LLVM = {"variables": {"UV_CONSTRAINT": str(Path(__file__).parent / "no-llvmlite.txt")}}


def test_accept_the_offer_open_the_example_and_run_it(code_server, window, programs, expect):
    (programs / "python3").symlink_to(Path(sys.executable).resolve())
    code_server.set_theme("Default Light Modern", **{"workbench.activityBar.location": "default"})
    window.page.goto(code_server.url_for())
    view_tab = window.page.locator(".activitybar").get_by_role("tab", name="actorlens")
    view_tab.click()
    offer = window.toast("needs its server")
    expect(offer).to_be_visible()
    window.photograph("offer")

    # VS Code hides the offer after some seconds, so nothing slow may come before this click.
    offer.get_by_role("button", name="Install").click()
    progress = window.toast(re.compile("actorlens: .*…"))
    expect(progress).to_contain_text("Downloading")
    window.photograph("installing")
    expect(progress).to_be_hidden(timeout=INSTALL_MILLISECONDS)
    expect(window.page.locator(".part.sidebar")).to_contain_text("no distributed actors")
    window.open_walkthrough()
    window.page.locator(".getting-started-step", has_text="Run the example").click()
    window.photograph("installed")
    window.page.locator(".getting-started-step").get_by_text("Open Example").click()
    window.click_run("deposit")
    expect(window.card("returned")).to_contain_text('"balance"')
    expect(window.row("deposit")).to_be_visible()
    window.photograph("first-run")

    window.page.reload()
    # VS Code saves its open editors only now and then, so it may come back without the example.
    expect(view_tab).to_be_visible()
    window.command_once_started("actorlens: Open Example")
    expect(window.word("deposit")).to_be_visible()
    expect(window.lenses.first).to_have_text("Run")
    expect(offer).to_be_hidden()


@pytest.mark.parametrize("launch_options", [WITHOUT_LLVM], ids=["uv"])
def test_failures_say_what_to_do_and_llvm_is_optional(open_file, code_server, programs, expect):
    code_server.configure({"actorlens.python": "/bin/false"})
    window = open_file("bank/Bank.swift", BANK)
    expect(window.status).to_contain_text("no server")
    window.toast("needs its server").get_by_role("button", name="Install").click()
    expect(window.toast("not Python 3.11 or later")).to_be_visible()
    window.photograph("no-python")

    (programs / "uv").symlink_to(find_tool("UV", "uv"))
    code_server.configure({"actorlens.python": sys.executable, "actorlens.serverPath": "gone"})
    expect(window.toast('"gone", which is not a program')).to_contain_text("Open Setting")
    code_server.configure({"actorlens.python": sys.executable, "actorlens.serverPath": "false"})
    expect(window.toast("did not start")).to_contain_text("Show Log")
    expect(window.status).to_contain_text("stopped")
    window.photograph("wrong-program")

    code_server.configure({"actorlens.python": sys.executable, "actorlens.module": "App"})
    expect(window.status).to_contain_text("no server")
    window.status.click()
    window.picks.get_by_text("Install Server").click()
    expect(window.toast("without its embedded engine")).to_be_visible(timeout=INSTALL_MILLISECONDS)
    window.hover_over(window.word("deposit"), DEPOSIT_IN_APP)
    window.click_run("deposit")
    expect(window.card("stopped")).to_contain_text("needs the Python package llvmlite")
    window.photograph("no-engine")

    code_server.configure({"actorlens.serverPath": str(PROGRAM)})
    expect(window.status).to_have_attribute("aria-label", re.compile(re.escape(str(PROGRAM))))
    window.click_run("withdraw")
    expect(window.card("returned")).to_be_visible()
