"""Sources that would make a careless analysis recurse without end, or take exponential time.

Each has a distributed method `A.f`.
"""

from support.programs import SYSTEM


def each(template, count, start=1, between="\n"):
    """`@` stands for each number, and `#` for the one before it."""
    numbers = range(start, start + count)
    return between.join(template.replace("@", str(n)).replace("#", str(n - 1)) for n in numbers)


def sending(declarations, sent):
    method = f"distributed func f(x: {sent}) -> {sent} {{ x }}"
    return f"{SYSTEM}{declarations}\ndistributed actor A {{ {method} }}\n"


def doing(statements, declarations=""):
    method = f"distributed func f() async throws {{\n{statements}\n}}"
    return f"{SYSTEM}{declarations}\ndistributed actor A {{ {method} }}\n"


PAIR = "struct Pair<A: Codable, B: Codable>: Codable { var a: A; var b: B }\n"

CYCLES = {
    "aliases": sending("typealias T = U\ntypealias U = T", "T"),
    "aliases that grow": sending("typealias T<X> = [T<[X]>]", "T<Int>"),
    "protocols": sending("protocol P: Q {}\nprotocol Q: P {}\nstruct S: P {}", "S"),
    "classes": sending("class B: C {}\nclass C: B {}", "B"),
    "classes that grow": sending("class B<T>: B<[T]> {}", "B<Int>"),
    "a class and its member": sending("class B: B.Inner { class Inner: B {} }", "B"),
    "structs": sending("struct S: Codable { var t: T }\nstruct T: Codable { var s: S }", "S"),
    "structs that grow": sending("struct S<T: Codable>: Codable { var s: [S<[T]>] }", "S<Int>"),
    "raw values": sending("enum E: E, Codable { case a }", "E"),
    "associated types": sending(
        "protocol P { associatedtype X: P where X.X == [X] }\nstruct S: P { typealias X = S.X }",
        "S.X.X",
    ),
    "conditional conformances": sending(
        "struct S<T> {}\nextension S: Codable where S<[T]>: Codable {}", "S<Int>"
    ),
    "the system": "import Distributed\n"
    "distributed actor A { typealias ActorSystem = B.ActorSystem; distributed func f() {} }\n"
    "distributed actor B { typealias ActorSystem = A.ActorSystem }\n",
    "initial values": doing("_ = a", "let a = b\nlet b = a"),
    "precedence groups": doing(
        "_ = 1 <+> 2 <-> 3",
        "precedencegroup P { higherThan: Q }\nprecedencegroup Q { higherThan: P }\n"
        "infix operator <+>: P\ninfix operator <->: Q",
    ),
    "wrappers": doing(
        "_ = W().wrappedValue", "@propertyWrapper struct W { @W var wrappedValue = 1 }"
    ),
}

DOUBLINGS = {
    "tuple aliases": sending("typealias T0 = Int\n" + each("typealias T@ = (T#, T#)", 60), "T60"),
    "generic aliases": sending(
        PAIR + "typealias T0 = Int\n" + each("typealias T@ = Pair<T#, T#>", 60), "T60"
    ),
    "applied aliases": sending(
        PAIR
        + "typealias T0<X: Codable> = Pair<X, X>\n"
        + each("typealias T@<X: Codable> = T#<T#<X>>", 30),
        "T30<Int>",
    ),
    "structs": sending(
        "struct S0: Codable { var a: Int }\n"
        + each("struct S@: Codable { var a: S#; var b: S# }", 80),
        "S80",
    ),
    "empty structs": sending(
        "struct S0: Codable {}\n" + each("struct S@: Codable { var a: S#; var b: S# }", 80), "S80"
    ),
    "enums": sending(
        "enum E0: Codable { case a }\n" + each("enum E@: Codable { case a(E#), b(E#) }", 80), "E80"
    ),
    "arrays": sending(
        "struct S0: Codable {}\n" + each("struct S@: Codable { var a: [S#]; var b: [S#] }", 80),
        "S80",
    ),
    "generic fields": sending(
        PAIR
        + "struct S0<T: Codable>: Codable { var a: T }\n"
        + each("struct S@<T: Codable>: Codable { var a: S#<Pair<T, T>> }", 60),
        "S60<Int>",
    ),
    "protocols": sending(
        "protocol P0 {}\nprotocol Q0 {}\n"
        + each("protocol P@: P#, Q# {}\nprotocol Q@: P#, Q# {}", 60)
        + "\nstruct S: P60 {}",
        "S",
    ),
    "compositions": sending(
        "protocol P0 {}\n" + each("typealias P@ = P# & P#", 60) + "\nstruct S: P60, Codable {}", "S"
    ),
    "tuple variables": doing("let a0 = 1\n" + each("let a@ = (a#, a#)", 60) + "\nprint(a60)"),
    "generic variables": doing(
        "let a0 = 1\n" + each("let a@ = Pair(a: a#, b: a#)", 60) + "\nprint(a60)", PAIR
    ),
    "generic functions": doing(
        "g60(1)", "func g0<T>(_ x: T) {}\n" + each("func g@<T>(_ x: T) { g#((x, x)) }", 60)
    ),
    "defers": doing(each("do { defer { print(@) }; if Bool.random() { return }", 40) + "}" * 40),
}

CHAINS = {
    "aliases": sending("typealias T0 = Int\n" + each("typealias T@ = T#", 3000), "T3000"),
    "array aliases": sending("typealias T0 = Int\n" + each("typealias T@ = [T#]", 3000), "T3000"),
    "structs": sending(
        "struct S0: Codable {}\n" + each("struct S@: Codable { var a: S# }", 3000), "S3000"
    ),
    "classes": sending("class C0: Codable {}\n" + each("class C@: C# {}", 3000), "C3000"),
    "protocols": sending(
        "protocol P0: Codable {}\n" + each("protocol P@: P# {}", 3000) + "\nstruct S: P3000 {}", "S"
    ),
    "globals": doing("print(a3000)", "let a0 = 1\n" + each("let a@ = a#", 3000)),
    "optionals": sending("", "Int" + "?" * 5000),
    "nested arrays": sending("", "[" * 5000 + "Int" + "]" * 5000),
    "function types": sending("", "(Int) -> " * 5000 + "Int"),
    "member types": sending("struct S: Codable { typealias T = S }", "S" + ".T" * 5000),
    "sums": doing("print(" + each("@", 5000, between=" + ") + ")"),
    "mixed sums": doing("print(" + each("-@.0 * (@ + 1)", 60, between=" + ") + ")"),
    "calls": doing("print([1]" + ".map { $0 + 1 }" * 2000 + ")"),
    "nested calls": doing("print(" + "max(1, " * 200 + "2" + ")" * 200 + ")"),
    "nested closures": doing("print(" + "[1].map { _ in " * 60 + "2" + " }" * 60 + ")"),
    "nested literals": doing("print(" + "[1: " * 200 + "2" + "]" * 200 + ")"),
    "conditionals": doing("print(" + "false ? 1 : " * 5000 + "2)"),
    "else branches": doing(each("if Bool.random() { print(@) }", 3000, between=" else ")),
    "marks": doing("print(" + "try " * 5000 + "1)"),
    "digits": doing("print(" + "9" * 20_000 + ")"),
}
