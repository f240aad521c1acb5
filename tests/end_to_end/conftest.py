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
def code_server(tmp_path_factory, programs):
    with start_code_server(tmp_path_factory.mktemp("home"), programs) as server:
        yield server


@pytest.fixture
def open_file(code_server, write, request, expect):
    from support.window import Window

    with start_browser() as page:
        window = Window(page)

        def open_file(name, text, theme="Default Light Modern"):
            code_server.set_theme(theme)
            page.goto(code_server.url_for(write(name, text)))
            window.word("Distributed").wait_for()
            page.keyboard.press("Control+B")
            expect(page.locator(".part.sidebar")).to_be_hidden()
            return window

        yield open_file
        window.photograph(f"after-{request.node.name}")
