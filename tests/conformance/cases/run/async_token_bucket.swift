import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

actor TokenBucket<C: Clock> where C.Duration == Duration {
    private let clock: C
    private let interval: Duration
    private var nextFree: C.Instant

    init(every interval: Duration, clock: C = ContinuousClock()) {
        self.clock = clock
        self.interval = interval
        nextFree = clock.now
    }

    func wait() async throws {
        let turn = max(nextFree, clock.now)
        nextFree = turn.advanced(by: interval)
        try await Task.sleep(until: turn, clock: clock)
    }
}

extension Duration {
    var milliseconds: Int { Int(components.seconds * 1000 + components.attoseconds / 1_000_000_000_000_000) }
}

distributed actor Limiter {
    let bucket = TokenBucket(every: .milliseconds(100))
    var leases: [String: Date] = [:]

    distributed func burst(_ count: Int) async throws -> [Int] {
        let start = ContinuousClock.now
        return try await withThrowingTaskGroup(of: Duration.self) { group in
            for _ in 0..<count {
                group.addTask {
                    try await self.whenLocal { try await $0.bucket.wait() }
                    return ContinuousClock.now - start
                }
            }
            return try await group.map { ($0.milliseconds + 30) / 100 }.reduce(into: []) { $0.append($1) }
        }
    }

    distributed func lease(_ name: String, seconds: TimeInterval) { leases[name] = Date.now.addingTimeInterval(seconds) }

    distributed func live(after seconds: Double) async throws -> [String] {
        try await Task.sleep(for: .seconds(seconds))
        return leases.filter { $0.value.timeIntervalSinceNow > 0 }.keys.sorted()
    }

    distributed func instants() -> [Bool] {
        let clock: some Clock<Duration> = .suspending
        let first = ContinuousClock.Instant.now
        let later = first + .seconds(2)
        let work = clock.measure { _ = (0..<1000).reduce(0, +) }
        return [later - first == .seconds(2), later > first, (later - .seconds(2)) == first, Set([first, later, first]).count == 2, work > .zero]
    }
}
