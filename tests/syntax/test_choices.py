"""Where a token could play several roles, it gets the one that Swift gives it."""

import pytest
from syntax.shapes import shape_of

ANGLES = [
    ("f(A<B, C>(d))", "Call(f [Call(Name(A [B, C]) [d])])"),
    (
        "f(a < b, c > d)",
        "Call(f [Sequence(a [OperatorTail(< b)]), Sequence(c [OperatorTail(> d)])])",
    ),
    ("f(a<b, c>d)", "Call(f [Sequence(a [OperatorTail(< b)]), Sequence(c [OperatorTail(> d)])])"),
    (
        "a<b && c>(d)",
        "Sequence(a [OperatorTail(< b), OperatorTail(&& c), OperatorTail(> Tuple([d]))])",
    ),
    ("A<B<C>>?.none", "Member(Postfix(Name(A [NamedType(B [C])]) ?) none)"),
    ("A<() -> B,>.c", "Member(Name(A [FunctionType(B)]) c)"),
    ("A<>.self", "Member(A self)"),
    ("a <> b", "Sequence(a [OperatorTail(<> b)])"),
    ("a<<b>>(c)", "Sequence(a [OperatorTail(<< b), OperatorTail(>> Tuple([c]))])"),
    ("func ||<T>() {}", "Function(func || [GenericParameter(T)] {})"),
    ("func <(a: A) {}", "Function(func < [Parameter(a A)] {})"),
]

OPERATORS = [
    ("a-b", "Sequence(a [OperatorTail(- b)])"),
    ("a^.b", "Member(Postfix(a ^) b)"),
    ("a ?.b : .c", "Sequence(a [TernaryTail(Member(b) Member(c))])"),
    ("a as B? ?? c", "Sequence(a [CastTail(as OptionalType(B)), OperatorTail(?? c)])"),
    ("a as B & C", "Sequence(a [CastTail(as CompositionType([B, C]))])"),
    ("a is B && c", "Sequence(a [CastTail(is B), OperatorTail(&& c)])"),
    ("a[...]", "Subscript(a [...])"),
    ("√😀 ≠ é", "Sequence(Prefix(√ 😀) [OperatorTail(≠ é)])"),
    ("a .== b", "Sequence(a [OperatorTail(.== b)])"),
    ("f(Swift::+)", "Call(f [Member(Swift +)])"),
]

SLASHES = [
    ("f(/a{/)", "Call(f [RegexLiteral(/a{/)])"),
    (r"!/a\/[)]/.b", r"Prefix(! Member(RegexLiteral(/a\/[)]/) b))"),
    ("a ?? /^ b/", "Sequence(a [OperatorTail(?? RegexLiteral(/^ b/))])"),
    ('#/\n  a/ "}\n/#', 'RegexLiteral(#/\n  a/ "}\n/#)'),
    ("a / b / c", "Sequence(a [OperatorTail(/ b), OperatorTail(/ c)])"),
    ("a/b/c", "Sequence(a [OperatorTail(/ b), OperatorTail(/ c)])"),
    ("a /= b/c", "Sequence(a [OperatorTail(/= b), OperatorTail(/ c)])"),
    ("a /* b */ /= c/d", "Sequence(a [OperatorTail(/= c), OperatorTail(/ d)])"),
    ("f(/a, /b)", "Call(f [Prefix(/ a), Prefix(/ b)])"),
    ("f(/a).g(/b)", "Call(Member(Call(f [Prefix(/ a)]) g) [Prefix(/ b)])"),
    ("f(/) / 2", "Sequence(Call(f [/]) [OperatorTail(/ 2)])"),
]

LINE_ENDS = [
    ("a\n.b\n+ c", "Sequence(Member(a b) [OperatorTail(+ c)])"),
    ("a\n-b", "a; Prefix(- b)"),
    ("a\n(b)\n[c]", "a; Tuple([b]); Array([c])"),
    ("a\n{ }", "Call(a [Closure({})])"),
    ("return\na", "Exit(return a)"),
    ("return\n@a func f()", "Exit(return); Function([Attribute(a)] func f)"),
    ("break\na", "Jump(break); a"),
    ("if a { }\n.b", "If([a] {}); Member(b)"),
    ("if a { }\nelse { }", "If([a] {} {})"),
    ("func f()\nasync\nthrows", "Function(func f Effects(is_async throws))"),
    ("func f()\nasync let a", "Function(func f); Variable([Modifier(async)] let [Binding(a)])"),
    ("lazy\nvar a", "Variable([Modifier(lazy)] var [Binding(a)])"),
    ("copy\na", "copy; a"),
]

BRACES = [
    ("if a { b }", "If([a] {b})"),
    ("if a { b } { c }", "If([Call(a [Closure({b})])] {c})"),
    ("while a { b }.c { d }", "While([Member(Call(a [Closure({b})]) c)] {d})"),
    ("guard a { b } else { }", "Guard([Call(a [Closure({b})])] {})"),
    ("var a = b { c }", "Variable(var [Binding(a Call(b [Closure({c})]))])"),
    ("var a = b { didSet { } }", "Variable(var [Binding(a b [Accessor(didSet {})])])"),
    ("var a: B { set.c }", "Variable(var [Binding(a B [Accessor(get {Member(set c)})])])"),
    (
        "var a: B { read { } }",
        "Variable(var [Binding(a B [Accessor(get {Call(read [Closure({})])})])])",
    ),
    ("{ for a in b { } }", "Closure({For(a b {})})"),
    ("{ [a] in b }", "Closure([Capture(a)] {b})"),
    ("{ [a] }", "Closure({Array([a])})"),
    ("{ async in }", "Closure([ClosureParameter(async)] {})"),
    (
        "switch a { case b: c { }\ndefault: { }() }",
        "Switch(a [SwitchCase([CaseItem(b)] {Call(c [Closure({})])}), "
        "SwitchCase({Call(Closure({}))})])",
    ),
]

WORDS = [
    ("f(in: a, default: b, try: c)", "Call(f [in: a, default: b, try: c])"),
    ("a.class.default.init", "Member(Member(Member(a class) default) init)"),
    ("`if` = actor", "Sequence(if [OperatorTail(= actor)])"),
    ("open(some, any, each)", "Call(open [some, any, each])"),
    ("consume(a); yield(a); unsafe.b", "Call(consume [a]); Call(yield [a]); Member(unsafe b)"),
    ("for each in copy { }", "For(each copy {})"),
    ("await(a)", "Marked(await Tuple([a]))"),
    ("f(a ? b : c)", "Call(f [Sequence(a [TernaryTail(b c)])])"),
    (
        "func f(for a: A, isolated b: B)",
        "Function(func f [Parameter(for a A), Parameter(isolated b B)])",
    ),
    ("func f(isolated _ a: A)", "Function(func f [Parameter(_ a AttributedType([isolated] A))])"),
    (
        "class A { class B { }; class func f() }",
        "Type(class A [Type(class B), Function([Modifier(class)] func f)])",
    ),
    (
        "enum E { case some(A), open }",
        "Type(enum E [Case([CaseElement(some [A]), CaseElement(open)])])",
    ),
    (
        "switch a { case b: prefix\ncase borrowing c: d }",
        "Switch(a [SwitchCase([CaseItem(b)] {prefix}), "
        "SwitchCase([CaseItem(Binding(borrowing c))] {d})])",
    ),
    (
        "typealias F = @escaping(A) -> B",
        "Alias(typealias F AttributedType([Attribute(escaping)] FunctionType([A] B)))",
    ),
    ("@available (a) func f()", "Function([Attribute(available a)] func f)"),
]


@pytest.mark.parametrize(
    ("text", "expected"), ANGLES + OPERATORS + SLASHES + LINE_ENDS + BRACES + WORDS
)
def test_choice(text, expected):
    assert shape_of(text) == expected
