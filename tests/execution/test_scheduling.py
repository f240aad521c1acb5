"""What swiftc cannot answer for us: one order, a virtual clock, and calls that never end."""

SOURCE = """
actor Log { var lines: [Int] = []; func add(_ line: Int) { lines.append(line) } }
distributed actor Desk {
    var waiting: CheckedContinuation<Void, Never>?
    func wait() async { await withCheckedContinuation { waiting = $0 } }
    distributed func stuck() async {
        let helper = Task { await wait() }
        await helper.value
    }
    distributed func beating() async {
        Task { while true { try await Task.sleep(for: .seconds(1)) } }
        await wait()
    }
    distributed func race() async -> [Int] {
        let log = Log()
        await withTaskGroup(of: Void.self) { group in
            for number in 1...3 {
                group.addTask { await log.add(number); await Task.yield(); await log.add(-number) }
            }
        }
        return await log.lines
    }
    distributed func nap() async throws -> Int64 {
        try await ContinuousClock().measure { try await Task.sleep(for: .seconds(86400)) }
            .components.seconds
    }
}
"""


def test_tasks_interleave_in_one_order_and_sleep_takes_no_time(results):
    assert results(SOURCE, "race", "nap", "race") == [
        [1, 2, 3, -1, -2, -3],
        86400,
        [1, 2, 3, -1, -2, -3],
    ]


def test_a_call_that_cannot_finish_says_who_waits_for_what(results):
    (outcome,) = results(SOURCE, "stuck", timeout=600)
    assert outcome["timeout"] and outcome["stalled"]
    assert outcome["message"].splitlines() == [
        "the call can never finish, since every task waits:",
        "  at A.swift:7, the call waits for the task made at A.swift:6",
        "  at A.swift:4, the task made at A.swift:6 waits for a continuation to be resumed",
    ]


def test_a_heartbeat_does_not_hide_it(results):
    (outcome,) = results(SOURCE, "beating", timeout=600)
    assert "waits for a continuation to be resumed" in outcome["message"]
