"""The tree that each kind of syntax gives."""

import pytest
from syntax.shapes import located_nodes, shape, shape_of

from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.parser import parse_file, parse_type
from actorlens_analysis.syntax.walk import children

EXPRESSIONS = [
    ("a + b * c = d", "Sequence(a [OperatorTail(+ b), OperatorTail(* c), OperatorTail(= d)])"),
    ("a ? b : c ?? d", "Sequence(a [TernaryTail(b c), OperatorTail(?? d)])"),
    ("a as? B ?? c", "Sequence(a [CastTail(as? B), OperatorTail(?? c)])"),
    ("try? await a + b", "Sequence(Marked(try? Marked(await a)) [OperatorTail(+ b)])"),
    ("-a.b! + c...", "Sequence(Prefix(- Postfix(Member(a b) !)) [OperatorTail(+ Postfix(c ...))])"),
    ("a?.b[0]!(x: 1)", "Call(Postfix(Subscript(Member(Postfix(a ?) b) [0]) !) [x: 1])"),
    ("f(a) { } more: { $1 }", "Call(f [a] [Closure({}), more: Closure(2 {$1})])"),
    ("f { } { }", "Call(Call(f [Closure({})]) [Closure({})])"),
    ("xs[i] { }", "Subscript(xs [i] [Closure({})])"),
    ("t.0.1", "Member(Member(t 0) 1)"),
    (".some(1)", "Call(Member(some) [1])"),
    ("A.init(a:_:)", "Member(A init [a, _])"),
    ("[1, 2,]", "Array([1, 2])"),
    ("[:]", "Dictionary()"),
    ('["a": 1]', 'Dictionary([["a", 1]])'),
    ("reduce(0, +)", "Call(reduce [0, +])"),
    ("#expect<T>(a) { }", "Macro(expect [T] [a] [Closure({})])"),
    (r"\.a?.b[0]", "KeyPath(Subscript(Member(Postfix(Member(KeyPathRoot() a) ?) b) [0]))"),
    (r"\A?.?.b", "KeyPath(OptionalType(A) Member(Postfix(KeyPathRoot() ?) b))"),
    ("[3 of Int]()", "Call(Type(InlineArrayType(IntegerType(3) Int)))"),
    ("[any P & Q]()", "Call(Array([Type(PrefixedType(any CompositionType([P, Q])))]))"),
    ("[(Int) async -> Void]()", "Call(Array([Type(FunctionType([Int] Effects(is_async) Void))]))"),
    ("Swift::print(x.Other::y)", "Call(Member(Swift print) [Member(x y)])"),
    (
        "{ [weak self, a = b] (x: Int..., _ y) async throws -> Int in x }",
        "Closure([Capture(weak self), Capture(a b)] [ClosureParameter(x Int is_variadic), "
        "ClosureParameter(y)] Effects(is_async throws) Int {x})",
    ),
    (
        "{ @MainActor a, b in }",
        "Closure([Attribute(MainActor)] [ClosureParameter(a), ClosureParameter(b)] {})",
    ),
    (
        r'{ $0; { $3 }; if a { "\($1)" } }',
        'Closure(2 {$0; Closure(4 {$3}); If([a] {"Interpolation([$1])"})})',
    ),
    (
        "x = if a { 1 } else if b { 2 } else { 3 }",
        "Sequence(x [OperatorTail(= If([a] {1} If([b] {2} {3})))])",
    ),
    (
        "f(repeat each x, consume y, unsafe z)",
        "Call(f [Marked(repeat Marked(each x)), Marked(consume y), Marked(unsafe z)])",
    ),
]

STATEMENTS = [
    (
        "guard let a, var b: Int = c, case .d(let e)? = f, #unavailable(iOS 13) else { return }",
        "Guard([OptionalBinding(let a), OptionalBinding(var b Int c), "
        "CaseCondition(Postfix(Call(Member(d) [Binding(let e)]) ?) f), "
        "Availability(is_negated)] {Exit(return)})",
    ),
    (
        "for try await case let x? in xs where x > 0 { continue }",
        "For(has_try has_await has_case Binding(let Postfix(x ?)) xs Sequence(x "
        "[OperatorTail(> 0)]) {Jump(continue)})",
    ),
    ("for var (a, _): Pair in xs { }", "For(Binding(var Tuple([a, _])) Pair xs {})"),
    ("outer: repeat { break outer } while a", "Labeled(outer Repeat({Jump(break outer)} a))"),
    (
        "do throws(E) { throw e } catch is A, .b where c { } catch where d { } catch { }",
        "Do(Effects(throws E) {Exit(throw e)} [CatchClause([CaseItem(Is(A)), "
        "CaseItem(Member(b) c)] {}), CatchClause([CaseItem(Binding(let error) d)] {}), "
        "CatchClause({})])",
    ),
    (
        "switch a { case 1, 2 where b: f(); fallthrough @unknown default: break }",
        "Switch(a [SwitchCase([CaseItem(1), CaseItem(2 b)] {Call(f); Jump(fallthrough)}), "
        "SwitchCase({Jump(break)})])",
    ),
    ("defer { yield &a; discard self }", "Defer({Exit(yield Prefix(& a)); Exit(discard self)})"),
]

DECLARATIONS = [
    ("@testable import struct A.B", "Import([Attribute(testable)] struct [A, B])"),
    (
        "@A.B<C>(d: 1) private(set) static var a: Int = 1, (b, c) = d",
        "Variable([Attribute(A.B [C] d: 1)] [Modifier(private set), Modifier(static)] var "
        "[Binding(a Int 1), Binding(Tuple([b, c]) d)])",
    ),
    ("var a: Int { 1 }", "Variable(var [Binding(a Int [Accessor(get {1})])])"),
    (
        "var a: Int { get async throws(E) { 1 } nonmutating set(new) { } }",
        "Variable(var [Binding(a Int [Accessor(get Effects(is_async throws E) {1}), "
        "Accessor([Modifier(nonmutating)] set new {})])])",
    ),
    (
        "distributed func f<each T: P, let n: Int>(_ a: inout Int, b: T... = 1) rethrows -> R "
        "where T == U",
        "Function([Modifier(distributed)] func f [GenericParameter(T P each), "
        "GenericParameter(n Int let)] [Parameter(_ a AttributedType([inout] Int)), Parameter(b "
        "T ... 1)] Effects(rethrows) R [Requirement(T is_same_type U)])",
    ),
    ("func `a b`() {}", "Function(func a b {})"),
    ("func ==<T>(a: T) {}", "Function(func == [GenericParameter(T)] [Parameter(a T)] {})"),
    (
        "struct S<T>: P, ~Copyable where T: Q { init?() {}; deinit {}; subscript(i: Int) -> T "
        "{ get } }",
        "Type(struct S [GenericParameter(T)] [P, PrefixedType(~ Copyable)] [Requirement(T Q)] "
        "[Function(init init ? {}), Function(deinit deinit {}), Function(subscript subscript "
        "[Parameter(i Int)] T [Accessor(get)])])",
    ),
    (
        "protocol P<A>: class { associatedtype A: B = C; var a: Int { get set } }",
        "Type(protocol P [GenericParameter(A)] [AnyObject] [Alias(associatedtype A [B] C), "
        "Variable(var [Binding(a Int [Accessor(get), Accessor(set)])])])",
    ),
    (
        "enum E { indirect case a(x: Int = 1, E), b = 2 }",
        "Type(enum E [Case([Modifier(indirect)] [CaseElement(a [TupleTypeElement(x Int 1), "
        "E]), CaseElement(b 2)])])",
    ),
    (
        "extension [Int]: @retroactive P where n == 3 { #members }",
        "Extension(ArrayType(Int) [AttributedType([Attribute(retroactive)] P)] [Requirement(n "
        "is_same_type IntegerType(3))] [Macro(members)])",
    ),
    ("typealias A<T> = B<T>", "Alias(typealias A [GenericParameter(T)] NamedType(B [T]))"),
    (
        'macro m(a: Int) -> Int = #externalMacro(module: "M", type: "T")',
        "Function(macro m [Parameter(a Int)] Int)",
    ),
    ("infix operator <+>: P", "Operator([Modifier(infix)] <+> P)"),
    (
        "precedencegroup P { higherThan: A, Swift.B lowerThan: C associativity: left "
        "assignment: true }",
        "PrecedenceGroup(P [A, B] [C] left is_assignment)",
    ),
]

TYPES = [
    (
        "A.B<C, D?>.Type!",
        "OptionalType(NamedType(NamedType(A B [C, OptionalType(D)]) Type) is_implicitly_unwrapped)",
    ),
    ("[A: [B]]", "DictionaryType(A ArrayType(B))"),
    ("(a: Int, B)", "TupleType([TupleTypeElement(a Int), B])"),
    (
        "(_ a: inout A, B...) async throws(E) -> (C) -> D",
        "FunctionType([TupleTypeElement(_ AttributedType([inout] A)), TupleTypeElement(B "
        "is_variadic)] Effects(is_async throws E) FunctionType([C] D))",
    ),
    ("any P & ~Q", "PrefixedType(any CompositionType([P, PrefixedType(~ Q)]))"),
    ("some P<Int>?", "PrefixedType(some OptionalType(NamedType(P [Int])))"),
    (
        "sending @Sendable @convention(c) () -> Void",
        "AttributedType([sending] [Attribute(Sendable), Attribute(convention c)] "
        "FunctionType(Void))",
    ),
    (
        "nonisolated(nonsending) () async -> Void",
        "AttributedType([nonisolated(nonsending)] FunctionType(Effects(is_async) Void))",
    ),
    (
        "[2 of InlineArray<-3, _>]",
        "InlineArrayType(IntegerType(2) NamedType(InlineArray [IntegerType(-3), _]))",
    ),
    ("(repeat each T)", "TupleType([PrefixedType(repeat PrefixedType(each T))])"),
]


@pytest.mark.parametrize(("text", "expected"), EXPRESSIONS + STATEMENTS + DECLARATIONS)
def test_shape(text, expected):
    assert shape_of(text) == expected


@pytest.mark.parametrize(("text", "expected"), TYPES)
def test_shape_of_type(text, expected):
    assert shape(parse_type(text)) == expected


@pytest.mark.parametrize("text", ["", " ", "Int Int", "Int\nInt", "Int;", "[Int", "1 + 2", "{}"])
def test_parse_type_takes_exactly_one_type(text):
    assert parse_type(text) is None


@pytest.mark.parametrize(
    ("text", "is_float"),
    [("1_000", False), ("0xE", False), ("0b1", False), ("1e3", True), ("0x1.8p-3", True)],
)
def test_numbers_know_whether_they_are_floats(text, is_float):
    literal = parse_file(text).members[0].node
    assert (literal.text, literal.is_float) == (text, is_float)


def test_positions_count_code_points_from_the_enclosing_member():
    text = '// 😀\nstruct S {\n  @a func `f`() { g("é\\(x)") }\n}'
    outer = parse_file(text).members[0]
    inner = outer.node.members[0]
    assert (outer.offset, outer.node.brace, inner.offset, inner.node.start) == (5, 9, 13, 0)
    located = located_nodes(parse_file(text))
    words = [text[start:end] for node, (start, end), _ in located if isinstance(node, tree.Word)]
    assert words == ["struct", "S", "func", "`f`", "g", "x"]


def test_children_enter_bodies_and_thrown_types_but_not_members():
    struct = parse_file("struct S { func f() throws(E) { g() } }").members[0].node
    assert [shape(child) for child in children(struct)] == ["struct", "S"]
    *_, thrown, body = children(struct.members[0].node)
    assert shape(thrown) == "E"
    assert list(children(body)) == [body.block]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_every_line_end_separates_statements_and_ends_comments(line_end):
    text = "\ufeff#!/usr/bin/env swift {\na // {\n(b) /* { /* } */\n*/ c".replace("\n", line_end)
    assert shape_of(text) == "a; Tuple([b]); c"
