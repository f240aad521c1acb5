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
class Derived: Remote {{ init(n: Int) {{}} }}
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
        ("_ = Derived(n: 1)", "Remote"),
        ("_ = [Widget]()", "Widget"),
    ],
)
def test_what_cannot_be_compiled_stops_only_the_path_that_reaches_it(swift, statement, named):
    run = swift.load(UNAVAILABLE.format(statement)).run()
    assert (run.output, run.cause) == ("past\n", "UNSUPPORTED")
    assert named in run.message
    assert run.line is not None


REWRITTEN = """@resultBuilder enum Sum { static func buildBlock(_ n: Int) -> Int { n + 100 } }
@propertyWrapper struct Same<T> { var wrappedValue: T }
struct Holder { @Sum var made: Int }
struct Layered { @Same @Same var n = 1 }
@Traced func traced() -> Int { 1 }
struct Token: ~Copyable { var n = 1; deinit { print("gone") } }
struct Masked: Foreign { var secret = 1 }
struct Twice {
    var half: Int
    var whole: Int { @storageRestrictions(initializes: half) init { half = newValue } get { half } }
    init() { whole = 2 }
}
"""


@pytest.mark.parametrize(
    ("expression", "named"),
    [
        ("Holder(made: 1).made", "result builder"),
        ("Layered().n", "composed"),
        ("traced()", "@Traced"),
        ("Token().n", "deinit"),
        ("Masked()", "Foreign"),
        ("Twice().half", "'init' accessor"),
        ("stride(from: 0, to: 1, by: 1)", "private fields"),
        ('{ (text: String) in consume text }("")', "consume"),
    ],
)
def test_what_the_text_alone_would_get_wrong_is_not_run(swift, expression, named):
    run = swift.load(REWRITTEN + f"func main() {{ print({expression}) }}").run()
    assert (run.output, run.cause) == ("", "UNSUPPORTED")
    assert named in run.message


def test_a_refused_operation_that_is_no_call_has_its_own_line(swift):
    source = """func nothing() {}
    func test() -> Bool {
        nothing is () throws -> Void
    }
    func main() { _ = test() }"""
    run = swift.load(source).run()
    assert (run.cause, run.line) == ("UNSUPPORTED", 3)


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


def test_reading_an_unowned_reference_to_a_dead_object_traps(swift):
    source = """final class Owner { var name = "a" }
    struct Pet { unowned let owner: Owner }
    func main() {
        let pet = Pet(owner: Owner())
        print(pet.owner.name)
    }"""
    run = swift.load(source).run()
    assert (run.cause, run.line) == ("TRAP", 5)
    assert "unowned" in run.message
