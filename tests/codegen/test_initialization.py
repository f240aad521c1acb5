"""Code that leaves something without a value is refused, and all that Swift accepts still runs."""

import pytest

TYPES = """struct Failure: Error {}
func risky() throws -> Int { 1 }
let yes = [true][0]
"""


@pytest.mark.parametrize(
    ("source", "named"),
    [
        ("func main() { let n: Int; print(n) }", "'n' may be used before"),
        ('func main() { var s: String; s += "a" }', "'s' may be used before"),
        ("func main() { let n: Int; if yes { n = 1 }; print(n) }", "'n' may be used before"),
        (
            "func main() { let n: Int; switch 1 { case 1: n = 1; default: break }; print(n) }",
            "'n' may be used before",
        ),
        ("struct S { var a: Int; init() { a += 1 } }; func main() { _ = S() }", "'a' may be used"),
        (
            "class C { let a, b: Int; init() { a = 1 } }; func main() { _ = C() }",
            "an initializer of 'C' can leave 'b' unset",
        ),
        (
            "struct S { let a: Int; init() { if yes { return }; a = 1 } }; func main() { _ = S() }",
            "can leave 'a' unset",
        ),
    ],
)
def test_refused(swift, source, named):
    run = swift.load(TYPES + source).run()
    assert (run.cause, run.line) == ("UNSUPPORTED", 4)
    assert named in run.message


def test_an_assignment_that_cannot_be_checked_is_named_for_what_it_is(swift):
    source = "struct S { let a: Int; init() { a = oracle(); print(a) } }; func main() { _ = S() }"
    assert "'oracle'" in swift.load(source).run().message


def test_accepted(swift):
    source = """struct S {
        let a: Int
        var pair: (Int, Int)
        var maybe: Int?
        init?(_ n: Int) throws {
            guard n > 0 else { return nil }
            if n > 9 { throw Failure() } else if n > 8 { fatalError() } else { a = n }
            pair.0 = a
            pair.1 = a
        }
    }
    func main() {
        let a, b, c, d, e: Int
        while true { if yes { a = 1; break } }
        do { b = [2].map { $0 }[0]; _ = try risky() } catch { print("never") }
        do { c = try risky() } catch { return }
        defer { print(e) }
        switch a { case 0: fallthrough; case 1: d = 4; default: preconditionFailure() }
        e = 5
        print(a, b, c, d, try! S(1)!.pair)
    }"""
    assert swift.load(TYPES + source).run().output == "1 2 1 4 (1, 1)\n5\n"
