import pytest
from support.vscode import start_browser, start_code_server


@pytest.fixture(scope="session", autouse=True)
def only_when_asked_for(request):
    if not request.config.getoption("--end-to-end"):
        pytest.skip("needs more than Python, or takes minutes: run `make end-to-end`")


@pytest.fixture
def expect():
    # The everyday suite collects this file without Playwright.
    from playwright.sync_api import expect

    return expect


@pytest.fixture
def programs(tmp_path):
    (tmp_path / "bin").mkdir()
    return tmp_path / "bin"


@pytest.fixture
def launch_options():
    """A test parametrizes this with arguments of `start_code_server`."""
    return {}


@pytest.fixture
def code_server(tmp_path_factory, programs, launch_options):
    with start_code_server(tmp_path_factory.mktemp("home"), programs, **launch_options) as server:
        yield server


@pytest.fixture
def window(code_server, request):
    from support.window import Window

    with start_browser() as page:
        window = Window(page)
        yield window
        window.photograph(f"after-{request.node.originalname}")


@pytest.fixture
def open_file(code_server, window, write, expect):
    def open_file(name, text, theme="Default Light Modern"):
        code_server.set_theme(theme)
        window.page.goto(code_server.url_for(write(name, text)))
        window.word("Distributed").wait_for()
        window.page.keyboard.press("Control+B")
        expect(window.page.locator(".part.sidebar")).to_be_hidden()
        return window

    return open_file
