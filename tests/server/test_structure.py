"""The outline, folding, semantic tokens, the call hierarchy, and the hover of ordinary names."""

import pytest
from lsprotocol import types
from support.editor import span
from support.sources import actor

pytestmark = pytest.mark.asyncio(loop_scope="session")

OUTLINED = """distributed actor Shop {
  enum Size { case small, large(by: Int) }
  var a = 1, b = 2
  func half(_ typed:
  distributed func place(_ n: Int, note: String) { func inner() {} }
#if os(Windows)
  init(handle: Int) {}
#endif
}
extension Shop.Size { subscript(n: Int) -> Int { n } }
"""
SHOP = (
    actor(
        "distributed func place(_ n: Int) { restock() }",
        "distributed var count: Int { 0 }",
        "func restock() {}",
        "func again() { place(1) }",
        "nonisolated func outside() async throws { try await place(2) }",
    )
    + "func buy(shop: Shop) async throws {\n  try await shop.place(shop.count)\n  shop.\n}\n"
)


async def test_the_outline_nests_and_outlasts_a_broken_member(marked):
    file = marked(OUTLINED)

    def shown(symbols):
        return {
            f"{types.SymbolKind(each.kind).name} {each.name}": shown(each.children)
            for each in symbols
        }

    found = await file.ask(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
    assert shown(found) == {
        "Class Shop": {
            "Enum Size": {"EnumMember small": {}, "EnumMember large": {}},
            "Property a": {},
            "Property b": {},
            "Method place(_:note:)": {},
            "Constructor init(handle:)": {},
        },
        "Namespace Shop.Size": {"Method subscript(_:)": {}},
    }
    place = found[0].children[3]
    assert (file.slice(place.selection_range), place.detail) == ("place", "distributed")


async def test_a_client_without_nesting_gets_containers(marked, editor):
    found = await marked(OUTLINED, editor).ask(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
    assert [(each.container_name, each.name) for each in found[:3]] == [
        (None, "Shop"),
        ("Shop", "Size"),
        ("Shop.Size", "small"),
    ]


async def test_folding(marked):
    lines = [
        *("import A", "import B", "/// 😀 {", "/// two", "func f(", "  a: Int", ") {"),
        *("#if X", "  g()", "#else", "  if a > 1 {", "    g()", "  } else {", "    a.", "  }"),
        *("#endif", "}", "/* one", "two */"),
    ]
    found = await marked("\n".join(lines)).ask(types.TEXT_DOCUMENT_FOLDING_RANGE)
    assert [(each.start_line, each.end_line, each.kind) for each in found] == [
        *((0, 1, "imports"), (2, 3, "comment"), (4, 5, None), (6, 15, None), (7, 8, None)),
        *((9, 14, None), (10, 11, None), (12, 13, None), (17, 18, "comment")),
    ]


def tokens(file, data):
    legend = file.editor.greeting.capabilities.semantic_tokens_provider.legend
    line = column = 0
    for down, right, length, kind, bits in zip(*[iter(data)] * 5, strict=True):
        line, column = line + down, right + column * (not down)
        marks = [name for bit, name in enumerate(legend.token_modifiers) if bits >> bit & 1]
        text = file.slice(span(line, column, line, column + length))
        yield " ".join((text, legend.token_types[kind], *marks))


async def test_semantic_tokens_set_remote_calls_apart(marked):
    file = marked(SHOP)
    found = list(tokens(file, (await file.ask(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL)).data))
    assert [each for each in found if "distributed" in each] == [
        "Shop class declaration distributed",
        "place method declaration distributed",
        "count property declaration distributed",
        "place method distributed",
        "place method distributed remote",
        "Shop class distributed",
        "place method distributed remote",
        "count property distributed remote",
    ]
    part = await file.ask(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE, range=span(3, 0, 4, 0))
    assert list(tokens(file, part.data))[1:] == [
        "n parameter declaration",
        "Int struct defaultLibrary",
        "restock method",
    ]


async def test_the_call_hierarchy_says_which_calls_may_be_remote(marked):
    file = marked(SHOP.replace("shop.place", "shop.pla‸ce"))
    [place] = await file.ask(types.TEXT_DOCUMENT_PREPARE_CALL_HIERARCHY)
    asked = types.CallHierarchyIncomingCallsParams(place)
    callers = await file.client.call_hierarchy_incoming_calls_async(asked)
    assert [(each.from_.name, each.from_.detail) for each in callers] == [
        ("again()", "Shop"),
        ("outside()", "Shop · remote call"),
        ("buy(shop:)", "remote call"),
    ]
    asked = types.CallHierarchyOutgoingCallsParams(callers[2].from_)
    called = await file.client.call_hierarchy_outgoing_calls_async(asked)
    assert [(each.to.name, *map(file.slice, each.from_ranges)) for each in called] == [
        ("place(_:)", "place"),
        ("count", "count"),
    ]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ('func f() {\n  let ‸n = [1: ""]\n  n.\n}', "n: [Int: String]\n```"),
        ("let n = [1.5].map { $‸0 }", "$0: Double\n```"),
        (
            "struct P { private let x = 1.5; func f() { ‸x } }",
            "private let x: Double\n```\n\nIn `main.P`",
        ),
        (
            "struct B<T> { var v: T }\nlet n = B(v: 1).‸v",
            "var v: T\n```\n\nIn `main.B`  \nHere it is `Int`",
        ),
        ("struct P { var x = 1 }\nlet p = ‸P(x: 1)", "struct P\ninit(x: Int)\n```\n\nIn `main`"),
        (
            "/// Adds `one`.\n///\n/// - [a](b)\nfunc ‸f() -> Int { 1 }",
            "func f() -> Int\n```\n\nAdds `one`.\n\n- \\[a\\](b)",
        ),
        (
            "import DistributedCluster\nvar s: ‸ClusterSystem?",
            "public class ClusterSystem: DistributedActorSystem, Sendable\n```\n\n"
            "In `DistributedCluster`",
        ),
        ("import Foundation\nvar z: ‸TimeZone?", "struct TimeZone\n```\n\nIn `Foundation`"),
        ("enum E {\n/** The first. */\ncase ‸a(Int) /// none\n}", "case a(Int)\n```\n\nThe first."),
        (
            "import Mail\nfunc f() { let ‸n = post() }",
            "n\n```\n\nIts type is unknown: 'post' is not in these sources, "
            "and the source of 'Mail' is not available",
        ),
    ],
)
async def test_any_name_has_a_hover(marked, text, shown):
    found = await marked(text).ask(types.TEXT_DOCUMENT_HOVER)
    assert found.contents.value == f"```swift\n{shown}"


async def test_a_targets_hover_ends_with_its_documentation(marked):
    file = marked(actor("/// Takes an order.", "distributed func pla‸ce() {}"))
    shown = (await file.ask(types.TEXT_DOCUMENT_HOVER)).contents.value
    assert "$s4main4ShopC5placeyyYaKFTE" in shown and shown.endswith("\n\nTakes an order.")


async def test_no_reason_names_what_only_a_stand_in_declares(marked):
    text = actor("distributed func f(i‸d: ClusterSystem.ActorID) {}")
    found = await marked(f"import DistributedCluster\n{text}").ask(types.TEXT_DOCUMENT_HOVER)
    assert "DistributedCluster" in found.contents.value and "Unlisted" not in found.contents.value
