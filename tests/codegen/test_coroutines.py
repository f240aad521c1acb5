"""An `async` function can suspend with its state intact, and its callers wait for it."""

DRIVER = """
final class Gate {
    let waiting: _Pointer<_Pointer<UInt8>> = Builtin.allocate(1)
    deinit { Builtin.deallocate(waiting) }
    func pass() async { await Builtin.suspend(waiting) }
    func open() { Builtin.resume(Builtin.load(waiting)) }
}
struct Late: Error { let text: String }

func inner(_ gate: Gate, _ name: String) async throws -> String {
    let held = name + "!"
    await gate.pass()
    print("resumed", held)
    await gate.pass()
    throw Late(text: held)
}

func outer(_ gate: Gate) async {
    defer { print("outer ends") }
    do { print(try await inner(gate, "inner")) } catch { print(error) }
}

func main() {
    let gate = Gate()
    let body: () async -> Void = { await outer(gate) }
    let task = Builtin.start(body)
    print("suspended")
    gate.open()
    print("suspended again")
    gate.open()
    Builtin.finish(task)
}
"""


def test_callers_resume_once_what_they_await_has_ended(swift):
    assert swift.load("", DRIVER).run().output.splitlines() == [
        "suspended",
        "resumed inner!",
        "suspended again",
        'Late(text: "inner!")',
        "outer ends",
    ]


def test_an_entry_that_nothing_can_resume_says_so(swift):
    driver = DRIVER[: DRIVER.index("func main")] + "func main() async { await Gate().pass() }"
    run = swift.load("", driver).run()
    assert run.cause == "TRAP"
    assert "suspended" in run.message
