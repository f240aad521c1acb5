import pytest
from lsprotocol import types
from support.navigation import EMOJI, applied
from support.sources import actor

pytestmark = pytest.mark.asyncio(loop_scope="session")

SHOP = (
    actor(
        "var stock = 0",
        'nonisolated var brand: String { "" }',
        "func restock() {}",
        'distributed func place(_ n: Int, size: Size, note: String = "") {}',
        "distributed func place(gift: Bool) -> Int { 1 }",
        "distributed var count: Int { 0 }",
    )
    + "enum Size: Codable { case small, large; static let usual = Size.small; static let n = 1 }\n"
    + "struct Box { private var secret = 1; var size = Size.small; struct Lid {} }\n"
)


def inside(code):
    return f"{SHOP}func use(shop: Shop, box: Box?) async throws {{\n  {code}\n  print(1)\n}}\n"


async def offered(file):
    return {each.label: each for each in await file.ask(types.TEXT_DOCUMENT_COMPLETION)}


@pytest.mark.parametrize(
    ("code", "present", "absent"),
    [
        ("shop.‸", "place(_:size:note:) count brand id", "stock restock() init(actorSystem:)"),
        ("await shop.whenLocal { $0.‸ }", "stock restock() count", ""),
        ("shop.co‸", "count", "brand"),
        ("if box?.‸", "size", "secret map(_:)"),
        ("guard let a = box.‸", "map(_:)", "size"),
        ("print(String(describing: [box!.‸", "size", ""),
        ('let s = "😀 \\(box!.‸)"', "size", ""),
        ("Box.‸", "Lid self", "size"),
        ("[1].‸", "count append(_:)", "joined(separator:)"),
        ("(a: 1, 2).‸", "a 1", "0"),
        (
            "let early = 1\n  ‸\n  let late = 2",
            "early shop use(shop:box:) Box guard Int",
            "late stock",
        ),
        ("for item in [1] { print(it‸) }", "item", "guard"),
        ("let size: Size = .‸", "small large usual", "n"),
        ("try await shop.place(1, size: .‸", "small", ""),
        ("if box?.size == .‸", "large none", ""),
        ("switch Size.small {\n  case .‸\n  }", "small", ""),
        ("try await shop.place(1, ‸", "size: shop", "note: gift:"),
        ("try await shop.place(‸)", "gift:", "size:"),
        ("let lid: ‸", "Box Size Int any", "shop use(shop:box:)"),
        ("let lid: [Box.‸", "Lid", "size"),
        ("_ = [box!].map(\\.‸)", "size self", "secret"),
        ("_ = [box].compactMap(\\.?.si‸", "size", "self"),
        ("_ = [[1]].map(\\.first?.‸)", "magnitude", "count isMultiple(of:)"),
        ("let path: KeyPath<Box, Size> = \\.‸", "size", "Lid"),
        ("_ = \\Box.‸", "size", "secret"),
        ("_ = [shop].map(\\.‸)", "id brand", "count stock restock()"),
        ("let ‸", "", "shop"),
        ("// shop.‸", "", "count shop"),
        ('print("shop.‸")', "", "count shop"),
    ],
)
async def test_what_is_offered(marked, code, present, absent):
    found = set(await offered(marked(inside(code))))
    assert (set(present.split()) - found, set(absent.split()) & found) == (set(), set())


@pytest.mark.parametrize(
    ("member", "present", "absent"),
    [
        ("func f() { ‸ }", "stock restock() self", ""),
        ("func f(other: Shop) { other.‸ }", "count", "stock"),
        ("nonisolated func f() { self.‸ }", "count brand", "stock restock()"),
        ("nonisolated func f() { ‸ }", "count brand", "stock restock()"),
        ("public dis‸", "distributed", "stock"),
        ("func f(a: ‸", "Size", "stock"),
    ],
)
async def test_inside_the_actor(marked, member, present, absent):
    found = set(await offered(marked(f"{SHOP}extension Shop {{\n  {member}\n}}")))
    assert (set(present.split()) - found, set(absent.split()) & found) == (set(), set())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("func f(a: Int) ‸", "async rethrows throws"),
        ("actor A {\n  init(\n    a: Int\n  ) async thr‸ {}\n}", "rethrows throws"),
        ("func f() -> (Int) ‸", ""),
        ("func f(a ‸", ""),
        ("func f() {\n  guard g(1) e‸\n}", "else"),
        ("func f() {\n  if true {\n  } ‸\n}", "else"),
        ("func f() {\n  do {\n  } ‸\n}", "catch"),
        ("func f() {\n  for a ‸\n}", "in"),
        ("func f() {\n  for ‸\n}", ""),
        ("struct S {\n  @MainActor private(set) va‸\n}", "fileprivate private var"),
        ("struct S {\n  @va‸\n}", ""),
        ("@MainActor\npubl‸", "public"),
        ("let f = g { group in‸ }", "in"),
        ("let f = g { [weak self] a, b i‸\n}", "in"),
        ("let f = g { (a: Int) ‸ }", "async in throws"),
        ("let f = g { db -> (a: Int?, b: [Int]) in‸ }", "in"),
        ("let f = g { let a ‸ }", ""),
        ("#if A\n#else‸\n#endif", "else elseif"),
        ("func f() {\n  if #avai‸\n}", "available unavailable"),
        ("import Foundation\nimport ‸", "Distributed"),
        ("import Distributed\ndistributed actor A {\n  typealias Act‸\n}", "ActorSystem"),
        (
            "protocol P { associatedtype A; associatedtype B; typealias C = Int }\n"
            "struct S: P { struct A {} }\nextension S { public typealias ‸ }",
            "B",
        ),
        ("struct S: Identifiable { func f() { typealias I‸ } }", ""),
        ("typealias In‸", ""),
    ],
)
async def test_where_no_name_can_stand_the_fitting_words_are_offered(marked, text, words):
    assert sorted(await offered(marked(text))) == words.split()


async def test_a_switch_begins_with_a_case(marked):
    file = marked("/// No emoji here.\nfunc f() {\n  switch 1 {\n  ‸\n  }\n}")
    assert sorted(await offered(file)) == ["case", "default"]


async def test_the_librarys_likely_names_come_first_and_its_hidden_ones_on_request(marked):
    found = await offered(marked("import Foundation\nimport Distributed\nlet n = In‸"))
    assert found["Int"].sort_text < found["IndexSet"].sort_text
    assert found["IndexSet"].detail == "struct IndexSet: BidirectionalCollection, SetAlgebra"
    assert [each for each in found if each.startswith("_")] == []
    assert "__isRemoteActor(_:)" in await offered(marked("import Distributed\nlet n = _is‸"))


async def test_a_call_with_arguments_brings_up_signature_help(marked):
    found = await offered(marked(inside("shop.‸")))
    assert found["place(gift:)"].command.command == "editor.action.triggerParameterHints"
    assert found["count"].command is None


@pytest.mark.parametrize(
    ("code", "label", "result"),
    [
        ("shop.pl‸", "place(_:size:note:)", "try await shop.place(${1:Int}, size: ${2:Size})"),
        (
            "func sum(of n: Int...) {}; su‸",
            "sum(of:)",
            "func sum(of n: Int...) {}; sum(of: ${1:Int})",
        ),
        ("let n = 1 + shop.‸", "count", "let n = try await 1 + shop.count"),
        ("var n = 0; n += [shop][0].‸", "count", "var n = 0; n += try await [shop][0].count"),
        ("print(shop.‸)", "count", "print(try await shop.count)"),
        ("try? shop.‸", "count", "try? await shop.count"),
        ("await print(shop.‸)", "count", "try await print(shop.count)"),
        ("try await print(shop.‸)", "count", "try await print(shop.count)"),
        ("try await run { shop.‸ }", "count", "try await run { try await shop.count }"),
        ("async let n = shop.‸", "count", "async let n = shop.count"),
        ("shop.‸", "brand", "shop.brand"),
        ("try await shop.‸(gift: true)", "place(gift:)", "try await shop.place(gift: true)"),
        ("await shop.whenLocal { $0.‸ }", "count", "await shop.whenLocal { $0.count }"),
        (
            "await shop.whenLocal { s in Task.detached { s.‸ } }",
            "restock()",
            "await shop.whenLocal { s in Task.detached { await s.restock() } }",
        ),
    ],
)
async def test_a_remote_call_gets_the_marks_that_it_lacks(marked, code, label, result):
    file = marked(inside(code))
    item = (await offered(file))[label]
    edits = [
        (each.range, each.new_text)
        for each in (item.text_edit, *(item.additional_text_edits or ()))
    ]
    assert applied(file.text, edits).replace(EMOJI, "") == inside(result)


async def test_a_client_without_snippets_gets_the_name(marked, editor):
    file = marked("/// Takes an order.\nfunc place(_ n: Int) { pla‸ }", editor)
    item = (await offered(file))["place(_:)"]
    assert (item.text_edit.new_text, item.documentation) == ("place", "Takes an order.")


async def test_asking_leaves_the_text_as_it_was(marked):
    file = marked(inside("try await shop.‸"))
    before = await file.editor.diagnostics(file.document.uri)
    await offered(file)
    assert await file.editor.diagnostics(file.document.uri) == before != []


PLACE = 'place(_ n: Int, size: Size, note: String = "") async throws'


@pytest.mark.parametrize(
    ("code", "label", "active"),
    [
        ("shop.place(‸", PLACE, "_ n: Int"),
        ("shop.place(max(1, 2), ‸)", PLACE, "size: Size"),
        ('shop.place(1, size: .small, note: "😀, ‸")', PLACE, 'note: String = ""'),
        ("shop.place((1 + ‸", PLACE, "_ n: Int"),
        ("if shop.place(gift: ‸", "place(gift: Bool) async throws -> Int", "gift: Bool"),
        ("let lid = Shop(‸", "init(actorSystem: ActorSystem)", "actorSystem: ActorSystem"),
        ("shop.place(1)‸", None, None),
        ("mystery(‸", None, None),
    ],
)
async def test_signature_help(marked, code, label, active):
    found = await marked(inside(code)).ask(types.TEXT_DOCUMENT_SIGNATURE_HELP)
    shown = found and found.signatures[found.active_signature]
    marked_part = found and shown.label[slice(*shown.parameters[found.active_parameter].label)]
    assert (shown and shown.label, marked_part) == (label, active)


async def test_a_property_that_fulfils_a_requirement_is_offered_once(marked):
    guest = "distributed actor Guest { typealias ActorSystem = ClusterSystem }"
    file = marked(f"import DistributedCluster\n{guest}\nfunc f(guest: Guest) {{ guest.‸ }}")
    answer = await file.ask(types.TEXT_DOCUMENT_COMPLETION)
    assert [each.label for each in answer].count("id") == 1


@pytest.mark.parametrize("code", ["[1].‸", '"a".‸', "[1: 2].values.‸"])
async def test_no_choice_is_offered_twice(marked, code):
    items = await marked(inside(code)).ask(types.TEXT_DOCUMENT_COMPLETION)
    labels = [each.label for each in items]
    assert [labels.count(each) for each in ("count", "reversed()", "drop(while:)")] == [1, 1, 1]


@pytest.mark.parametrize(
    ("code", "label", "result"),
    [
        ("await shop.wh‸", "whenLocal(_:)", "await shop.whenLocal { $0 }"),
        ("if true { [1].‸ }", "forEach(_:)", "if true { [1].forEach { $0 } }"),
        ("retr‸", "retry(times:_:)", "retry(times: ${1:Int}) { $0 }"),
        ("[1].for‸ { _ in }", "forEach(_:)", "[1].forEach { _ in }"),
        ("if retr‸ {}", "retry(times:_:)", "if retry(times: ${1:Int}, ${2:() -> Int}) {}"),
        ("eith‸", "either(a:b:)", "either(a: ${1:() -> Int}, b: ${2:() -> Int})"),
        ("laz‸", "lazily(_:)", "lazily(${1:Int})"),
    ],
)
async def test_a_last_closure_trails(marked, code, label, result):
    helpers = (
        "func retry(times: Int, _ work: () -> Int) -> Bool { true }\n"
        "func either(a: () -> Int, b: () -> Int) {}\n"
        "func lazily(_ value: @autoclosure () -> Int) {}\n"
    )
    file = marked(inside(code) + helpers)
    edit = (await offered(file))[label].text_edit
    assert result in applied(file.text, [(edit.range, edit.new_text)])
