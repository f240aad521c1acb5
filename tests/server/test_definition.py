import pytest
from lsprotocol import types
from support.editor import start_editor
from support.navigation import Marked, write_package

pytestmark = pytest.mark.asyncio(loop_scope="session")

DEFINITIONS = [
    "func f(«n»: Int) -> Int { ‸n }",
    "func f(n: Int) { let «n» = n + 1; print(n‸) }",
    "func f(«n»: Int) { let n = ‸n + 1 }",
    "func f(«n»: Int?) { guard let n = n else { print(‸n); return } }",
    "func f(«n»: Int?) { if let n { print(‸n) } }",
    "func f(m: Mystery) { m.each { «item» in use(it‸em) } }",
    "func f(m: Mystery) { if case .a(let «x») = m { print(‸x) } }",
    "func f() { «outer»: for _ in 1...2 { break ou‸ter } }",
    "func f() { g‸o(); func «go»() {} }",
    "func f() { struct L { var «a» = 1 }; print(L().‸a) }",
    'func f(_ n: Int) {}\nfunc «f»(_ s: String) {}\nfunc g() { ‸f("") }',
    "func f(a: Int, «to» b: Int) {}\nfunc g() { f(a: 1, t‸o: 2) }",
    "struct P { var «x»: Int }\nlet p = P(‸x: 1)",
    "struct «P» { var x: Int }\nlet p = ‸P(x: 1)",
    "struct P { init() {}; «init»(x: Int) {} }\nlet p = ‸P(x: 1)",
    "struct P {}\ntypealias «Q» = P\nvar q: [‸Q] = []",
    "enum A { struct «B» {} }\nstruct B {}\nvar b: A.‸B?",
    "struct S<«T»> {}\nextension S { func f(_: ‸T) {} }",
    "protocol P { associatedtype «Item» }\nfunc f<T: P>(_: T, _: T.It‸em) {}",
    "enum E { case «a»(Int), b }\n"
    "func f(e: E) { switch e { case .‸a(let n): break; default: break } }",
    "enum E { case «b» }\nenum F { case b }\nlet e: E = .‸b",
    "struct P { var «x» = 1 }\nlet xs = [P()].map(\\.‸x)",
    'let «name» = 1\nlet text = "😀 \\(na‸me)"',
    "struct V { static func «+» (a: V, b: V) -> V { a } }\nlet v = V() ‸+ V()",
    "@propertyWrapper struct «W» { var wrappedValue: Int }\nstruct S { @‸W var n = 1 }",
    "@Resolvable protocol «G»: DistributedActor {}\nvar stub: $‸G<S>?",
    "func «f»() {}\n#if os(Windows)\nfunc g() { ‸f() }\n#endif",
    # Half-typed.
    "struct P { var «x» = 1 }\nfunc f(p: P) {\n  let a = (\n}\nfunc g(p: P) {\n  print(p.‸x)\n"
    "  if p.\n}",
    "func «f»(a: Int) {}\nfunc g() {\n  ‸f(a: 1)\n  if true {\n}",
    # No answer is better than a guess.
    "struct P { var x = 1 }\nfunc f(m: Mystery) { m.‸x }",
    "func f(_ n: Int) {}\nfunc f(_ s: String) {}\nfunc g(m: Mystery) { ‸f(m.value) }",
    "extension Array { func first(of n: Int) {} }\nlet n = [1].fi‸rst(where: { $0 > 1 })",
    "func f() {}\n#if os(Windows)\nfunc f() {}\nfunc g() { ‸f() }\n#endif",
    "let n = 1 // ‸n",
]


@pytest.mark.parametrize("text", DEFINITIONS)
async def test_definition(marked, text):
    file = marked(text)
    found = await file.ask(types.TEXT_DOCUMENT_DEFINITION)
    assert file.marking((each.uri, each.range) for each in found) == file.expected


@pytest.mark.parametrize(
    "text",
    [
        "protocol ‸P {}\nprotocol «Q»: P {}\nstruct «A»: Q {}\nstruct B {}\nextension «B»: P {}",
        "class ‸A {}\nclass «B»: A {}\nclass «C»: B {}\nclass D {}",
        "protocol P { func ‸f(_: Int) }\nextension P { func «f»(_: Int) {} }\n"
        "struct A: P { func «f»(_: Int) {}; func f(_: String) {} }\nstruct B { func f(_: Int) {} }",
        "class A { func f() {} }\nclass B: A { override func «f»() {} }\nfunc g(a: A) { a.‸f() }",
        "protocol P { associatedtype ‸T }\nstruct A: P { typealias «T» = Int }\n"
        "struct B<«T»>: P {}",
    ],
)
async def test_implementation(marked, text):
    file = marked(text)
    found = await file.ask(types.TEXT_DOCUMENT_IMPLEMENTATION)
    assert file.marking((each.uri, each.range) for each in found) == file.expected


async def references(file, *, with_declaration=True):
    context = types.ReferenceContext(with_declaration)
    found = await file.ask(types.TEXT_DOCUMENT_REFERENCES, context=context)
    return file.marking((each.uri, each.range) for each in found)


@pytest.mark.parametrize(
    "text",
    [
        "struct P { var «‸x»: Int }\nstruct Q { var x: Int }\nlet n = P(«x»: 1).«x» + Q(x: 1).x",
        "struct P { «in‸it»() {} }\nlet a = «P»(), b: P = .«init»()",
        "func f(«‸a»: Int) -> Int { «a» }\nlet n = f(«a»: 1)",
        "protocol P { func «f»() }\nstruct A: P { func «‸f»() {} }\nstruct B: P { func f() {} }\n"
        "func g(p: any P, a: A, b: B) {\n  p.«f»(); a.«f»(); b.f()\n  b.\n}",
    ],
)
async def test_references(marked, text):
    file = marked(text)
    assert await references(file) == file.expected


async def test_references_reach_closed_files_and_the_modules_that_import(tmp_path):
    files = {
        "Core/Order": "public struct Or‸der {}",
        "Core/Shop": "var last: «Order»?",
        "App/Main": "import Core\nfunc f(_: Core.«Order») {}",
        "Other/Own": "struct Order {}\nlet order = Order()",
    }
    texts = write_package(tmp_path, files)
    async with start_editor(root=tmp_path) as editor:
        file = Marked(editor, texts)
        assert await references(file, with_declaration=False) == file.expected


async def test_highlights_tell_writes_from_reads(marked):
    file = marked("func f() {\n  var «n» = 1\n  «‸n» += «n»\n  [1].map { n in n }\n  let m = (\n}")
    found = await file.ask(types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT)
    assert file.marking((file.document.uri, each.range) for each in found) == file.expected
    assert [types.DocumentHighlightKind(each.kind).name for each in found] == [
        "Text",
        "Write",
        "Read",
    ]
