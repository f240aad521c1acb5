import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

final class ManualClock: Clock, @unchecked Sendable {
    struct Instant: InstantProtocol {
        var offset: Duration = .zero

        func advanced(by duration: Duration) -> Instant { Instant(offset: offset + duration) }
        func duration(to other: Instant) -> Duration { other.offset - offset }
        static func < (lhs: Instant, rhs: Instant) -> Bool { lhs.offset < rhs.offset }
    }

    private let lock = NSLock()
    private var current = Instant()
    private var sleepers: [(deadline: Instant, continuation: CheckedContinuation<Void, Never>)] = []

    var now: Instant { lock.withLock { current } }
    var minimumResolution: Duration { .zero }
    var sleeperCount: Int { lock.withLock { sleepers.count } }

    func sleep(until deadline: Instant, tolerance: Duration? = nil) async throws {
        await withCheckedContinuation { continuation in
            lock.withLock { sleepers.append((deadline, continuation)) }
        }
    }

    func advance(by duration: Duration) {
        let due = lock.withLock {
            current = current.advanced(by: duration)
            let due = sleepers.filter { $0.deadline <= current }
            sleepers.removeAll { $0.deadline <= current }
            return due
        }
        due.forEach { $0.continuation.resume() }
    }
}

func pause<C: Clock>(_ duration: C.Duration, on clock: C) async throws -> C.Duration where C.Duration == Duration {
    let start = clock.now
    try await Task.sleep(for: duration, clock: clock)
    return start.duration(to: clock.now)
}

distributed actor Reminders {
    let clock = ManualClock()

    distributed func fire(afterHours hours: Int, step: Int) async throws -> String {
        let clock = self.clock
        async let waited = pause(.seconds(hours * 3600), on: clock)
        while clock.sleeperCount == 0 { await Task.yield() }
        while clock.sleeperCount > 0 { clock.advance(by: .seconds(step * 3600)) }
        return try await waited.description
    }

    distributed func erased() async throws -> Bool {
        let any: any Clock<Duration> = ContinuousClock()
        let elapsed = try await any.measure { try await any.sleep(for: .milliseconds(5)) }
        return elapsed >= .milliseconds(5)
    }
}
