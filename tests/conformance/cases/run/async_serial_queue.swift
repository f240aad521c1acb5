import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

final class SerialQueue: Sendable {
    typealias Job = @Sendable () async -> Void
    private let jobs: AsyncStream<Job>.Continuation

    init() {
        var captured: AsyncStream<Job>.Continuation!
        let stream = AsyncStream<Job> { captured = $0 }
        jobs = captured
        Task { for await job in stream { await job() } }
    }

    deinit { jobs.finish() }

    func enqueue(_ job: @escaping Job) { jobs.yield(job) }

    func run<T: Sendable>(_ work: sending @escaping @isolated(any) @Sendable () async throws -> T) async throws -> T {
        try await withCheckedThrowingContinuation { continuation in
            enqueue {
                do { continuation.resume(returning: try await work()) } catch { continuation.resume(throwing: error) }
            }
        }
    }
}

struct Jam: Error {}

distributed actor Printer {
    private lazy var queue = SerialQueue()
    private var pages: [String] = []
    private var tail: Task<Void, Never>?

    private func emit(_ page: String, after delay: Int) async {
        try? await Task.sleep(for: .milliseconds(delay))
        pages.append(page)
    }

    distributed func submit(_ names: [String]) {
        for (index, name) in names.enumerated() {
            queue.enqueue { await self.whenLocal { await $0.emit(name, after: 20 - index * 5) } }
        }
    }

    distributed func chained(_ names: [String]) async -> [String] {
        for (index, name) in names.enumerated() {
            tail = Task { [previous = tail] in
                await previous?.value
                await emit(name, after: 20 - index * 5)
            }
        }
        await tail?.value
        return pages
    }

    distributed var printed: [String] { pages }

    distributed func drain(jamming: Bool) async throws -> [String] {
        try await queue.run {
            if jamming { throw Jam() }
            return try await self.printed
        }
    }

    distributed func local(_ count: Int) async -> Int {
        func fill(_ remaining: Int) async {
            guard remaining > 0 else { return }
            pages.append("\(remaining)")
            await fill(remaining - 1)
        }
        await fill(count)
        let task = Task { pages.removeAll() }
        let before = pages.count
        await task.value
        return before * 100 + pages.count
    }
}
