import re

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from support.editor import start_editor
from support.navigation import Marked, like_vscode, write_package
from support.sources import actor

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def rename(file, name="fresh"):
    """The new texts, and the warning."""
    file.editor.choice, file.editor.questions = "Rename", []
    answer = await file.ask(types.TEXT_DOCUMENT_RENAME, new_name=name)
    edits = [
        (change.text_document.uri, each.range, each.new_text)
        for change in answer.document_changes
        for each in change.edits
    ]
    warnings = (each.partition(" Processes and")[0] for each in file.editor.questions)
    return file.edited(edits), " ".join(warnings)


def renamed(file):
    return {name: re.sub("«.*?»", "fresh", text) for name, text in file.expected.items()}


@pytest.mark.parametrize(
    "text",
    [
        'func f(m: Mystery) { let «‸a» = 1; m.a(a: «a») { a in a }; print("a \\(«a»)") } // a',
        "func f(_ «‸a»: Int?) { if let «a» { run { [«a»] in «a» } } }",
        "enum E { case a(Int), b(Int) }\nfunc f(e: E) { "
        "switch e { case .a(let «‸n»), .b(let «n»): print(«n») } }",
        "func f() {\n#if X\nlet «n» = 1\n#else\nlet «n» = 2\n#endif\nprint(«‸n»)\n}",
        "func «‸f»() {}\nfunc f(a: Int) {}\n#if X\nfunc g() { «f»() }\n#endif\nlet h = f(a:)",
        "func f(«‸a»: Int) -> Int { «a» }\nlet n = f(«a»: 1), g = f(«a»:)",
        "struct P { var «‸x»: Int }\nstruct Q { var x: Int }\n"
        "let k = \\P.«x», p = P(«x»: Q(x: 1).x)",
        "enum E { case a(«‸n»: Int) }\n"
        "func f() { if case .a(«n»: let n) = E.a(«n»: 1) { print(n) } }",
        "protocol P { func «f»() }\nextension P { func «f»() {} }\nclass A: P { func «f»() {} }\n"
        "class B: A { override func «‸f»() { super.«f»() } }\nstruct C { func f() {} }",
        "protocol P { func f(«‸to» a: Int) }\nstruct A: P { func f(«to»: Int) { f(«to»: «to») } }",
        "struct P { func «‸f»() {}; static func g() { _ = «f» } }\nlet h = P.«f»",
        "protocol P { init(«‸x»: Int) }\nstruct A: P { var «x»: Int }",
        "protocol P { static var «‸a»: Self { get } }\nenum E: P { case «a» }",
        "protocol P<«‸T»> { associatedtype «T» }\nstruct A<«T»>: P { var t: «T» }\n"
        "func f<U: P>(_: U.«T») {}",
        "struct «‸A» { static func f() -> «A» { «A»() } }\nextension «A» {}\n"
        "let a = [«A»]() as [«A»]",
        "@propertyWrapper struct W { var wrappedValue = 1; var projectedValue = 2 }\n"
        "struct S { @W var «‸n»: Int; func f() { print(«n», $«n», self._«n») } }",
        "struct P: Codable { var «‸x»: Int; "
        'enum CodingKeys: String, CodingKey { case «x» = "k" } }',
        "import Mail\nstruct P: Letter { private func «‸f»() { «f»() } }",
        "func f(_ «‸actor»: Int) { print(«actor») }\nactor A {}\nfunc half(typed",
    ],
)
async def test_every_use_is_renamed_and_nothing_else(marked, text):
    file = marked(text)
    assert await rename(file) == (renamed(file), "")


@pytest.mark.parametrize(
    ("text", "name", "result"),
    [
        ("func f(a: Int) -> Int { ‸a + f(a: 1) }", "b", "func f(a b: Int) -> Int { b + f(a: 1) }"),
        ("func f(‸a b: Int) { f(a: b) }", "b", "func f(b: Int) { f(b: b) }"),
        (
            "struct P { var ‸a: Int }\nlet p = P(a: 1)",
            "in",
            "struct P { var `in`: Int }\nlet p = P(in: 1)",
        ),
        ("let `‸in` = 1, b = `in`", "😀", "let 😀 = 1, b = 😀"),
    ],
)
async def test_the_spelling_follows_the_place(marked, text, name, result):
    assert await rename(marked(text), name) == ({"Shop.swift": result}, "")


@pytest.mark.parametrize(
    ("text", "name", "reason"),
    [
        (
            "struct P { var ‸x = 1 }\nfunc f(m: Mystery) { m.x }",
            "y",
            "Shop.swift:2:30 may be a use",
        ),
        ("enum E { case ‸a }\nlet n = mystery(.a)", "y", "may be a use"),
        ("func ‸f(_: Int) {}\nfunc f(_: String) {}\nlet n: () = f(mystery)", "y", "overload"),
        ("struct P { var ‸x: Int }\nlet n = mystery(.init(x: 1))", "y", "may be a use"),
        ("func ‸f() {}\nfunc g() {\n  let a = (f() +\n}", "y", "cannot read"),
        ("func ‸f() {}\n#if false\nf()\n#endif", "y", "cannot read"),
        ("#if X\nfunc f() {}\n#else\nfunc ‸f() {}\n#endif", "y", "another build"),
        ("import Mail\nstruct P: Letter { func ‸f() {} }", "y", "may be required by 'Letter'"),
        ("class A: Base { override func ‸f() {} }", "y", "overrides"),
        ('struct P: CustomStringConvertible { var ‸description = "" }', "y", "belongs to 'Swift'"),
        ("let n = [1].co‸unt", "y", "belongs to 'Swift'"),
        ("@propertyWrapper struct W { var ‸wrappedValue = 1 }", "y", "by this name"),
        ("class A { @objc func ‸f() {} }", "y", "@objc"),
        ("func f() { let ‸a = 1; let b = 2 }", "b", "declared twice"),
        ("let b = 1\nfunc f() { let ‸a = 1; print(a, b) }", "b", "mean something else"),
        ("struct P { var ‸a = 1; func f(b: Int) { print(a) } }", "b", "mean something else"),
        ("struct P { var ‸a = 1, b = 2 }", "b", "clash with 'P.b'"),
        ("class A { func ‸f() {} }\nclass B: A { func g() {} }", "g", "clash with 'B.g()'"),
        ("func f(‸a: Int) {}\nfunc f(b: Int) {}", "b", "clash"),
        ("struct ‸A {}\nvar log: Logger?", "Logger", "mean something else"),
        ("let ‸a = 1", "two words", "not a Swift identifier"),
        ("let ‸a = 1", "", "not a Swift identifier"),
        ("let ‸a = 1", "self", "meaning of its own"),
    ],
)
async def test_a_refusal_says_why_and_changes_nothing(marked, text, name, reason):
    file = marked(text)
    before = await file.ask(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
    with pytest.raises(JsonRpcException, match=re.escape(reason)):
        await rename(file, name)
    assert await file.ask(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL) == before


async def test_preparing_gives_the_word_or_refuses_at_once(marked):
    file = marked("func f(‸a: Int) {}")
    prepared = await file.ask(types.TEXT_DOCUMENT_PREPARE_RENAME)
    assert (file.slice(prepared.range), prepared.placeholder) == ("a", "a")
    with pytest.raises(JsonRpcException, match="declaration is not known"):
        await marked("let a = myst‸ery").ask(types.TEXT_DOCUMENT_PREPARE_RENAME)
    with pytest.raises(JsonRpcException, match="may be required by 'Letter'"):
        await marked("struct P: Letter { func ‸f() {} }").ask(types.TEXT_DOCUMENT_PREPARE_RENAME)


@pytest.mark.parametrize(
    "text",
    [
        "struct P { var «‸x»: Int }\nlet n = mystery(.init(x: 1, port: 2))",
        "struct P { var «‸x» = 0; init(y: Int) {} }\nlet n = mystery(.init(x: 1))",
    ],
)
async def test_a_label_that_fits_no_memberwise_initializer_is_no_obstacle(marked, text):
    file = marked(text)
    assert await rename(file) == (renamed(file), "")


IDENTIFIER = "The remote call identifier changes for 'Shop.place(_:to:)'."
PLACE = actor("distributed func place(_ order: Order, to box: Count) {}") + (
    "typealias Count = Int\nstruct Order: Codable { var total: Int; var twice: Int { 2 } }\n"
    "enum Size: String { case small }\nenum Pay: Codable { case card(number: Int) }"
)


@pytest.mark.parametrize(
    ("word", "warning"),
    [
        ("place", IDENTIFIER),
        ("to box", IDENTIFIER),
        ("Shop", IDENTIFIER),
        ("Order", IDENTIFIER),
        ("box", ""),
        ("Count", ""),
        ("twice", ""),
        ("total", "The coding key of 'Order.total' changes from 'total' to 'fresh'."),
        ("small", "The raw value of 'Size.small' changes from 'small' to 'fresh'."),
        ("number", "The coding key of 'Pay.card' changes from 'number' to 'fresh'."),
    ],
)
async def test_a_change_on_the_wire_needs_confirming(marked, word, warning):
    assert (await rename(marked(PLACE.replace(word, f"‸{word}", 1))))[1] == warning


@pytest.mark.parametrize(
    ("choice", "is_made"), [("Rename", True), ("Cancel", False), (None, False)]
)
async def test_the_answer_to_the_warning_decides(marked, editor, choice, is_made):
    editor.choice = choice
    file = marked(PLACE.replace("place", "‸place"), editor)
    answer = await file.ask(types.TEXT_DOCUMENT_RENAME, new_name="fresh")
    assert editor.questions.pop().startswith(IDENTIFIER)
    assert (answer is not None and file.document.uri in answer.changes) == is_made


async def test_rename_crosses_modules_and_packages(tmp_path):
    files = {
        "Core/Store": "public protocol Store { func «‸save»() }",
        "Disk/File": "open class File { public func «save»() {} }",
        "App/Adopt": "import Core\nimport Disk\nextension File: Store {}",
        "Other/Own": "func f(m: Mystery) { m.save() }",
    }
    texts = write_package(tmp_path, files)
    (tmp_path / "Demo").mkdir()
    texts |= write_package(
        tmp_path / "Demo", {"Demo/Use": "import Core\nfunc f(s: any Store) { s.«save»() }"}
    )
    manifest = tmp_path / "Demo/Package.swift"
    manifest.write_text(
        manifest.read_text().replace("targets:", 'dependencies: [.package(path: "..")], targets:')
    )
    async with start_editor(root=tmp_path, adjust=like_vscode) as editor:
        file = Marked(editor, texts)
        assert await rename(file) == (renamed(file), "")
