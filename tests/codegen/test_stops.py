"""A run that cannot go on says why, at the user's line, and only if it gets there."""

import pytest


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("_ = Int.max + numbers[0]", "overflow"),
        ("_ = numbers[1]", "index"),
        ("_ = 1 / (numbers[0] - 1)", "zero"),
        ("_ = numbers.dropFirst().first!", "nil"),
        ("_ = numbers as Any as! String", "cast"),
    ],
)
def test_a_trap_inside_the_library_has_the_users_line(swift, statement, message):
    run = swift.load(f"func main() {{\n    let numbers = [1]\n    {statement}\n}}").run()
    assert (run.cause, run.line) == ("TRAP", 3)
    assert message in run.message


def test_the_line_goes_back_to_the_callers_once_a_closure_returns(swift):
    source = """func main() {
        precondition(false,
            String(1 + 1))
    }"""
    assert swift.load(source).run().line == 2


def test_recursion_without_end_overflows_the_stack(swift):
    source = "func down(_ n: Int) -> Int { down(n) &+ 1 }\nfunc main() { _ = down(0) }"
    run = swift.load(source).run()
    assert (run.cause, run.line) == ("STACK_OVERFLOW", 1)


def test_a_loop_without_end_is_interrupted(swift):
    run = swift.load("func main() {\n    while true {}\n}").run(seconds=0.05)
    assert (run.cause, run.line) == ("TIMEOUT", 2)


UNAVAILABLE = """import Elsewhere
class Base {{}}
class Derived: Base {{}}
final class Child {{ weak var parent: Child? }}
func risky(_ go: Bool) {{
    if go {{ {} }}
    print("past")
}}
func main() {{ risky(false); risky(true) }}
"""


@pytest.mark.parametrize(
    ("statement", "named"),
    [
        ("consultOracle()", "consultOracle"),
        ("_ = Derived()", "inheritance"),
        ("_ = Child().parent", "weak"),
        ("_ = [Widget]()", "Widget"),
    ],
)
def test_what_cannot_be_compiled_stops_only_the_path_that_reaches_it(swift, statement, named):
    run = swift.load(UNAVAILABLE.format(statement)).run()
    assert (run.output, run.cause) == ("past\n", "UNSUPPORTED")
    assert named in run.message
    assert run.line is not None


def test_a_users_declaration_never_becomes_a_native_symbol(swift):
    source = """enum _Host { static func getpid() -> Int }
    func main() { _ = _Host.getpid() }"""
    assert "actorlens_getpid" not in swift.load(source).compile().text
    assert swift.run().cause == "UNSUPPORTED"


def test_names_and_strings_stay_text(swift):
    source = r"""func größe() -> String { "\"\\00 \0 \n} é" }
    func main() { print(größe()) }"""
    assert swift.load(source).run().output == '"\\00 \0 \n} é\n'


def test_a_global_that_needs_itself_traps(swift):
    source = """enum Loop { static let value: Int = again() }
    func again() -> Int { Loop.value }
    func main() { _ = Loop.value }"""
    run = swift.load(source).run()
    assert run.cause == "TRAP"
    assert "Loop.value" in run.message
