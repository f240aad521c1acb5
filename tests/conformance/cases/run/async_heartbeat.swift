import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

distributed actor Monitor {
    private var beats = 0
    private var loop: Task<Void, Never>?
    private var lastBeat: ContinuousClock.Instant?

    distributed func start(everyMilliseconds interval: Int) {
        loop = Task { [weak self] in
            while !Task.isCancelled {
                try? await self?.beat()
                try? await Task.sleep(for: .milliseconds(interval))
            }
        }
    }

    distributed func beat() {
        beats += 1
        lastBeat = .now
    }

    distributed func waitFor(beats wanted: Int) async -> Bool {
        let deadline = ContinuousClock.now + .seconds(5)
        while beats < wanted && ContinuousClock.now < deadline { await Task.yield() }
        return beats >= wanted
    }

    distributed func stop() async throws -> Bool {
        loop?.cancel()
        await loop?.value
        let before = beats
        try await Task.sleep(until: .now + .milliseconds(50), clock: .continuous)
        return beats == before && lastBeat!.duration(to: .now) >= .milliseconds(50)
    }

    distributed func timed() async throws -> [Bool] {
        let clock = SuspendingClock()
        let began = Date()
        let elapsed = try await clock.measure { try await clock.sleep(for: .milliseconds(40)) }
        let seconds = Date().timeIntervalSince(began)
        return [elapsed > .milliseconds(40), elapsed < .seconds(2), seconds >= 0.04, seconds < 2]
    }
}
