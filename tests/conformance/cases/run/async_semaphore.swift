import Distributed

typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem

actor AsyncSemaphore {
    private var permits: Int
    private var waiters: [CheckedContinuation<Void, Never>] = []

    init(permits: Int) { self.permits = permits }

    func acquire() async {
        if permits > 0 {
            permits -= 1
            return
        }
        await withCheckedContinuation { waiters.append($0) }
    }

    func release() {
        if waiters.isEmpty { permits += 1 } else { waiters.removeFirst().resume() }
    }

    nonisolated func withPermit<T: Sendable>(_ body: @Sendable () async throws -> T) async rethrows -> T {
        await acquire()
        do {
            let value = try await body()
            await release()
            return value
        } catch {
            await release()
            throw error
        }
    }
}

actor Gauge {
    private(set) var peak = 0
    private var current = 0

    func enter() {
        current += 1
        peak = max(peak, current)
    }

    func leave() { current -= 1 }
}

distributed actor Downloads {
    distributed func fetch(_ urls: [String], limit: Int) async throws -> [String: Int] {
        let semaphore = AsyncSemaphore(permits: limit)
        let gauge = Gauge()
        let sizes = try await withThrowingTaskGroup(of: (url: String, size: Int).self) { group in
            for url in urls {
                group.addTask {
                    try await semaphore.withPermit {
                        await gauge.enter()
                        try await Task.sleep(for: .milliseconds(30))
                        await gauge.leave()
                        return (url, url.utf8.count)
                    }
                }
            }
            return try await group.reduce(into: [String: Int]()) { $0[$1.url] = $1.size }
        }
        print("peak \(await gauge.peak)")
        return sizes
    }
}
