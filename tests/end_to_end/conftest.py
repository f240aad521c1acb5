import pytest


@pytest.fixture(scope="session", autouse=True)
def only_when_asked_for(request):
    if not request.config.getoption("--end-to-end"):
        pytest.skip("needs more than Python, or takes minutes: run `make end-to-end`")
