"""What a user does in a VS Code window, and the parts of it that they look at."""

import re
import time

from playwright.sync_api import Error, expect
from support.sources import REPOSITORY
from support.vscode import PATIENCE_SECONDS, VIEWPORT

_ATTEMPT_MILLISECONDS = 5000


def persist(attempt):
    """A lens or a squiggle can be redrawn under the pointer, and the gesture is then lost."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return attempt()
        except (AssertionError, Error):
            if time.monotonic() > deadline:
                raise


class Window:
    def __init__(self, page):
        self.page = page
        self.lenses = page.locator(".codelens-decoration a")
        self.squiggles = page.locator(".squiggly-error")
        self.hover = page.locator(".monaco-hover:not(.workbench-hover):visible")
        self.picker = page.locator(".quick-input-widget")
        self.picks = self.picker.locator(".monaco-list-row")
        self.status_bar = page.locator(".statusbar")
        self.status = self.status_bar.locator(".statusbar-item", has_text="actorlens")
        self.panel = page.frame_locator("iframe.webview:visible").frame_locator("#active-frame")

    def word(self, text):
        return self.page.locator(".view-line span span").get_by_text(text, exact=True).first

    def toast(self, text):
        return self.page.locator(".notification-toast", has_text=text)

    def row(self, text):
        """Of a tree in the side bar."""
        return self.page.locator(".part.sidebar .monaco-list-row", has_text=text)

    def line(self, text):
        return self.page.locator(".view-line", has_text=text)

    def type_before(self, word, text):
        self.word(word).click(position={"x": 1, "y": 5})
        self.page.keyboard.type(text)

    def hover_over(self, locator, wanted):
        def attempt():
            box = _box(locator)
            self.page.mouse.move(0, 0)
            self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=4)
            expect(self.hover).to_contain_text(wanted, timeout=_ATTEMPT_MILLISECONDS)

        persist(attempt)

    def hover_scrolls(self):
        content = self.hover.locator(".monaco-hover-content")
        return content.evaluate("each => each.scrollHeight > each.clientHeight + 1")

    def click_lens(self, title, method, tab):
        def attempt():
            self.page.mouse.move(0, 0)
            self._wake_lenses()
            top = _box(self.word(method))["y"]
            titled = self.lenses.get_by_text(title, exact=True).all()
            above = [lens for lens in titled if 0 < top - _box(lens)["y"] < 25]
            assert len(above) == 1, f"{len(above)} of {len(titled)} {title} lenses are at {method}"
            above[0].click(timeout=_ATTEMPT_MILLISECONDS)
            expect(self.page.locator(".tab", has_text=tab)).to_be_visible(
                timeout=_ATTEMPT_MILLISECONDS
            )

        persist(attempt)

    def _wake_lenses(self):
        """VS Code makes lenses plain text when any provider registers, as its own do after a start.

        If the editor loses the focus just then, they stay so until it has the focus again.
        """
        plain = self.page.locator(".codelens-decoration:not(:has(a))")
        inputs = self.page.locator(".monaco-editor", has=plain).get_by_role("textbox")
        inputs.evaluate_all("found => found.forEach(each => each.focus())")

    def click_run(self, method, lens="Run"):
        self.click_lens(lens, method, re.compile(rf"Run .*\.{method}\("))
        expect(self.panel.locator("h1")).to_contain_text(f".{method}(")

    def click_layout(self, method):
        self.click_lens("Layout", method, re.compile(rf"Layout of .*\.{method}\("))
        expect(self.panel.locator("h1")).to_contain_text(f".{method}(")

    def command(self, title):
        self.page.keyboard.press("F1")
        self.pick(title, prefix=">")

    def command_once_started(self, title):
        def attempt():
            """A window that is still starting can drop the key or close the palette."""
            # An open palette keeps the commands that it began with, perhaps without ours.
            self.page.keyboard.press("Escape")
            self.page.keyboard.press("F1")
            self.pick(title, prefix=">", timeout=_ATTEMPT_MILLISECONDS)

        persist(attempt)

    def pick(self, title, prefix="", timeout=None):
        self.picker.locator("input").fill(prefix + title, timeout=timeout)
        self.picks.filter(has_text=title).first.click(timeout=timeout)

    def open_walkthrough(self):
        def attempt():
            """VS Code learns of walkthroughs some seconds after it starts."""
            self.command("View: Close All Editors")
            self.command("actorlens: Get Started")
            steps = self.page.locator(".getting-started-step")
            expect(steps.first).to_contain_text("Install the server", timeout=_ATTEMPT_MILLISECONDS)

        persist(attempt)

    def search_symbols(self, query):
        self.page.keyboard.press("F1")
        self.picker.locator("input").fill(f"#{query}")

    def clipboard(self):
        return self.page.evaluate("navigator.clipboard.readText()")

    def widen_editor(self, width):
        """Drags the line between the editor and the panel, which starts in the middle."""
        self.page.mouse.move(VIEWPORT["width"] / 2, 900)
        self.page.mouse.down()
        self.page.mouse.move(width, 900, steps=4)
        self.page.mouse.up()

    def field(self, name):
        return self.panel.locator(f'[name="{name}"]')

    def enter(self, **texts):
        for name, text in texts.items():
            self.field(name).fill(text)
        self.field(name).press("Enter")

    def card(self, kind):
        return self.panel.locator(f".outcomes[aria-busy=false] .{kind}")

    def photograph(self, name, height=VIEWPORT["height"]):
        self.page.screenshot(
            path=REPOSITORY / f"build/screenshots/{name}.png",
            clip={"x": 0, "y": 0, "width": VIEWPORT["width"], "height": height},
            animations="disabled",
        )


def _box(locator):
    box = locator.bounding_box(timeout=_ATTEMPT_MILLISECONDS)
    assert box is not None
    return box
