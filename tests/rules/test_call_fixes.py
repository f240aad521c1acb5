"""Each quick fix for a call gives the text that is expected, and swiftc builds all of those."""

import pytest
from support.programs import SYSTEM, Project, texts_after
from support.swiftc import compiler_errors, needs_swiftc

SHOP = f"""{SYSTEM}
distributed actor Shop {{
    distributed func price() -> Int {{ 3 }}
    distributed func isOpen() -> Bool {{ true }}
    distributed func spare() -> Int? {{ nil }}
    distributed func order(_ item: String, count: Int, gift: Bool = false) {{}}
    distributed func mark(`_` mark: Int) {{}}
}}
func use(_ values: Any...) {{}}
func lazily(_ value: @autoclosure () async throws -> Int) async throws {{}}
infix operator ??? : NilCoalescingPrecedence
func ??? (a: Int?, b: @autoclosure () async throws -> Int) async throws -> Int {{ 0 }}
"""
STATEMENTS = {
    "_ = shop.price()": "_ = try await shop.price()",
    "_ = try shop.price()": "_ = try await shop.price()",
    "_ = try? shop.price()": "_ = try? await shop.price()",
    "_ = await shop.price()": "_ = try await shop.price()",
    "_ = 2 * shop.price()": "_ = try await 2 * shop.price()",
    "_ = nil == shop.spare()": "_ = try await nil == shop.spare()",
    "_ = (shop.spare()) as? Int8": "_ = try await (shop.spare()) as? Int8",
    "_ = !shop.isOpen()": "_ = try await !shop.isOpen()",
    "_ = true ? 1 : shop.price()": "_ = try await true ? 1 : shop.price()",
    "_ = 2 * (await shop.price())": "_ = 2 * (try await shop.price())",
    "_ = 2 * try await shop.price() + 1": "_ = 2 * (try await shop.price()) + 1",
    "var n = 0; n += shop.price()": "var n = 0; try await n += shop.price()",
    "use(1, try shop.price())": "use(1, try await shop.price())",
    'use("at \\(shop.price())")': 'use("at \\(try await shop.price())")',
    "guard let n = shop.spare() else { return }": (
        "guard let n = try await shop.spare() else { return }"
    ),
    "for n in 0..<shop.price() {}": "for n in try await 0..<shop.price() {}",
    "async let n = shop.price(); use(n)": "async let n = shop.price(); try await use(n)",
    "Task { shop.price() }": "Task { try await shop.price() }",
    "try await lazily(shop.price())": "try await lazily(await shop.price())",
    "_ = try await 1 ??? shop.price()": "_ = try await 1 ??? (await shop.price())",
    'try await shop.order(item: "a", 2)': 'try await shop.order("a", count: 2)',
    "try await shop.mark(1)": "try await shop.mark(`_`: 1)",
    "_ = try await shop.prize()": "_ = try await shop.price()",
}
DECLARATIONS = {
    "func f(_ shop: Shop) -> Int { shop.price() }": (
        "func f(_ shop: Shop) async throws -> Int { try await shop.price() }"
    ),
    "func f(_ shop: Shop /* (open) */) async { _ = try await shop.price() }": (
        "func f(_ shop: Shop /* (open) */) async throws { _ = try await shop.price() }"
    ),
    "func f<T>(_ shop: Shop, _ t: (T) -> Void) throws { _ = try shop.price() }": (
        "func f<T>(_ shop: Shop, _ t: (T) -> Void) async throws { _ = try await shop.price() }"
    ),
    "struct S { init(shop: Shop) { _ = try? shop.price() } }": (
        "struct S { init(shop: Shop) async { _ = try? await shop.price() } }"
    ),
    "struct S { let shop: Shop; var n: Int { get { shop.price() } } }": (
        "struct S { let shop: Shop; var n: Int { get async throws { try await shop.price() } } }"
    ),
    "extension Shop { public func l() {}; func f(o: Shop) async throws { try await o.l() } }": (
        "extension Shop { public distributed func l() {};"
        " func f(o: Shop) async throws { try await o.l() } }"
    ),
}


def in_function(statement):
    return f"func f(_ shop: Shop) async throws {{ {statement} }}"


FIXES = {in_function(old): in_function(new) for old, new in STATEMENTS.items()} | DECLARATIONS


@pytest.mark.parametrize("faulty", FIXES)
def test_any_of_the_diagnostics_mends_the_whole_use(faulty):
    project = Project().open(SHOP + faulty)
    fixed = {
        texts_after(project, each.fixes[0])["Main.swift"].removeprefix(SHOP)
        for each in project.diagnostics()
    }
    assert fixed == {FIXES[faulty]}
    assert Project().open(SHOP + FIXES[faulty]).codes() == []


@needs_swiftc
def test_swiftc_builds_every_fixed_text():
    apart = (
        text if text.startswith("extension") else f"struct Case{number} {{ {text} }}"
        for number, text in enumerate(FIXES.values())
    )
    assert compiler_errors({"Main.swift": SHOP + "\n".join(apart)}) == ""


@pytest.mark.parametrize(
    "faulty",
    [
        in_function("defer { _ = try? shop.price() }; use()"),
        in_function("[1].forEach { _ in _ = try? shop.price() }"),
        "struct S { let shop: Shop; var n: Int? { get { try? shop.price() } set {} } }",
        "extension Shop { func l(_ n: inout Int) {}; func f(o: Shop, n: inout Int) { o.l(&n) } }",
    ],
)
def test_no_fix_is_offered_that_could_not_build(faulty):
    assert [each.fixes for each in Project().open(SHOP + faulty).diagnostics()] == [()]
