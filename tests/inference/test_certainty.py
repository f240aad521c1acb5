"""A use is faulted only if nothing unseen could excuse it; each test also has the decided twin."""

import pytest
from support.programs import SYSTEM, Project

from actorlens_analysis.semantics.signatures import signature


def codes(statement, before="", header="", members=""):
    shop = f"distributed actor Shop{header} {{\ndistributed func open(at: Int) {{}}\n{members}\n}}"
    caller = f"func visit(_ shop: Shop) async throws {{\n{statement}\n}}"
    return Project().open(f"{SYSTEM}{before}\n{shop}\n{caller}").codes()


@pytest.mark.parametrize(
    ("statement", "code"),
    [
        ("shop.close()", "unknown-member"),
        ("try await shop.open(on: 1)", "wrong-label"),
        ('try await shop.open(at: "nine")', "wrong-type"),
    ],
)
@pytest.mark.parametrize(
    "source",
    [
        {"before": "import Extras"},
        {"before": "@Generated"},
        {"before": "@dynamicMemberLookup"},
        {"header": ": Unseen"},
        {"header": ": AsyncSequence"},
        {"members": "#generate()"},
        {"members": "@Twin func other() {}"},
        {"members": "#if SERVER\nfunc close() {}\nfunc open() {}\n#endif"},
        {"before": "#if SERVER\nextension Shop: Service {}\n#endif"},
    ],
    ids=str,
)
def test_an_unseen_source_may_add_the_member(statement, code, source):
    assert codes(statement) == [code]
    assert code not in codes(statement, **source)


def test_a_type_error_away_from_actors_is_the_compilers():
    assert codes('let count: Int = "two"\ntry await shop.open(at: 1)') == []


@pytest.mark.parametrize(
    ("member", "expected"),
    [
        ("func close() {}", ["local-only-method"]),
        ("@MaybeGlobalActor func close() {}", []),
        ('@Named("close") func close() {}', ["local-only-method"]),
    ],
)
def test_an_unknown_attribute_may_be_a_global_actor(member, expected):
    assert codes("await shop.close()", "import Extras", members=member) == expected


def test_an_unknown_argument_leaves_the_overload_open():
    overload = "func open(at: String) {}"
    assert codes("await shop.open(at: unknown())", "import Extras", members=overload) == []
    assert codes("await shop.open(at: unknown())", "import Extras") == ["missing-try"]


def test_an_unknown_callee_may_take_an_async_autoclosure():
    assert codes("defer { expect(try await shop.open(at: 1)) }", "import Extras") == []
    assert codes("defer { try? await shop.open(at: 1) }", "import Extras") == ["cannot-suspend"]


def test_only_the_assertions_of_swift_testing_are_seen_through():
    statement = "#expect(await shop.open(at: 1) == ())"
    assert codes(statement, "import Testing") == ["missing-try"]
    assert codes(statement, "import Extras") == []


@pytest.mark.parametrize(
    ("path", "rest", "is_allowed"),
    [("main.swift", "", True), ("Tool.swift", "print(1)", True), ("Tool.swift", "", False)],
)
def test_a_global_may_await_only_in_a_script(path, rest, is_allowed):
    text = f"""{SYSTEM}distributed actor Shop {{ distributed func price() -> Int {{ 1 }} }}
        let price = try await Shop(actorSystem: .init()).price()
        {rest}"""
    assert (Project().open(text, path).codes() == []) == is_allowed


def test_an_overload_that_makes_a_type_error_is_not_the_one_meant():
    before = """struct Street {}
        struct Sign { var text = "" }
        func read<T>(_ path: KeyPath<Street, T>, at shop: Shop) {}"""
    other = "\nfunc read<T>(_ path: KeyPath<Sign, T>, at shop: Shop) {}"
    assert codes("read(\\.text, at: shop)", before) == ["unknown-member"]
    assert codes("read(\\.text, at: shop)", before + other) == []


def test_a_fault_counts_only_if_every_overload_has_one():
    before = """struct Doc { var tags: [Int] }
    struct Context<T> { var depth: Int }
    func take<T, U>(_ path: KeyPath<Context<T>, U>, check: (U) -> Bool) -> (Context<T>) -> Bool {}
    func take<T, U>(_ path: KeyPath<T, U>, check: (U) -> Bool) -> (Context<T>) -> Bool {}"""
    method = "func f() {{ let _: (Context<Doc>) -> Bool = take(\\.{}) {{ _ in true }} }}"
    assert codes("", before, members=method.format("tags")) == []
    assert codes("", before, members=method.format("nothing")) == ["unknown-member"]


def test_an_initializer_inside_a_body_is_checked_like_any_local_function():
    members = "init(actorSystem: ActorSystem) { self.actorSystem = actorSystem; init(b: Int) {} }"
    assert codes("shop.close()", members=members) == ["unknown-member"]


def test_a_nested_type_comes_from_a_module_that_is_loaded():
    project = Project()
    project.program.set_file("Core.swift", "public enum Outer {}", "Core")
    for name in "AB":
        text = f"""import Core
        extension Outer {{ struct Inner {{ var in{name} = 0 }} }}
        func read(_ value: Outer.Inner) {{}}"""
        file = project.program.set_file(f"{name}.swift", text, name)
    (parameter,) = signature(project.program, file.members[-1]).parameters
    assert parameter.type.decl.module.name == "B"
