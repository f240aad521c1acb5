import Distributed
import Foundation

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

enum RPCError: Error, Equatable { case closed, timedOut(id: Int) }

final class Once<Value: Sendable>: @unchecked Sendable {
    private let lock = NSLock()
    private var continuation: UnsafeContinuation<Value, Error>?
    private var early: Result<Value, Error>?

    func wait() async throws -> Value {
        try await withTaskCancellationHandler {
            try await withUnsafeThrowingContinuation { continuation in
                lock.withLock {
                    if let early { continuation.resume(with: early) } else { self.continuation = continuation }
                }
            }
        } onCancel: {
            finish(.failure(CancellationError()))
        }
    }

    func finish(_ result: Result<Value, Error>) {
        lock.lock()
        defer { lock.unlock() }
        guard early == nil else { return }
        early = result
        continuation?.resume(with: result)
        continuation = nil
    }
}

distributed actor Connection {
    private var nextID = 0
    private var inFlight: [Int: CheckedContinuation<String, any Error>] = [:]

    private func request(_ body: String) async throws -> String {
        nextID += 1
        let id = nextID
        let timer = Task {
            try await Task.sleep(for: .milliseconds(100))
            inFlight.removeValue(forKey: id)?.resume(throwing: RPCError.timedOut(id: id))
        }
        defer { timer.cancel() }
        return try await withCheckedThrowingContinuation { (continuation: CheckedContinuation<String, any Error>) in
            inFlight[id] = continuation
            if body != "lost" { Task.detached { try await self.receive(id, reply: String(body.reversed())) } }
        }
    }

    distributed func receive(_ id: Int, reply: String) {
        inFlight.removeValue(forKey: id)?.resume(returning: reply)
    }

    distributed func send(_ body: String) async throws -> String { try await request(body) }

    distributed func closeEarly() async -> [Bool] {
        let requests = (0..<3).map { _ in Task { try await request("lost") } }
        while inFlight.count < 3 { await Task.yield() }
        for continuation in inFlight.values { continuation.resume(throwing: RPCError.closed) }
        inFlight.removeAll()
        var closed: [Bool] = []
        for request in requests {
            if case .failure(let error as RPCError) = await request.result { closed.append(error == .closed) }
        }
        return closed
    }

    distributed func once(cancelling: Bool) async throws -> Int {
        let once = Once<Int>()
        let waiter = Task { try await once.wait() }
        try await Task.sleep(for: .milliseconds(20))
        if cancelling { waiter.cancel() }
        once.finish(.success(7))
        return try await waiter.value
    }

    distributed func twice() async -> Int {
        await withCheckedContinuation { continuation in
            continuation.resume(returning: 1)
            continuation.resume(returning: 2)
        }
    }
}
