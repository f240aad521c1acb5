import pytest
import pytest_asyncio
from support.editor import start_editor
from support.sources import BANK, DEPOSIT_IN_APP, DEPOSIT_IN_MAIN, actor, manifest

pytestmark = pytest.mark.asyncio(loop_scope="session")

DEPOSIT = "Bank.deposit(_:note:)"


@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def searcher(tmp_path_factory):
    """No file is open."""
    root = tmp_path_factory.mktemp("workspace")
    (root / "Sources/App").mkdir(parents=True)
    (root / "Package.swift").write_text(manifest('.target(name: "App")'))
    (root / "Sources/App/Bank.swift").write_text(BANK)
    async with start_editor(root=root) as started:
        yield started
    assert started.client.messages == []


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("depos", [DEPOSIT]),
        ("bankwd", ["Bank.withdraw(_:)"]),
        ("", [DEPOSIT, "Bank.withdraw(_:)", "Bank.share(among:)", "Bank.balance"]),
        ("Bank.deposix", []),
        ("$s", []),
    ],
)
async def test_a_plain_query_finds_targets_by_name(searcher, query, names):
    assert [each.name for each in await searcher.symbols(query)] == names


@pytest.mark.parametrize(
    "query", [DEPOSIT_IN_APP, f'error: no target "{DEPOSIT_IN_APP}" here', f"App.{DEPOSIT}"]
)
async def test_pasted_text_leads_to_the_method_under_a_name_that_holds_it(searcher, query):
    [found] = await searcher.symbols(query)
    assert found.name == f"{DEPOSIT} · {query}"
    assert found.location.uri.endswith("/Bank.swift")
    assert found.location.range.start.line == 21


@pytest.mark.parametrize(
    ("query", "difference"),
    [
        (
            DEPOSIT_IN_APP.replace("Int32", "Int64"),
            "parameter 1 is Swift.Int32 here, not Swift.Int64",
        ),
        (DEPOSIT_IN_MAIN, "module is App here, not main"),
    ],
)
async def test_the_nearest_method_comes_with_what_differs(searcher, query, difference):
    [found] = await searcher.symbols(query)
    assert found.name == f"Nearest: {DEPOSIT} · {query}"
    assert found.container_name == difference


async def test_unsaved_text_is_searched_too(searcher):
    uri = searcher.open("untitled:Untitled-1", actor("distributed func unsaved() {}"))
    [found] = await searcher.symbols("unsaved")
    searcher.close(uri)
    assert found.location.uri == uri
