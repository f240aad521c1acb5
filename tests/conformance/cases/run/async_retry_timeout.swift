import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

struct TimeoutError: Error, CustomStringConvertible {
    let limit: Duration
    var description: String { "timed out after \(limit)" }
}

enum ServiceError: Error { case unavailable(attempt: Int) }

func withTimeout<T: Sendable>(_ limit: Duration, operation: @escaping @Sendable () async throws -> T) async throws -> T {
    try await withThrowingTaskGroup(of: T.self) { group in
        group.addTask(operation: operation)
        group.addTask {
            try await Task.sleep(for: limit)
            throw TimeoutError(limit: limit)
        }
        let first = try await group.next()!
        group.cancelAll()
        return first
    }
}

extension Task where Failure == any Error {
    static func retrying(attempts: Int, delay: Double = 0.01, operation: @escaping @Sendable () async throws -> Success) -> Task {
        Task {
            for attempt in 1..<attempts {
                do {
                    return try await operation()
                } catch {
                    print("attempt \(attempt) failed: \(error)")
                    try await Task<Never, Never>.sleep(nanoseconds: UInt64(delay * 1_000_000_000) << UInt64(attempt))
                }
            }
            try Task<Never, Never>.checkCancellation()
            return try await operation()
        }
    }
}

extension Task where Success == Never, Failure == Never {
    static func sleep(seconds: Double) async throws {
        try await Task.sleep(nanoseconds: UInt64(seconds * 1e9))
    }
}

distributed actor Flaky {
    var attempts = 0

    distributed func respond(after failures: Int) throws -> String {
        attempts += 1
        guard attempts > failures else { throw ServiceError.unavailable(attempt: attempts) }
        return "ok on \(attempts)"
    }
}

distributed actor Client {
    distributed func call(failures: Int, attempts: Int) async throws -> String {
        let service = Flaky(actorSystem: actorSystem)
        return try await Task.retrying(attempts: attempts) { try await service.respond(after: failures) }.value
    }

    distributed func slow(_ seconds: Double) async throws -> Int {
        try await withTimeout(.milliseconds(200)) {
            try await Task.sleep(seconds: seconds)
            return 42
        }
    }
}
